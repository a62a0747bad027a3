"""An experiment's summary as readers get it, in the page and in LaTeX. Each figure is rounded here, and only here."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

import pandas as pd

from cw.experiment.ranking import GOLD_FREE, LETTERS, decimals, leading_columns

LATEX_ROWS = 25
_FURTHER_MEASURES = "v_measure", "f_beta", "purity", *GOLD_FREE


def ranked_columns(summary: pd.DataFrame, axes: Sequence[str], measure: str) -> list[str]:
    """The measure and what qualifies it come before the settings, so that they are on the screen together."""
    varying = [axis for axis in axes if (summary.groupby("method")[axis].nunique(dropna=False) > 1).any()]
    wanted = ["corpus", "method", measure, "eligible", *leading_columns(summary, measure), *varying, *_FURTHER_MEASURES]
    return [name for name in dict.fromkeys(wanted) if name in summary]


def page_table(rows: pd.DataFrame, axes: Sequence[str]) -> dict[str, Any]:
    """For each cell, its text and the number by which it is sorted and filtered, if it has one."""
    texts = _texts(rows, axes)
    numeric = rows.select_dtypes("number")
    numbers = numeric.astype(object).where(numeric.notna(), None)
    return {
        "columns": [
            {
                "name": name,
                "texts": texts[name].tolist(),
                "numbers": numbers[name].tolist() if name in numbers else None,
            }
            for name in rows
        ],
        "letters": {letter: name for name, letter in LETTERS.items()},
    }


def latex(rows: pd.DataFrame, axes: Sequence[str]) -> str:
    numeric = rows.select_dtypes("number").columns
    alignment = "".join("r" if name in numeric else "l" for name in rows)
    return str(_texts(rows, axes).to_latex(index=False, escape=True, column_format=alignment))


def _texts(rows: pd.DataFrame, axes: Sequence[str]) -> pd.DataFrame:
    def text(column: str, value: Any) -> str:
        if pd.isna(value):
            return ""
        if column == "eligible":
            return "yes" if value else "no"
        if column == "function_words":
            return PurePath(value).stem
        if not isinstance(value, float):
            return str(value)
        return f"{value:.12g}" if column in axes else f"{value:.{decimals(column)}f}"

    return pd.DataFrame({name: [text(name, value) for value in rows[name]] for name in rows})
