"""One grid over several corpora, as a table of corpora by configurations."""

from collections.abc import Sequence

import pandas as pd

from cw.experiment.ranking import MEASURE_NAMES, configurations

MEAN = "(mean)"  # which no corpus can be named
_PRINTED_COLUMNS = 6


def compare(summary: pd.DataFrame, axes: Sequence[str], measure: str) -> pd.DataFrame:
    """The measure's mean over seeds in each cell, a last row of means over corpora, and the best column first.

    Configurations that cover too few words on some corpus come after all others.
    """
    named = summary.assign(configuration=configurations(summary, axes))
    table = named.pivot(index="corpus", columns="configuration", values=measure).loc[summary["corpus"].unique()]
    table.loc[MEAN] = table.mean()
    merits = pd.DataFrame({"eligible": named.groupby("configuration")["eligible"].all(), "mean": table.loc[MEAN]})
    return table[merits.sort_values(["eligible", "mean"], ascending=False, kind="stable").index]


def shared_rows(summary: pd.DataFrame) -> pd.DataFrame:
    """The rows of several corpora, without the measures that the gold of some does not allow."""
    allowed = summary.notna().groupby(summary["corpus"]).any().all()
    return summary.drop(columns=[name for name in MEASURE_NAMES if name in summary and not allowed[name]])


def comparison_headline(table: pd.DataFrame, measure: str, results: str) -> str:
    """What a run prints at its end. Configurations are numbered, since their names would not fit above columns."""
    shown = table.iloc[:, :_PRINTED_COLUMNS]
    numbers = [f"[{number}]" for number in range(1, shown.shape[1] + 1)]
    legend = "\n".join(f"{number} {name}" for number, name in zip(numbers, shown.columns, strict=True))
    figures = shown.set_axis(numbers, axis=1).to_string(float_format="{:.3f}".format, index_names=False)
    return (
        f"{MEASURE_NAMES[measure]}, as means over seeds:\n\n{figures}\n\n{legend}\n\n"
        f"Results are in {results}/; start with report.html. Each corpus has its own in corpora/."
    )
