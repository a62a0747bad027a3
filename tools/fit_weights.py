"""Fits the weights of the default method's measures, and writes them to cw/methods/paradigm/weights.py.

Run it with `make fit`, with the corpora of benchmarks/treebanks.py in CW_DATA_DIR. It reads dev files only. Each
pass is a logistic regression on pairs of fine classes, whose target is the cosine of their counts of tags.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import scipy.sparse as sp
from scipy.special import expit

from benchmarks.treebanks import STUDIES, Study
from cw.corpus.counted import Corpus
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.evaluation.gold import load_gold
from cw.evaluation.tagsets import Scoring
from cw.graphs.similarity import unit_rows
from cw.methods.paradigm.information_tree import InformationTree
from cw.methods.paradigm.measures import Measures, first_measures
from cw.methods.paradigm.method import Paradigm, Weights, second_pass
from cw.methods.paradigm.traits import Traits
from cw.numeric.arrays import Floats, Ints
from cw.numeric.parallel import in_parallel, serial_blas

TARGET = Path(__file__).parents[1] / "cw/methods/paradigm/weights.py"
PAIRS = 12_000  # from each corpus, so that all weigh the same
RIDGE = 3e-4


class Example(NamedTuple):
    """One corpus's fine classes, and a sample of their pairs with the truth about each."""

    traits: Traits
    pairs: tuple[Ints, Ints]
    targets: Floats

    @classmethod
    def of(cls, study: Study, corpus: Corpus, method: Paradigm, seed: int) -> Self:
        traits, gold = method.fine_traits(corpus, seed), load_gold(study.gold("dev"), Scoring())
        words = corpus.store.reading.spell(form for sentence in gold.sentences for form in sentence)
        numbers = np.array([corpus.vocabulary.number.get(word, -1) for word in words])
        tags, known = np.unique(gold.token_tags, return_inverse=True)[1], numbers >= 0
        table = sp.coo_array((np.ones(known.sum()), (traits.fine[numbers[known]], tags[known]))).toarray()

        chances = table.sum(axis=1) ** 0.75  # large classes matter more, but must not drown the others
        a, b = np.random.default_rng(0).choice(len(table), (2, PAIRS), p=chances / chances.sum())
        a, b, directions = a[a != b], b[a != b], unit_rows(table)
        return cls(traits, (a, b), (directions[a] * directions[b]).sum(axis=1))

    def sampled(self, measures: Measures) -> dict[str, Floats]:
        return {name: values[self.pairs] for name, values in measures}


def fit(examples: Sequence[Example]) -> Weights:
    targets = np.concatenate([example.targets for example in examples])
    first = _regression(list(in_parallel(lambda e: e.sampled(first_measures(e.traits)), examples)), targets)
    samples = in_parallel(lambda e: e.sampled(second_pass(InformationTree(e.traits), first)), examples)
    return [first, _regression(list(samples), targets)]


def _regression(samples: list[dict[str, Floats]], targets: Floats) -> dict[str, float]:
    """Newton's method, since the targets are fractions and not classes."""
    measures = np.vstack([np.column_stack(list(sample.values())) for sample in samples], dtype=float)
    weights, penalty = np.zeros(measures.shape[1]), RIDGE * len(targets)
    for _ in range(7):
        chances = expit(measures @ weights)
        curvature = measures.T * (chances * (1 - chances)) @ measures + penalty * np.eye(len(weights))
        weights += np.linalg.solve(curvature, measures.T @ (targets - chances) - penalty * weights)
    return dict(zip(samples[0], weights.round(2).tolist(), strict=True))


def main() -> None:
    examples = []
    for study in STUDIES:
        with serial_blas(), temporary_store(study.text(), Reading()) as store:
            examples.append(Example.of(study, Corpus.count(store), Paradigm(), seed=0))
    lines = ['"""The weight of each measure, in the first pass and in the second. `make fit` generates this file."""']
    lines += ["", "WEIGHTS = ["]
    for weights in fit(examples):
        lines += ["    {", *(f'        "{name}": {weight},' for name, weight in weights.items()), "    },"]
    TARGET.write_text("\n".join([*lines, "]", ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
