"""The fine classes of `method: paradigm`: a few hundred, each nearly of one part of speech.

A round embeds the commoner words by their contexts and spelling, joins each to its nearest
neighbours and lets Chinese Whispers find classes. Then the words choose among these classes again,
by naive Bayes over their neighbours' classes, their siblings' classes and their spelling.
"""

import numpy as np
import scipy.linalg
import scipy.sparse as sp

from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.files.progress import progress
from cw.graphs.context import context_counts, places
from cw.graphs.similarity import nearest, neighbour_graph, unit_rows
from cw.methods.paradigm.evidence import Evidence
from cw.methods.paradigm.settings import ParadigmSettings
from cw.morphology.affixes import Guesser, Shape
from cw.numeric.arrays import Flags, Floats, Ints, Sparse
from cw.numeric.labels import by_size
from cw.numeric.parallel import for_each, in_parallel, spans
from cw.numeric.products import sum_by_class, times_dense
from cw.whispers.clustering import chinese_whispers

LEAST_COUNT = 5  # for a node of the graph
FEWEST_NODES = 500  # a tiny corpus gives this many all the same
EARLY_NODES = 3000  # in rounds before the last, whose classes only describe contexts
TEACHERS = 40_000  # the words that refine the classes; rarer ones only join them
CONTEXT_CLASSES = 400
WINDOW = 2
DIMENSIONS = 100
SPELLING_WEIGHT = 0.5  # of the endings, and of a capital, beside a context vector of length 1
SIBLING_WEIGHT = 2
SMOOTHING = 20
DAMPING = 0.3  # a word's occurrences are far from independent, so n of them count as n ** (1 - DAMPING)
_BLOCK = 2048


def fine_classes(
    store: TokenStore, vocabulary: Vocabulary, evidence: Evidence, settings: ParadigmSettings, seed: int
) -> tuple[Ints, Floats]:
    """Every word's class, and the vectors of the commoner words."""
    size = len(vocabulary)
    usable = min(max(int(np.sum(vocabulary.counts >= LEAST_COUNT)), FEWEST_NODES), settings.nodes, size)
    singletons = min(settings.singletons, usable // 4)
    teachers = min(max(TEACHERS, usable), size)
    labels = places(np.arange(min(CONTEXT_CLASSES // 2, size)), size)
    for rounds_left in reversed(range(settings.rounds)):
        nodes = min(usable, max(EARLY_NODES, 4 * singletons)) if rounds_left else usable
        columns = np.append(np.where((labels >= 0) & (labels < CONTEXT_CLASSES), labels + 1, -1), 0)
        contexts = context_counts(
            vocabulary.stream(store, padding=WINDOW), places(np.arange(nodes), size + 1), columns, WINDOW
        )
        vectors = _with_spelling(_embed(contexts), evidence)

        graph = neighbour_graph(*nearest(vectors[singletons:], settings.neighbours))
        found = chinese_whispers(graph, seed=seed, check=False, **settings.whispers).labels
        labels = np.full(size, -1, np.int32)
        labels[:nodes] = np.append(np.arange(singletons), np.where(found >= 0, found + singletons, -1))
        labels[0] = max(labels[0], 0)  # so that there is a class to join, even without edges
        labels = _choose_again(labels, labels[:teachers] < 0, teachers, evidence)
        for _ in range(settings.refinements):
            labels = _choose_again(labels, np.arange(teachers) >= singletons, teachers, evidence)
        labels = by_size(labels, vocabulary.counts)

    labels = _choose_again(labels, labels < 0, teachers, evidence)
    for shape in Shape.NUMBER, Shape.PUNCTUATION:
        labels[evidence.shapes == shape] = labels.max() + 1
    return by_size(labels, vocabulary.counts), vectors


def _embed(contexts: Ints) -> Floats:
    """Positive PMI for each position, reduced by SVD and scaled by the roots of the singular values."""
    ratios = contexts.astype(np.float32)
    background = ratios.sum(axis=0) ** 0.75  # flattened, or rare contexts would dominate
    ratios /= ratios.sum(axis=2, keepdims=True).clip(1)
    ratios *= background.sum(axis=1, keepdims=True) / background.clip(1)
    rows = unit_rows(np.log(np.maximum(ratios, 1, out=ratios), out=ratios).reshape(len(ratios), -1))
    gram = sum(in_parallel(lambda block: rows[block].T @ rows[block], spans(len(rows), 4096)))
    width = rows.shape[1]
    squares, axes = scipy.linalg.eigh(gram, subset_by_index=(max(width - DIMENSIONS, 0), width - 1))
    return unit_rows(rows @ (axes / squares.clip(1e-3) ** 0.25))


def _with_spelling(vectors: Floats, evidence: Evidence) -> Floats:
    shapes, endings = evidence.shapes[: len(vectors), None], evidence.affixes[: len(vectors), 1:4]
    # The bits of an ending's hash are a random direction, nearly orthogonal to any other ending's.
    bits = (endings[:, :, None] >> np.arange(64, dtype=np.uint64)) & np.uint64(1)
    directions = unit_rows((bits - 0.5).sum(axis=1))
    apart = 2.0 * (shapes == [Shape.NUMBER, Shape.PUNCTUATION])
    spelling = SPELLING_WEIGHT * np.column_stack([directions, shapes == Shape.CAPITALISED])
    return unit_rows(np.column_stack([vectors, spelling, apart]))


def _choose_again(labels: Ints, choosers: Flags, teachers: int, evidence: Evidence) -> Ints:
    """Describe each class by its members among the first `teachers` words; the choosers take the likeliest."""
    classes = int(labels.max()) + 1
    states = np.append(labels, np.int32(classes))  # the boundary is a class too
    relations = evidence.pairs.left, evidence.pairs.right, evidence.kin

    def observe(words: slice) -> Sparse:
        """The classes on the left, on the right and among the siblings."""
        left, right, siblings = (sum_by_class(relation[words], states, classes + 1) for relation in relations)
        for side in left, right:
            side.data *= np.repeat(evidence.counts[words] ** -DAMPING, np.diff(side.indptr))
        return sp.hstack([left, right, SIBLING_WEIGHT * siblings], format="csr")

    blocks = spans(teachers, _BLOCK)
    observed = list(in_parallel(observe, blocks))
    entries = sp.vstack(observed).tocoo()
    totals = sp.coo_array((entries.data, (labels[entries.row] + 1, entries.col)), (classes + 1, entries.shape[1]))
    seen = totals.toarray()[1:].reshape(classes, len(relations), classes + 1)
    background = seen.sum(axis=0) + 0.01
    seen += SMOOTHING * background / background.sum(axis=1, keepdims=True)
    log_chances = np.log(seen / seen.sum(axis=2, keepdims=True)).reshape(classes, -1).T.copy()
    guesser = Guesser.learn(evidence.affixes[:teachers], labels[:teachers], classes)
    chosen = labels.copy()

    def choose(number: int) -> None:
        words, rows = blocks[number], np.flatnonzero(choosers[blocks[number]])
        contexts = (observed[number] if number < len(observed) else observe(words))[rows]
        scores = np.log(guesser.guess(evidence.affixes[words][rows], labels[words][rows]))
        scores += times_dense(contexts, log_chances)
        chosen[words][rows] = scores.argmax(axis=1)

    blocks += [slice(teachers + rare.start, teachers + rare.stop) for rare in spans(len(choosers) - teachers, _BLOCK)]
    for_each(choose, progress(range(len(blocks)), "Classifying", unit="block"))
    return chosen
