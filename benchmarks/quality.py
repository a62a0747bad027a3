"""Token scores in five languages: the methods, the peers, each ingredient, and single novels.

Induction reads a language's novels and the words of its treebanks. Only test files are scored.
"""

from collections.abc import Iterator
from itertools import accumulate, islice, takewhile
from pathlib import Path
from typing import Any

import numpy as np

import cw
from benchmarks.generating import write_tokenised
from benchmarks.measuring import data, peer, process, row
from cw.corpus.counted import Corpus
from cw.corpus.files import find_files
from cw.corpus.formats import lines_of
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.evaluation.gold import load_gold
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.methods.registry import method_named
from cw.model.induction import learn
from cw.model.table import WordTable
from cw.numeric.parallel import serial_blas

LANGUAGES = "pl", "sl", "en", "de", "fr"
PEERS = "brown", "clustercat-all", "clustercat", "clark"
ABLATIONS = [
    {},
    {"stems": False},
    {"endings": False},
    {"shapes": False},
    {"word_forms": False},
    {"singletons": 0},
    {"rounds": 1},
    {"refinements": 0},
]


def quality(_: Path) -> None:
    paper = {"method": "paper", "features": 370, "window": 1, "strategies": ["top", "dist_log", "dist_log"]}
    for language in LANGUAGES:
        reference = _test_files(language)
        for name in PEERS:
            row(
                language,
                name,
                _tokens([reference.lookup_scores(WordTable.read(data(f"peer-classes/{language}-{name}.tsv.xz")))]),
            )
        plan = [({}, 5), ({"method": "unsupos"}, 1), (paper, 1), (paper | {"strategies": ["top"]}, 1)]
        for (settings, _), models in zip(plan, _models(_corpus(language), plan), strict=True):
            name = " ".join(settings.get("strategies", [])) or settings.get("method", "paradigm")
            for classes in (17, 8, models[0].class_count) if not settings else (17, models[0].class_count):
                row(
                    language,
                    name,
                    f"{models[0].cut(classes).class_count} classes",
                    _tokens([reference.tagging_scores(m.cut(classes)) for m in models]),
                )
            if not settings:
                row(language, "without the tagger", _tokens([reference.lookup_scores(m.cut(17).table) for m in models]))


def ablation(_: Path) -> None:
    plan = [(settings, 1) for settings in ABLATIONS]
    for settings, (model,) in zip(ABLATIONS, _models(find_files(["eltec-pol"]), plan), strict=True):
        scores = cw.evaluate(model.cut(8), "morfeusz")
        row("eltec-pol", settings, f"F {scores['f_beta']:.3f}", f"purity {scores['purity']:.3f}")
    for name, corpus in {"large": _corpus, "small": _treebanks}.items():
        found = [
            [reference.tagging_scores(model.cut(17)) for (model,) in _models(corpus(language), plan)]
            for language in LANGUAGES
            for reference in [_test_files(language)]
        ]
        for settings, scores in zip(ABLATIONS, zip(*found, strict=True), strict=True):
            row(name, settings, _tokens(list(scores)))


def small(folder: Path) -> None:
    """80,000 words of novels and the test files' words, beside the peers on the same text."""
    for language in LANGUAGES:
        lines = list(islice((line for file in _novels(language) for line in lines_of(file, Reading())), 40_000, 60_000))
        count = sum(1 for _ in takewhile(lambda words: words < 80_000, accumulate(len(line.split()) for line in lines)))
        (folder / "novel.txt").write_text("\n\n".join(lines[:count]), encoding="utf-8")
        files, reference = (
            [folder / "novel.txt", *sorted(data(f"ud/{language}").glob("*test*"))],
            _test_files(language),
        )
        row(
            language,
            "paradigm",
            _tokens([reference.tagging_scores(m.cut(17)) for m in next(_models(files, [({}, 5)]))]),
        )
        write_tokenised(files, folder / "text")
        peers = {
            "WCLUSTER": (["--text", "text", "--c", 17, "--output_dir", "brown"], "brown/paths"),
            "CLUSTERCAT": (["--in", "text", "--out", "classes", "--classes", 17, "--threads", 2], "classes"),
        }
        for variable, (arguments, output) in peers.items():
            if program := peer(variable):
                process(program, *arguments, cwd=folder)
                row(language, Path(program).name, _tokens([reference.lookup_scores(WordTable.read(folder / output))]))


def _novels(language: str) -> list[Path]:
    return find_files(["eltec-pol" if language == "pl" else data(f"novels/{language}.txt.xz")])


def _treebanks(language: str) -> list[Path]:
    return find_files([data(f"ud/{language}")])


def _corpus(language: str) -> list[Path]:
    return _novels(language) + _treebanks(language)


def _test_files(language: str) -> Reference:
    return Reference.of(load_gold(sorted(data(f"ud/{language}").glob("*test*")), Scoring()), [], Scoring())


def _models(files: list[Path], plan: list[tuple[dict[str, Any], int]]) -> Iterator[list[cw.Model]]:
    """For each of the settings, a model for each of so many seeds. The corpus is read once."""
    with serial_blas(), temporary_store(files, Reading()) as store:
        corpus = Corpus.count(store)
        for settings, seeds in plan:
            method = method_named(
                settings.get("method", "paradigm"), {k: v for k, v in settings.items() if k != "method"}
            )
            yield [learn(corpus, method, seed, {}) for seed in range(seeds)]


def _tokens(scores: list[dict[str, float]]) -> str:
    return " / ".join(
        f"{100 * np.mean([s[name] for s in scores]):.1f}" for name in ("many_to_one", "v_measure", "one_to_one")
    )
