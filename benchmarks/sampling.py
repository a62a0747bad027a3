"""What it costs to learn from a sample of each word's uses, on the dev files of the five languages with novels.

A larger corpus meets the bound on the sample. Lowering the bound has that effect on these.
"""

from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.held_out import counted, model_of, reference, scores_of, shown, weights_for
from benchmarks.measuring import row
from benchmarks.treebanks import STUDIES
from cw.corpus import concordance
from cw.methods.paradigm.method import Paradigm

SAMPLES = {
    "every use": {"ALL_USES": 10**9, "MOST_USES": 10**9},
    "the default": {"MOST_USES": concordance.MOST_USES},
    "a bound of 600,000 uses": {"MOST_USES": 600_000},
    "a bound of 60,000 uses": {"MOST_USES": 60_000},
}


def sampling(_: Path) -> None:
    with counted([study for study in STUDIES if study.group == "novels"]) as corpora:
        weights = {study: weights_for(study.language) for study in corpora}
        for name, constants in SAMPLES.items():
            scores, shares = [], []
            for study, whole in corpora.items():
                with patch.multiple(concordance, **constants):
                    corpus = replace(whole)  # without the concordance of an earlier sample
                    scores.append(scores_of(reference(study, "dev"), model_of(corpus, Paradigm(), 0, weights[study])))
                shares.append(corpus.concordance.sizes.sum() / corpus.store.size)
            row(name, f"{np.mean(shares):.0%} of the tokens", shown(np.mean(scores, axis=0)))
