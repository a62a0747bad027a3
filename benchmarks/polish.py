"""The paper's F at 8 classes on two Polish corpora, with weights fitted without Polish."""

from pathlib import Path

import numpy as np

import cw
from benchmarks.held_out import model_of, weights_for
from benchmarks.measuring import data, row
from cw.corpus.counted import Corpus
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.methods.paradigm.method import Paradigm

SEEDS = 0, 1, 2
MEASURES = "f_beta", "purity", "verb_f", "noun_f", "adjective_f", "adverb_f", "pronoun_f", "numeral_f"
CUTS = 8, 12, 17, 24, 32, 48, 64, 96, 128, 256


def polish(_: Path) -> None:
    row("Corpus", *MEASURES, "classes before numerals have one")
    for source in data("eltec-pol"), data("pl-modern.txt.xz"):
        with temporary_store(source, Reading()) as store:
            corpus = Corpus.count(store)
            models = [model_of(corpus, Paradigm(), seed, weights_for("pl")) for seed in SEEDS]
        scores = [cw.evaluate(model.cut(8), "morfeusz") for model in models]
        spreads = ([each[name] for each in scores] for name in MEASURES)
        figures = (f"{np.mean(spread):.3f} ({min(spread):.3f}–{max(spread):.3f})" for spread in spreads)
        row(source.name, *figures, _first_cut_with_numerals(models[0]))


def _first_cut_with_numerals(model: "cw.Model") -> int | None:
    return next((cut for cut in CUTS if cw.evaluate(model.cut(cut), "morfeusz")["numeral_f"] > 0.5), None)
