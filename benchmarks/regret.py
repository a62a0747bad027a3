"""How much V-measure is lost by choosing a configuration without gold, in each of the sixteen languages."""

import json
from pathlib import Path

import pandas as pd
import yaml

import cw
from benchmarks.measuring import CW, process, row
from cw.experiment.bundle import BUNDLE

GRIDS = [
    {"method": "paradigm", "classes": [4, 8, 12, 17, 24, 50, 100], "word_forms": [True, False]},
    {"method": "unsupos", "classes": [8, 17, 50]},
    {
        "method": "paper",
        "targets": 2000,
        "window": [1, 2],
        "threshold": [200, 300, 500],
        "strategies": [["top", "top"], ["top", "dist_log"], ["dist_log", "dist_log"]],
    },
]


def regret(folder: Path) -> None:
    world = yaml.safe_load((BUNDLE / "config/world.yaml").read_text(encoding="utf-8"))
    (folder / "grid.yaml").write_text(json.dumps(world | {"seeds": [0, 1], "experiments": GRIDS}))
    process(*CW, "run", "grid.yaml", cwd=folder)
    summary = cw.Results(folder / "results/world").summary
    choices = {"all": summary} | dict(list(summary.groupby("method")))
    table = pd.DataFrame({name: _regrets(among) for name, among in choices.items()})
    row("Chosen among", *table)
    for language, regrets in table.iterrows():
        row(language, *regrets.round(1))
    row("Mean", *table.mean().round(1))
    row("Mean of a choice at random", *(f"{_shortfalls(among).mean():.1f}" for among in choices.values()))


def _shortfalls(summary: pd.DataFrame) -> pd.Series:
    """The points by which each configuration trails the best one for its language."""
    return 100 * (summary.groupby("corpus")["v_measure"].transform("max") - summary["v_measure"])


def _regrets(summary: pd.DataFrame) -> pd.Series:
    return summary.groupby("corpus")["merit"].idxmax().map(_shortfalls(summary))
