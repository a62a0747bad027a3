"""Language separation on harder mixtures, and on large generated files."""

from pathlib import Path

import numpy as np

import cw
from benchmarks.measuring import CW, data, process, row
from benchmarks.treebanks import WORLD, world_sentences
from cw.evaluation.applications import language_scores
from cw.files.decoding import read_lines

SEVEN, SLAVONIC = ["nl", "et", "en", "fr", "de", "is", "it"], ["pl", "cs", "sk", "sl", "hr"]
MIXTURES = [
    dict.fromkeys(SLAVONIC, 1000),
    dict.fromkeys(SEVEN + SLAVONIC, 300),
    *({major: 1900, minor: 100} for major, minor in map(str.split, ["en de", "fr it", "pl cs", "hr sl", "cs sk"])),
    dict.fromkeys(WORLD, 300),
    dict.fromkeys(["swa", "sna", "zul", "hau", "wo", "bam", "yor"], 300),
    dict.fromkeys(["he", "ur", "ko", "th", "zh"], 300),
    *({language: 2000} for language in [*SEVEN, *SLAVONIC, *WORLD]),
]


def languages(folder: Path) -> None:
    texts = {name: list(read_lines(data(f"languages/{name}.txt"))) for name in SEVEN + SLAVONIC}
    texts |= {name: world_sentences(data(f"world/{name}")) for name in WORLD}
    for wanted in MIXTURES:
        mixture = {name: min(size, len(texts[name])) for name, size in wanted.items()}
        found, right = [], []
        for seed in range(10, 13):
            rng = np.random.default_rng(seed)
            lines = [texts[name][i] for name, size in mixture.items() for i in rng.permutation(len(texts[name]))[:size]]
            true, result = (np.repeat(np.arange(len(mixture)), list(mixture.values())), cw.separate_languages(lines))
            found.append(len(result.words))
            right.append(np.average(language_scores(result.languages, true)[1], weights=list(mixture.values())))
        row(mixture, f"found {found}", f"{np.mean(right):.1%} right, at least {min(right):.1%}")

    _time(texts, folder)


def _time(texts: dict[str, list[str]], folder: Path) -> None:
    rng = np.random.default_rng(0)
    for size in 7_000, 70_000, 700_000:
        # Halves of two real sentences, so that few lines repeat.
        halves = (
            (texts[name][i].split() for i in rng.integers(len(texts[name]), size=2)) for name in rng.choice(SEVEN, size)
        )
        lines = [" ".join(a[: len(a) // 2] + b[len(b) // 2 :]) for a, b in halves]
        (folder / "mixed.txt").write_text("\n".join(lines), encoding="utf-8")
        row(f"{size:,} generated lines", process(*CW, "languages", folder / "mixed.txt", "-o", folder / "out"))
    (folder / "mixed.txt").write_text("\n".join([" ".join(lines), *lines[:7000]]), encoding="utf-8")
    row(
        "7,000 lines and one of 700,000 sentences",
        process(*CW, "languages", folder / "mixed.txt", "-o", folder / "out"),
    )
