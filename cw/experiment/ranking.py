"""Ranking configurations by their mean over seeds, and choosing one clustering."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

MEASURE_NAMES = {
    "f_beta": "F",
    "f2": "F2",
    "purity": "Purity",
    "many_to_one": "Many-to-one accuracy",
    "one_to_one": "One-to-one accuracy",
    "v_measure": "V-measure",
    "agreement": "Agreement between seeds",
    "likelihood": "Likelihood",
    "spelling": "Information about spelling",
    "merit": "Merit",
}
GOLD_FREE = "agreement", "likelihood", "spelling", "merit"
#: The paper's letters for its settings.
LETTERS = {"features": "f", "targets": "t", "window": "w", "threshold": "s"}
_WITH_SPREAD = "f_beta", "purity", "words", "clusters", "many_to_one", "v_measure", "merit"


def with_merit(measures: pd.DataFrame) -> pd.DataFrame:
    """The measure that needs no gold: what the classes tell about context and spelling, for their number."""
    bits = measures["likelihood"] + 2 * measures["spelling"]
    merit = bits / np.cbrt(measures["clusters"].clip(lower=1))
    return measures.assign(agreement=measures["agreement"].astype(float), merit=merit)


def default_measure(scores: pd.DataFrame) -> str:
    """The measure that makes the most of the gold that there is."""
    return next(name for name in ("v_measure", "f_beta", "merit") if name in scores)


def summarise(scores: pd.DataFrame, axes: list[str], measure: str, min_coverage: float) -> pd.DataFrame:
    """A row for each configuration, best first."""
    names = [name for name in scores if name not in ("run", "seed", *axes)]
    groups = scores.groupby([scores[axis].map(str) for axis in axes], sort=False)
    columns = {"seeds": groups.size()}
    for name in dict.fromkeys([measure, *names]):
        columns[name] = groups[name].mean()
        if name in (measure, *_WITH_SPREAD):
            spread = {"sd": groups[name].std().fillna(0), "min": groups[name].min(), "max": groups[name].max()}
            columns |= {f"{name}_{kind}": values for kind, values in spread.items()}
    columns["runs"] = groups["run"].agg(" ".join)
    figures = pd.DataFrame(columns).reset_index(drop=True)
    figures.insert(0, "eligible", (figures["coverage"] >= min_coverage) & (figures["words"] > 0))
    ranked = pd.concat([groups.head(1)[axes].reset_index(drop=True), figures], axis=1)
    return ranked.sort_values(measure, ascending=False, kind="stable")


def choose(scores: pd.DataFrame, ranked: pd.DataFrame, measure: str, min_coverage: float) -> str | None:
    """The best seed of the best configuration that covers enough of its targets."""
    eligible = ranked[ranked["eligible"]]
    if eligible.empty:
        return None
    runs = scores[scores["run"].isin(eligible["runs"].iloc[0].split()) & (scores["coverage"] >= min_coverage)]
    return str(runs["run"][runs[measure].idxmax()])


def headline(ranked: pd.DataFrame, axes: list[str], measure: str, chosen: str | None, results: str) -> str:
    """What a run prints at its end."""
    named = ranked.set_axis(configurations(ranked, axes))
    top = (named[named["eligible"]] if chosen else named).head(5)
    formats = {name: f"{{:,.{decimals(name)}f}}".format for name in leading_columns(ranked, measure)}
    figures = top[list(formats)].to_string(formatters=formats, col_space=9)
    verdict = (
        f"The leading configurations that cover enough words, by {measure}. Run {chosen} is in classes.tsv."
        if chosen
        else "No configuration reaches `min_coverage`, so classes.tsv is empty. Lower it, or the thresholds."
    )
    return f"{figures}\n\n{verdict}\nResults are in {results}/; start with report.html."


def decimals(column: str) -> int:
    """How many are shown of a column's means."""
    return {"words": 0, "clusters": 1, "pairs": 0, "found": 1}.get(column, 3)


def leading_columns(summary: pd.DataFrame, measure: str) -> list[str]:
    """The measure that ranked the runs with its spread, and what one must know to read it."""
    second = "many_to_one" if "many_to_one" in summary else "purity"
    wanted = [measure, f"{measure}_sd", "coverage", "words", "clusters", second, "gold_coverage"]
    return [name for name in dict.fromkeys(wanted) if name in summary]


def configurations(summary: pd.DataFrame, axes: Sequence[str]) -> list[str]:
    """A name for each row: its method, and the settings in which that method's rows differ."""
    settings = [axis for axis in axes if axis not in ("corpus", "level")]  # the sequence of strategies says the level
    texts = summary[settings].astype(str)
    differ = texts.groupby("method").nunique(dropna=False) > 1
    names = []
    for row in summary[settings].to_dict("records"):
        own = [axis for axis in differ if differ.at[row["method"], axis] and pd.notna(row[axis])]
        names.append(", ".join([row["method"], *(_setting(axis, row[axis]) for axis in own)]))
    return names


def _setting(axis: str, value: Any) -> str:
    if isinstance(value, str) and axis in ("strategies", "function_words"):
        return PurePath(value).stem
    return (
        f"{LETTERS.get(axis, axis)} = {value:g}" if isinstance(value, float) else f"{LETTERS.get(axis, axis)} = {value}"
    )
