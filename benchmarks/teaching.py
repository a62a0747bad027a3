"""Accuracy against the number of answers, in sixteen languages, beside the same labels without induction.

Induction reads a language's raw text and the words of its treebanks. An oracle answers each question with the
word's commonest tag in the train and dev files, and only their words are asked. All test tokens are scored.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pycrfsuite
from matplotlib.figure import Figure
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import cw
from benchmarks.held_out import model_of, weights_for
from benchmarks.measuring import row
from benchmarks.treebanks import WORLD, Study
from cw.corpus.counted import Corpus
from cw.corpus.formats import conllu
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.files.decoding import read_lines
from cw.methods.paradigm.method import Paradigm
from cw.views.palette import COLOURS

ANSWERS = 20, 40, 60, 100, 200, 400
ROUND = 20  # questions, as `cw ask` gives by default
TAGGED_TOKENS = 1000
PLOT = Path(__file__).parents[1] / "docs/teaching.png"

Tagged = list[list[tuple[str, str]]]
Tagging = Callable[[list[list[str]]], list[list[str]]]


class Scores(NamedTuple):
    """In percent, after each of `ANSWERS` and then from `TAGGED_TOKENS`."""

    taught: list[float]
    estimated: list[float]
    without_induction: list[float]


def teaching(folder: Path) -> None:
    scores = {}
    for study in (Study(language, "world") for language in WORLD):
        with temporary_store(study.text(), Reading()) as store:
            model = model_of(Corpus.count(store), Paradigm(), 0, weights_for(study.language))
        scores[study.language] = score(model, study.folder, folder)
    tabulate(scores)


def score(model: cw.Model, language: Path, folder: Path) -> Scores:
    dev, test = treebank(language, "dev"), treebank(language, "test")
    oracle = usual_tags(model, treebank(language, "train") + dev)
    sentences = first_tokens(dev)
    taught = [*answered(model, oracle), model.teach(sentences)]
    commonest = sorted(oracle, key=lambda word: model.numbers.get(word, len(model.words)))
    baselines = [_by_affixes(model, {word: oracle[word] for word in commonest[:count]}) for count in ANSWERS]
    return Scores(
        [accuracy(each.upos, test) for each in taught],
        [100 * each.estimated_accuracy() for each in taught],
        [accuracy(tagging, test) for tagging in [*baselines, crfsuite(sentences, folder)]],
    )


def tabulate(scores: dict[str, Scores]) -> None:
    taught, estimated, baseline = np.array(list(scores.values())).transpose(1, 0, 2)
    row("Language", *(f"{count} words" for count in ANSWERS), f"{TAGGED_TOKENS:,} tokens")
    summary = {
        "Mean": taught.mean(axis=0),
        "Without induction": baseline.mean(axis=0),
        "Estimate, mean": estimated.mean(axis=0),
        "Estimate, mean distance": np.abs(estimated - taught).mean(axis=0),
        "Estimate, greatest distance": np.abs(estimated - taught).max(axis=0),
    }
    for name, values in chain(zip(scores, taught, strict=True), summary.items()):
        row(name, *(f"{value:.1f}" for value in values))
    _plot(taught, baseline)


def treebank(language: Path, part: str) -> Tagged:
    files = sorted(language.glob(f"*-{part}.conllu*"))
    return [found for file in files for found in conllu.sentences(read_lines(file), str(file), "FORM", "UPOS")]


def usual_tags(model: cw.Model, sentences: Tagged) -> dict[str, str]:
    forms, tags = zip(*chain.from_iterable(sentences), strict=True)
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in zip(model.spell(forms), tags, strict=True):
        uses[word][tag] += 1
    return {word: counted.most_common(1)[0][0] for word, counted in uses.items()}


def first_tokens(sentences: Tagged) -> Tagged:
    return sentences[: 1 + sum(total < TAGGED_TOKENS for total in accumulate(map(len, sentences)))]


def answered(model: cw.Model, oracle: dict[str, str], stops: Sequence[int] = ANSWERS) -> Iterator[cw.Model]:
    """The model after each of so many answers."""
    for count in range(ROUND, stops[-1] + 1, ROUND):
        asked = model.ask(ROUND, among=oracle)
        model = model.teach(dict(zip(asked, map(oracle.get, model.spell(asked)), strict=True)))
        if count in stops:
            yield model


def accuracy(tagging: Tagging, gold: Tagged) -> float:
    found = tagging([[form for form, _ in sentence] for sentence in gold])
    return 100 * float(np.mean([tag == right for tag, (_, right) in zip(chain(*found), chain(*gold), strict=True)]))


def _spelling(form: str) -> list[str]:
    word = form.lower()
    affixes = [affix for size in (1, 2, 3) for affix in (f"{word[:size]}-", f"-{word[-size:]}")]
    return [f"={word}", *affixes, f"shape={form[:1].isupper()}{form[:1].isdigit()}{form[:1].isalnum()}"]


def _by_affixes(model: cw.Model, labels: dict[str, str]) -> Tagging:
    """Labelled words get their tag, and others that of a logistic regression on affixes. `model` only spells."""

    def features(words: Sequence[str]) -> list[dict[str, int]]:
        return [dict.fromkeys(_spelling(word), 1) for word in words]

    columns = DictVectorizer().fit(features(list(labels)))
    regression = LogisticRegression(C=10, max_iter=500)
    regression.fit(columns.transform(features(list(labels))), list(labels.values()))

    def tagging(sentences: list[list[str]]) -> list[list[str]]:
        forms = list(set(chain(*sentences)))
        words = model.spell(forms)
        guesses = regression.predict(columns.transform(features(words)))
        tag_of = {form: labels.get(word, guess) for form, word, guess in zip(forms, words, guesses, strict=True)}
        return [[tag_of[form] for form in sentence] for sentence in sentences]

    return tagging


def crfsuite(sentences: Tagged, folder: Path) -> Tagging:
    def features(forms: Sequence[str]) -> list[list[str]]:
        words = ["", *(form.lower() for form in forms), ""]
        return [[*_spelling(form), f"<{words[at]}", f">{words[at + 2]}"] for at, form in enumerate(forms)]

    trainer = pycrfsuite.Trainer(params={"c2": 0.1, "max_iterations": 100}, verbose=False)
    for sentence in sentences:
        trainer.append(features([form for form, _ in sentence]), [tag for _, tag in sentence])
    trainer.train(str(folder / "crf"))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(folder / "crf"))
    return lambda sentences: [tagger.tag(features(forms)) for forms in sentences]


def _plot(taught: np.ndarray, baseline: np.ndarray) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(ANSWERS, taught[:, :-1].T, color=COLOURS[0], alpha=0.15, linewidth=1)
    axes.plot(ANSWERS, taught[:, :-1].mean(axis=0), "o-", color=COLOURS[0], label="cw (pale lines: each language)")
    axes.plot(ANSWERS, baseline[:, :-1].mean(axis=0), "s-", color=COLOURS[5], label="Commonest words, no induction")
    for name, scores, colour in ("cw", taught, COLOURS[0]), ("CRFsuite", baseline, COLOURS[5]):
        axes.axhline(
            scores[:, -1].mean(), color=colour, linestyle=":", label=f"{name}, {TAGGED_TOKENS:,} tagged tokens"
        )
    axes.set(xscale="log", xlabel="Answered words", ylabel="UPOS accuracy (%)")
    axes.set_xticks(ANSWERS, map(str, ANSWERS))
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(PLOT, dpi=110)
