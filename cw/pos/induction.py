"""From a corpus to a model, by any method."""

import logging
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np

import cw
from cw.arrays import Ints, Sparse
from cw.corpus.checksums import checksum
from cw.corpus.pairs import Pairs
from cw.corpus.reading import Reading
from cw.corpus.shards import Source, files_of, temporary_store
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.corpus.wordlist import read_word_list
from cw.errors import InputError, NothingClustered
from cw.parallel import serial_blas
from cw.pos import paper
from cw.pos.evidence import Evidence
from cw.pos.fine import fine_classes
from cw.pos.forms import AFFIX_LETTERS, shapes
from cw.pos.methods import Method, Paper, Paradigm, SharedNeighbours, Unsupos, method_named
from cw.pos.model import Model
from cw.pos.paradigm import paradigm_tree
from cw.pos.training import MOST_STATES, train_tagger
from cw.pos.tree import build_tree, coarse_level, cut
from cw.pos.unsupos import shared_neighbours, unsupos
from cw.whispers.hierarchy import hyperclusters
from cw.whispers.labels import by_size, indicator, relabel

log = logging.getLogger(__name__)


def induce(
    corpus: Source, *, classes: int | None = None, method: str = "paradigm", seed: int = 0, **settings: Any
) -> Model:
    """Find the word classes of a corpus.

    `corpus` is a path, a glob, a known data set's name or a list of `Path`s; or an iterable of strings
    or of token lists. `settings` are those of reading (such as `encoding`) and of the method (such as
    `word_forms`); config/README.md lists them. Without `classes` the method chooses how many.
    """
    reading = Reading(**{f.name: settings.pop(f.name) for f in fields(Reading) if f.name in settings})
    chosen = method_named(method, settings)
    if seed < 0 or (classes is not None and classes < 1):
        raise InputError("`seed` must be at least 0, and `classes` at least 1")
    files = files_of(corpus)
    with serial_blas(), temporary_store(corpus if files is None else files, reading) as store:
        vocabulary = Vocabulary.count(store)
        log.info("Read %s tokens of %s distinct words.", f"{store.size:,}", f"{len(vocabulary):,}")
        inputs = {str(file): checksum(file) for file in files or [] if file.is_file()}
        origin = {"reading": asdict(reading), "inputs": inputs}
        model = learn(store, vocabulary, Pairs.count(store, vocabulary), chosen, seed, origin)
    return model.cut(classes or model.class_count)


def learn(
    store: TokenStore, vocabulary: Vocabulary, pairs: Pairs, method: Method, seed: int, origin: dict[str, Any]
) -> Model:
    lexicon: Sparse | None = None
    if isinstance(method, Paradigm):
        evidence = Evidence.gather(vocabulary, pairs, method)
        fine, vectors = fine_classes(store, vocabulary, evidence, method, seed)
        merges = paradigm_tree(fine, evidence)
        shape, letters = evidence.shapes, evidence.affixes.shape[1] - 1
        level = coarse_level(merges, pairs.between(np.append(fine, len(merges) + 1)))
    else:
        fine, lexicon = _partition(store, vocabulary, pairs, method, seed)
        if (level := int(fine.max()) + 1) == 0:
            raise NothingClustered(f"no two words are alike enough for `method: {method.name}`; loosen it, or add text")
        merges = build_tree(pairs.between(np.append(fine, level)).toarray())
        shape, letters = (shapes(vocabulary.words, vocabulary.capitalised, vocabulary.uncapitalised), AFFIX_LETTERS)
        vectors = np.empty((0, 0))

    states = cut(merges, MOST_STATES)
    if lexicon is not None:
        lexicon = (lexicon @ indicator(states)).astype(np.float32)
    tagger = train_tagger(store, vocabulary, pairs, relabel(fine, states), shape, letters, lexicon, lexicon is not None)
    origin = {"version": cw.__version__, "settings": method.flat(), "seed": int(seed)} | origin
    return Model(vocabulary.words, vocabulary.counts, fine, merges, level, vectors.astype(np.float16), tagger, origin)


def _partition(
    store: TokenStore, vocabulary: Vocabulary, pairs: Pairs, method: Method, seed: int
) -> tuple[Ints, Sparse | None]:
    if isinstance(method, Unsupos):
        return unsupos(store, vocabulary, pairs, method, seed)
    if isinstance(method, SharedNeighbours):
        return by_size(shared_neighbours(pairs, method, seed), vocabulary.counts), None
    assert isinstance(method, Paper)
    if len(method.strategies) > 1:
        raise InputError("a model has one sequence of `strategies`; compare several in an experiment")
    listed = set(read_word_list(Path(method.function_words).expanduser())) if method.function_words else None
    selection = paper.select_words(vocabulary, method.features, method.targets, listed)
    graph = paper.cosine_graph(
        paper.context_vectors(store, vocabulary, selection, method.window), method.threshold, method.max_edges
    )
    levels = hyperclusters(graph, method.strategies[0], seed=seed, check=False, **method.whispers)
    labels = np.full(len(vocabulary) + 1, -1)
    labels[selection.targets] = levels[-1]
    return by_size(labels[:-1], vocabulary.counts), None
