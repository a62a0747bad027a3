"""Scoring word senses with pseudo-words: two words taken as one, whose senses are then known."""

import json
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from cw.applications.senses import Method, Sentences
from cw.corpus.sentences import lettered
from cw.corpus.vocabulary import Vocabulary
from cw.errors import InputError
from cw.evaluation.applications import pseudoword_counts
from cw.evaluation.reference import Reference
from cw.experiment.stages.corpus import open_corpus
from cw.numeric.arrays import Flags, Ints


def pseudowords(
    out: Path, tokens: Path, counts: Path, gold: list[Path], points: list[dict[str, Any]], seeds: list[int]
) -> None:
    store, vocabulary = open_corpus(tokens, counts)
    sentences, rows = Sentences(store, vocabulary), []
    for point, (part, eligible), seed in product(points, _word_classes(vocabulary, gold).items(), seeds):
        in_band = (vocabulary.counts >= point["band"]) & (vocabulary.counts < 3 * point["band"])
        drawn = np.random.default_rng(seed).permutation(np.flatnonzero(eligible & in_band))
        pairs = drawn[: 2 * min(point["pairs"], len(drawn) // 2)].reshape(-1, 2)
        if len(pairs):
            clusters, right, found = np.sum([_try(sentences, pair, point["method"], seed) for pair in pairs], axis=0)
            scores = {"pairs": len(pairs), "precision": right / max(clusters, 1), "recall": found / pairs.size}
            scores["one_sense"] = np.mean(
                [_has_one_sense(sentences, word, point["method"], seed) for word in pairs[:, 0]]
            )
            rows.append(
                {"method": point["method"], "part_of_speech": part, "band": point["band"], "seed": seed} | scores
            )
    if not rows:
        raise InputError("no two words have a count in any `band`; lower it")
    (out / "scores.json").write_text(json.dumps(rows))


def _word_classes(vocabulary: Vocabulary, gold: list[Path]) -> dict[str, Flags]:
    """Words that are not names and, given gold, have one part of speech."""
    common = lettered(vocabulary) & (vocabulary.capitalised <= vocabulary.uncapitalised)
    if not gold:
        return {"any": common}
    reference = Reference.load(gold[0])
    parts = reference.parts_of(vocabulary.words)
    return dict(zip(reference.weights, parts.T & common & (parts.sum(axis=1) == 1), strict=True))


def _try(sentences: Sentences, pair: Ints, method: Method, seed: int) -> tuple[int, int, int]:
    own = sentences.related(pair, method)
    related = np.setdiff1d(np.concatenate(own), pair)
    origins = np.array([np.isin(related, words) for words in own])
    return pseudoword_counts(sentences.cluster(pair.tolist(), related, method, seed), origins)


def _has_one_sense(sentences: Sentences, word: int, method: Method, seed: int) -> bool:
    """Of a word that is not merged. Most have one meaning, though nothing here checks that."""
    (related,) = sentences.related(np.array([word]), method)
    return bool(sentences.cluster([word], related, method, seed).max(initial=-1) == 0)
