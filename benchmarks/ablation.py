"""What each ingredient of the default method gives, on the dev files of the corpora without novels. One seed.

The weights are those of all ingredients together, fitted without the scored language.
"""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.held_out import counted, model_of, reference, scores_of, shown, weights_for
from benchmarks.measuring import row
from benchmarks.treebanks import STUDIES, Study
from cw.corpus.counted import Corpus
from cw.methods.paradigm.method import Paradigm, Weights
from cw.numeric.parallel import in_parallel

SMALL = [study for study in STUDIES if study.group != "novels"]
#: A key is a setting, or else the path of a constant.
CHANGES: dict[str, Mapping[str, Any]] = {
    "nothing": {},
    "all spelling": {"word_forms": False},
    "endings": {"endings": False},
    "beginnings": {"beginnings": False},
    "siblings": {"stems": False},
    "capitals, and the rule for digits and punctuation": {"shapes": False},
    "the commonest words' own classes": {"singletons": 0},
    "the second and third round": {"rounds": 1},
    "moving words to the nearest centre": {"refinements": 0},
    "vectors predicted from spelling": {
        "cw.methods.paradigm.vectors.HALF_TRUST": 1e-3,
        "cw.methods.paradigm.vectors.PREDICTION_WEIGHT": 0,
    },
    "the outer two neighbours": {"cw.methods.paradigm.vectors.PART_WEIGHTS": (1, 1, 0, 0, 0.7)},
    "the information tree's opinion": {"cw.methods.paradigm.method.SECOND_OPINION_CLASSES": 2},
    "the fitted tree": {"cw.methods.paradigm.method.TOP_CLASSES": 10_000},
    "the tagger's nearby classes": {"cw.tagging.training.NEARNESS": 80},
    "the tagger's steps of EM": {"cw.tagging.training.STEPS": 0},
    "the tagger's context": {"cw.tagging.tagger.Tagger.transitions": np.zeros((21, 21, 21), np.float32)},
}


def ablation(_: Path) -> None:
    row("Without", "The sixteen", "Europe, treebanks alone")
    with counted(SMALL) as corpora:
        weights = {study: weights_for(study.language) for study in corpora}
        for name, changes in CHANGES.items():
            row(name, *_means(corpora, weights, changes))


def _means(corpora: Mapping[Study, Corpus], weights: Mapping[Study, Weights], changes: Mapping[str, Any]) -> list[str]:
    method = Paradigm(**{key: value for key, value in changes.items() if "." not in key})

    def score(study: Study) -> Any:
        return scores_of(reference(study, "dev"), model_of(corpora[study], method, 0, weights[study]))

    with ExitStack() as patches:
        for key in filter(lambda key: "." in key, changes):
            patches.enter_context(patch(key, changes[key]))
        scores = np.array(list(in_parallel(score, corpora)))
    is_world = np.array([study.group == "world" for study in corpora])
    return [shown(scores[is_world].mean(axis=0)), shown(scores[~is_world].mean(axis=0))]
