"""Fit the weights and rates of `cw.teaching.likeness.TERMS`: python -m tools.likeness MODELS

MODELS is a folder with a model for each language of `world` in CW_DATA_DIR, under the language's name. Test files
are not read. The first half of a language's dev and train sentences answers the questions, and gradient descent
lowers the loss on the tokens of the second half. Only the aspects that a term has now are fitted.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy.linalg
from scipy.special import softmax

import cw
from benchmarks.measuring import data
from benchmarks.teaching import Tagged, answered, first_tokens, treebank, usual_tags
from benchmarks.treebanks import WORLD
from cw.numeric.arrays import Floats
from cw.teaching.learner import NOISE, SHARPNESS
from cw.teaching.likeness import TERMS, Term, distances
from cw.teaching.questions import panel

STEPS = 60
STEP_SIZE = 0.2
SCORED_WORDS = 500
#: Added to each chance, so that hopeless tokens do not rule the loss.
FLOOR = 0.03


class Case(NamedTuple):
    #: Aspects x pairs: first the examples and then the scored words, each against the examples.
    distances: Floats
    #: Examples x tags.
    shares: Floats
    #: Scored words x tags: their shares of the tokens.
    gold: Floats


def halves(language: Path) -> tuple[Tagged, Tagged]:
    parts = treebank(language, "dev"), treebank(language, "train")
    return [s for part in parts for s in part[: len(part) // 2]], [s for part in parts for s in part[len(part) // 2 :]]


def cases_of(model: cw.Model, language: Path) -> list[Case]:
    answering, scored = halves(language)
    taught = [*answered(model, usual_tags(model, answering), [100, 300]), model.teach(first_tokens(answering))]
    return [_case(each, scored) for each in taught]


def _case(model: cw.Model, scored: Tagged) -> Case:
    learner = model.learner
    forms, tags = zip(*(pair for sentence in scored for pair in sentence), strict=True)
    gold = np.zeros((len(model.words), len(learner.tags)))
    for word, tag in zip(model.spell(forms), tags, strict=True):
        if word in model.numbers and word not in learner.known and tag in learner.tags:
            gold[model.numbers[word], learner.tags.index(tag)] += 1
    numbers, tokens = panel(gold.sum(axis=1), SCORED_WORDS)
    gold = gold[numbers] * (tokens / gold[numbers].sum(axis=1) / len(forms))[:, None]
    profiles = learner.profiler.of(learner.examples + [model.words[number] for number in numbers])
    shares = np.array([learner.known[word] for word in learner.examples])
    return Case(distances(profiles, learner.profiles), shares, gold.astype(np.float32))


def gradient(case: Case, constants: Floats) -> Floats:
    """Of the loss, by the logarithms of the constants: a row for each term, with its weight and then its rates."""
    weights, rates, examples = constants[:, :1], constants[:, 1:], len(case.shares)
    terms = weights * np.exp(-rates @ case.distances)
    among, to_examples = np.split(terms.sum(axis=0).reshape(-1, examples), [examples])
    factor = scipy.linalg.cho_factor(among + NOISE * np.eye(examples, dtype=np.float32))
    solution = scipy.linalg.cho_solve(factor, case.shares)
    chances = softmax(SHARPNESS * to_examples @ solution, axis=1)

    pull = case.gold * chances / (chances + FLOOR)
    by_scores = SHARPNESS * (chances * pull.sum(axis=1, keepdims=True) - pull)
    by_likeness = np.vstack([-scipy.linalg.cho_solve(factor, to_examples.T @ by_scores), by_scores]) @ solution.T
    terms *= by_likeness.ravel()
    return np.column_stack([terms.sum(axis=1), -rates * (terms @ case.distances.T)])


def fit(cases: list[Case], aspects: list[str], start: list[Term]) -> list[Term]:
    """By Adam, on a third of the cases at each step."""
    constants = np.array([[weight, *(rates.get(name, 0) for name in aspects)] for weight, rates in start], np.float32)
    mean, square = np.zeros_like(constants), np.zeros_like(constants)
    rng = np.random.default_rng(0)
    for step in range(1, STEPS + 1):
        slope = sum(gradient(cases[number], constants) for number in rng.permutation(len(cases))[::3])
        mean, square = 0.8 * mean + 0.2 * slope, 0.95 * square + 0.05 * slope**2
        direction = mean / (1 - 0.8**step) / (np.sqrt(square / (1 - 0.95**step)) + 1e-3)
        constants *= np.exp(-STEP_SIZE * min(1, 2 - 2 * step / STEPS) * direction)
    rounded = [[float(f"{value:.2g}") for value in term] for term in constants]
    return [Term(weight, {a: r for a, r in zip(aspects, rates, strict=True) if r}) for weight, *rates in rounded]


if __name__ == "__main__":
    models = {language: cw.load(Path(sys.argv[1], language.name)) for language in map(data("world").joinpath, WORLD)}
    found = [case for language, model in models.items() for case in cases_of(model, language)]
    print(*fit(found, list(next(iter(models.values())).learner.profiler.of([])), TERMS), sep=",\n")
