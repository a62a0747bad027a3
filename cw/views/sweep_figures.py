"""Figures of a whole experiment, from its summary and scores."""

import textwrap

import numpy as np
import pandas as pd

from cw.experiment.ranking import MEASURE_NAMES
from cw.views.figures import Picture, heat_map
from cw.views.palette import colour

MOST_CELLS = 60  # along one side of a heat map
_MARKERS = "os^DvP"


def of_sweep(
    summary: pd.DataFrame, scores: pd.DataFrame, names: pd.Series, measure: str, min_coverage: float
) -> list[Picture]:
    """`names` are those of the summary's rows."""
    figures = [_coverage(summary, measure, min_coverage)]
    if "strategies" in summary:
        staged = summary[summary["strategies"].notna()]
        figures += [_parameters(staged, measure), _strategies(staged, measure)]
    return [*figures, _seeds(summary, scores, names, measure)]


def of_corpora(table: pd.DataFrame, measure: str) -> Picture:
    """`table` is corpora by configurations."""
    name = MEASURE_NAMES[measure]
    picture = Picture(f"corpora-{measure}", f"{name} by corpus", "Each mark is a mean over seeds.")
    shown = table.iloc[:, : 2 * len(_MARKERS)]
    if shown.shape != table.shape:
        picture.caption += f" These are the best {shown.shape[1]} of {table.shape[1]} configurations."
    with picture.drawn(8, 0.9 + 0.27 * len(shown) + 0.2 * shown.shape[1]) as axes:
        for number, configuration in enumerate(shown):
            marker = _MARKERS[number % len(_MARKERS)]
            axes.scatter(shown[configuration], shown.index, 36, colour(number), marker=marker, label=configuration)
        axes.axhline(len(shown) - 1.5, color="grey", linewidth=0.8)  # above the row of means
        axes.set(xlabel=name, ylim=(len(shown) - 0.5, -0.5))
        axes.grid(axis="y", color="#eeeeee")
        axes.set_axisbelow(True)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1))
    return picture


def _coverage(summary: pd.DataFrame, measure: str, min_coverage: float) -> Picture:
    caption = "Dropping words flatters a score, so only configurations right of the line can be chosen."
    picture = Picture("score-and-coverage", "Score against coverage", caption)
    has_levels = summary.groupby("method")["level"].transform("nunique") > 1
    kinds = summary["method"].mask(has_levels, summary["method"] + ", level " + summary["level"].astype(str))
    with picture.drawn(9, 4) as axes:
        for number, (kind, rows) in enumerate(summary.groupby(kinds)):
            size, alpha = (14, 0.6) if len(rows) > 20 else (60, 1)
            x, y, marker = rows["coverage"], rows[measure], _MARKERS[number % len(_MARKERS)]
            axes.scatter(x, y, size, colour(number), marker=marker, alpha=alpha, lw=0, label=kind, clip_on=False)
        axes.axvline(min_coverage, color="grey", linestyle="--", linewidth=1)
        axes.set(xlabel="share of the targets that have a class", ylabel=MEASURE_NAMES[measure], xlim=(-0.03, 1.03))
        highest = summary[measure].max() or 1
        axes.set_ylim(-0.04 * highest, 1.06 * highest)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return picture


def _parameters(staged: pd.DataFrame, measure: str) -> Picture:
    caption = (
        f"The {MEASURE_NAMES[measure]} of the best sequence of strategies, above its coverage, for f features, "
        "t targets, a window of w words and a threshold of s. A prime marks function words as features. "
        "In a grey cell no sequence covers enough words to be chosen."
    )
    picture = Picture("parameters", "The paper's method by its settings", caption)
    rows, columns = ["targets", "window"], ["features", "listed", "threshold"]
    best_first = staged.sort_values("eligible", ascending=False, kind="stable")
    best = best_first.assign(listed=staged["function_words"].notna()).drop_duplicates(rows + columns)
    score, coverage, eligible = (
        best.pivot(index=rows, columns=columns, values=name).sort_index(axis=1).astype(float)
        for name in (measure, "coverage", "eligible")
    )
    texts = score.map("{:.2f}\n".format) + coverage.map("{:.0%}".format)
    texts.index = [f"t = {targets:,.0f}, w = {window:.0f}" for targets, window in score.index]
    texts.columns = [f"f = {features:.0f}{'′' * listed}\ns = {s:g}" for features, listed, s in score.columns]
    _draw_cells(picture, texts.mask(score.isna().to_numpy(), ""), score.where(eligible == 1), 0.78, 0.55)
    return picture


def _strategies(staged: pd.DataFrame, measure: str) -> Picture:
    caption = (
        f"The mean {MEASURE_NAMES[measure]} of each full sequence, above the number of graphs on which it covers "
        "enough words. Only those count. Rows are the first level's strategy, and columns those of the later levels."
    )
    picture = Picture("strategies", "The effect of the sequence of strategies", caption)
    deepest = staged[staged["level"] == staged["level"].max()]
    first, _, later = (part for _, part in deepest["strategies"].str.partition(" ").items())
    groups = deepest[measure].where(deepest["eligible"]).groupby([first, later.str.replace(" ", "\n")])
    means, graphs = groups.mean().unstack(), groups.count().unstack()
    texts = means.map("{:.2f}\n".format).mask(means.isna(), "") + graphs.map("{:.0f}".format).mask(graphs.isna(), "")
    _draw_cells(picture, texts, means, 0.9, 0.55)
    return picture


def _draw_cells(picture: Picture, texts: pd.DataFrame, values: pd.DataFrame, width: float, height: float) -> None:
    """`width` and `height` are a cell's, in inches."""
    if max(texts.shape) > MOST_CELLS:
        picture.caption += (
            f" Of its {len(texts)} rows and {texts.shape[1]} columns, only the first {MOST_CELLS} are drawn."
        )
    texts, values = texts.iloc[:MOST_CELLS, :MOST_CELLS], values.iloc[:MOST_CELLS, :MOST_CELLS]
    with picture.drawn(1.6 + width * texts.shape[1], 0.7 + height * len(texts)) as axes:
        heat_map(axes, values.to_numpy(float), texts.to_numpy().tolist(), list(texts.index), list(texts.columns))


def _seeds(summary: pd.DataFrame, scores: pd.DataFrame, names: pd.Series, measure: str) -> Picture:
    caption = "The leading configurations that cover enough words. A dot is a seed, and the bar their mean."
    picture = Picture("seeds", "The spread over seeds", caption)
    top = (summary[summary["eligible"]] if summary["eligible"].any() else summary).head(12)
    score_of = scores.set_index("run")[measure]
    with picture.drawn(10, 0.7 + 0.4 * len(top)) as axes:
        for row, runs in enumerate(top["runs"]):
            values = score_of[runs.split()]
            axes.scatter(values, np.full(len(values), row), 28, colour(0), alpha=0.6, linewidths=0)
            axes.scatter(values.mean(), row, 160, "black", marker="|")
        axes.set_yticks(range(len(top)), [textwrap.fill(name, 64) for name in names[top.index]])
        axes.set(xlabel=MEASURE_NAMES[measure], ylim=(len(top) - 0.5, -0.5))
        axes.grid(axis="y", color="#eeeeee")
        axes.set_axisbelow(True)
    return picture
