"""Ranking configurations by their mean over seeds, and choosing one clustering."""

from collections.abc import Sequence
from pathlib import PurePath

import numpy as np
import pandas as pd

from cw.errors import InputError

_WITH_SPREAD = "f_beta", "purity", "words", "clusters", "many_to_one", "v_measure", "merit"


def with_merit(measures: pd.DataFrame) -> pd.DataFrame:
    """The measure that needs no gold: likelihood for each bit that names a class, times agreement between seeds."""
    agreement = measures["agreement"].astype(float)
    merit = agreement.fillna(1) * measures["likelihood"] / np.log2(measures["clusters"] + 2)
    return measures.assign(agreement=agreement, merit=merit)


def summarise(
    scores: pd.DataFrame, axes: list[str], measure: str | None, min_coverage: float
) -> tuple[pd.DataFrame, str]:
    """A row for each configuration, best first, and the measure that ranks them."""
    measure = measure or next(name for name in ("v_measure", "f_beta", "merit") if name in scores)
    if measure not in scores:
        raise InputError(f"`rank_by: {measure}` needs `gold`, and for token measures a CoNLL-U file")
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
    return ranked.sort_values(measure, ascending=False, kind="stable"), measure


def choose(scores: pd.DataFrame, ranked: pd.DataFrame, measure: str, min_coverage: float) -> str | None:
    """The best seed of the best configuration that covers enough of its targets."""
    eligible = ranked[ranked["eligible"]]
    if eligible.empty:
        return None
    runs = scores[scores["run"].isin(eligible["runs"].iloc[0].split()) & (scores["coverage"] >= min_coverage)]
    return str(runs["run"][runs[measure].idxmax()])


def headline(ranked: pd.DataFrame, axes: list[str], measure: str, chosen: str | None, results: str) -> str:
    """What a run prints at its end."""
    top = (ranked[ranked["eligible"]] if chosen else ranked).head(5)
    figures = dict.fromkeys([measure, f"{measure}_sd", "purity", "words", "clusters", "coverage"])
    shown = top[[name for name in figures if name in top]].round(3)
    shown.index = [configuration(row, ranked, axes) for _, row in top.iterrows()]
    verdict = (
        f"The leading configurations that cover enough words. Run {chosen} is in classes.tsv."
        if chosen
        else "No configuration reaches `min_coverage`, so classes.tsv is empty. Lower it, or the thresholds."
    )
    return f"{shown.to_string()}\n\n{verdict}\nResults are in {results}/; start with report.html."


def configuration(row: pd.Series, summary: pd.DataFrame, names: Sequence[str]) -> str:
    """A row's method, and the settings in which it can differ from that method's other rows."""
    same = summary[summary["method"] == row["method"]]
    varying = [
        name for name in names if name != "level" and same[name].nunique(dropna=False) > 1 and pd.notna(row[name])
    ]
    short = {"features": "f", "targets": "t", "window": "w", "threshold": "s"}

    def setting(name: str) -> str:
        if isinstance(row[name], str):
            return PurePath(row[name]).stem
        return f"{short.get(name, name)} = {f'{row[name]:g}' if isinstance(row[name], float) else row[name]}"

    return ", ".join([row["method"], *map(setting, varying)])
