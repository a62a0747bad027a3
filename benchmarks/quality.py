"""The default method's token scores on the test files of 21 languages.

No language is scored with weights that saw its own gold: they are fitted anew, without the languages of its fold.
"""

from pathlib import Path

import numpy as np

from benchmarks.held_out import model_of, reference, scores_of, shown, weights_for
from benchmarks.measuring import row
from benchmarks.treebanks import STUDIES, Study
from cw.corpus.counted import Corpus
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.methods.paradigm.method import Paradigm, Weights
from cw.numeric.arrays import Floats

SEEDS = 0, 1, 2
COLUMNS = "cw", "range over seeds", "each word in its own class", "unseen text", "8 classes"


def quality(_: Path) -> None:
    row("Language", "Text", "Tokens", *COLUMNS)
    found = {}
    for study in STUDIES:
        with temporary_store(study.text(), Reading()) as store:
            found[study] = _measure(study, Corpus.count(store), weights_for(study.language))
            row(*study, f"{store.size:,}", *map(shown, found[study]))
    for group in dict.fromkeys(study.group for study in STUDIES):
        row("Mean", group, "", *map(shown, np.mean([found[s] for s in found if s.group == group], axis=0)))


def _measure(study: Study, corpus: Corpus, weights: Weights) -> Floats:
    """`COLUMNS` x many-to-one and V-measure."""
    gold, method = reference(study, "test"), Paradigm()
    models = [model_of(corpus, method, seed, weights) for seed in SEEDS]
    tagged = [scores_of(gold, model) for model in models]
    looked_up = [scores_of(gold, model.table) for model in models]
    coarse = [scores_of(gold, model.cut(8)) for model in models]
    with temporary_store([file for file in study.text() if file not in study.gold("test")], Reading()) as store:
        unseen = scores_of(gold, model_of(Corpus.count(store), method, SEEDS[0], weights))
    means = [np.mean(scores, axis=0) for scores in (tagged, looked_up, coarse)]
    return np.array([means[0], np.ptp(tagged, axis=0), means[1], unseen, means[2]])
