"""Figures of a whole experiment, from its summary and scores."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from cw.experiment.ranking import configurations
from cw.views.figures import Picture, heat_map
from cw.views.palette import colour

MOST_CELLS = 16  # along one side of a heat map


def sweep_figures(
    summary: pd.DataFrame, scores: pd.DataFrame, axes: Sequence[str], measure: str, min_coverage: float
) -> Iterator[Picture]:
    yield _coverage(summary, measure, min_coverage)
    if "strategies" in summary:
        paper = summary[summary["strategies"].notna()]
        yield _parameters(paper, measure)
        yield _strategies(paper, measure)
    yield _seeds(summary, scores, axes, measure)


def _coverage(summary: pd.DataFrame, measure: str, min_coverage: float) -> Picture:
    caption = "Dropping words flatters the score, so only configurations right of the line can be chosen."
    picture = Picture("score-and-coverage", "Score against coverage", caption)
    kinds = summary["method"].where(summary["method"] != "paper", "paper, level " + summary["level"].astype(str))
    with picture.drawn(9, 4) as axes:
        for number, (kind, rows) in enumerate(summary.groupby(kinds)):
            size, alpha = (14, 0.6) if len(rows) > 20 else (60, 1)
            axes.scatter(
                rows["coverage"],
                rows[measure],
                size,
                colour(number),
                marker="os^DvP"[number % 6],
                alpha=alpha,
                linewidths=0,
                label=kind,
            )
        axes.axvline(min_coverage, color="grey", linestyle="--", linewidth=1)
        axes.set(xlabel="share of the targets that have a class", ylabel=measure, xlim=(-0.02, 1.02), ylim=(0, None))
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return picture


def _parameters(paper: pd.DataFrame, measure: str) -> Picture:
    caption = (
        f"The {measure} of the best strategy sequence, above its coverage. A prime marks function words as features."
    )
    picture = Picture("parameters", "The paper's method by f, t, w and s", caption)
    cells = paper.assign(listed=paper["function_words"].notna())
    best = cells.drop_duplicates(["targets", "window", "features", "listed", "threshold"])  # the summary is best first
    table = best.pivot(
        index=["targets", "window"], columns=["features", "listed", "threshold"], values=[measure, "coverage"]
    )
    score, coverage = (table[name].sort_index(axis=1).iloc[:MOST_CELLS, :MOST_CELLS] for name in (measure, "coverage"))
    texts = [
        ["" if np.isnan(a) else f"{a:.2f}\n{b:.0%}" for a, b in zip(*pair, strict=True)]
        for pair in zip(score.to_numpy(float), coverage.to_numpy(float), strict=True)
    ]
    rows = [f"t = {t:,.0f}, w = {w:.0f}" for t, w in score.index]
    columns = [f"f = {f:.0f}{'′' * listed}\ns = {s:g}" for f, listed, s in score.columns]
    with picture.drawn(2 + 0.82 * len(columns), 0.7 + 0.55 * len(rows)) as axes:
        heat_map(axes, score.to_numpy(float), texts, rows, columns)
    return picture


def _strategies(paper: pd.DataFrame, measure: str) -> Picture:
    caption = f"The mean {measure} of each full sequence over all graphs."
    picture, deepest = (
        Picture("strategies", "The effect of the strategy sequence", caption),
        paper[paper["level"] == paper["level"].max()],
    )
    parts = deepest["strategies"].str.partition(" ")
    table = deepest.groupby([parts[0], parts[2]])[measure].mean().unstack().iloc[:, :MOST_CELLS]
    texts = [["" if np.isnan(value) else f"{value:.2f}" for value in row] for row in table.to_numpy()]
    with picture.drawn(2 + 0.9 * table.shape[1], 1 + 0.4 * len(table)) as axes:
        heat_map(axes, table.to_numpy(), texts, list(table.index), [name.replace(" ", "\n") for name in table.columns])
        axes.set(ylabel="first level", xlabel="later levels")
    return picture


def _seeds(summary: pd.DataFrame, scores: pd.DataFrame, names: Sequence[str], measure: str) -> Picture:
    caption = "The leading configurations that cover enough words. A dot is a seed, and the bar their mean."
    picture = Picture("seeds", "The spread over seeds", caption)
    top = (summary[summary["eligible"]] if summary["eligible"].any() else summary).head(12)
    score_of = scores.set_index("run")[measure]
    with picture.drawn(11, 0.7 + 0.3 * len(top)) as axes:
        for row, runs in enumerate(top["runs"]):
            values = score_of[runs.split()]
            axes.scatter(values, [row] * len(values), 28, colour(0), alpha=0.6, linewidths=0)
            axes.scatter(values.mean(), row, 160, "black", marker="|")
        axes.set_yticks(range(len(top)), pd.Series(configurations(summary, names), summary.index)[top.index])
        axes.set(xlabel=measure, ylim=(len(top) - 0.5, -0.5))
        axes.grid(axis="y", color="#eeeeee")
        axes.set_axisbelow(True)
    return picture
