"""The senses of nouns in Polish and English novels, scored with pseudo-words as by config/senses.yaml."""

from pathlib import Path

import pandas as pd
import yaml

from benchmarks.measuring import CW, data, process, row

NOUNS = {
    "task": "senses",
    "weights": {"noun": 1},
    "seeds": [0, 1, 2],
    "experiments": [{"method": "profiles", "band": [1000, 300, 100]}],
}


def senses(folder: Path) -> None:
    row("Language", "Occurrences from", "Precision", "Recall", "Unmerged words with one sense")
    corpora = {"Polish": ("eltec-pol", "morfeusz"), "English": (str(data("novels/en.txt.xz")), "lemminflect")}
    for name, (corpus, gold) in corpora.items():
        config = NOUNS | {"name": name, "corpus": corpus, "gold": gold}
        (folder / "senses.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
        process(*CW, "run", "senses.yaml", cwd=folder)
        scores = pd.read_csv(folder / f"results/{name}/scores.tsv", sep="\t")
        means = 100 * scores.groupby("band")[["precision", "recall", "one_sense"]].mean()
        for band, figures in [*means.iterrows(), ("all", means.mean())]:
            row(name, band, *(f"{figure:.1f}" for figure in figures))
