"""Word senses in Polish and English novels, scored with pseudo-words as config/senses.yaml describes."""

from pathlib import Path

import pandas as pd
import yaml

from benchmarks.measuring import CW, data, process, row
from cw.experiment.bundle import BUNDLE


def senses(folder: Path) -> None:
    config = yaml.safe_load((BUNDLE / "config/senses.yaml").read_bytes())
    corpora = {"Polish": {}, "English": {"corpus": str(data("novels/en.txt.xz")), "gold": "lemminflect"}}
    for name, corpus in corpora.items():
        (folder / "senses.yaml").write_text(yaml.safe_dump(config | corpus | {"name": name}), encoding="utf-8")
        process(*CW, "run", "senses.yaml", cwd=folder)
        scores = pd.read_csv(folder / f"results/{name}/scores.tsv", sep="\t")
        means = scores.groupby(["method", "part_of_speech"])[["precision", "recall", "one_sense"]].mean()
        for names, figures in means.iterrows():
            row(name, *names, *(f"{100 * figure:.1f}" for figure in figures))
