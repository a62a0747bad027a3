"""The fine classes of the default method: some hundreds, each nearly of one part of speech.

A round gives each word a vector, joins the commoner words to their nearest neighbours, and lets Chinese
Whispers find classes. Every other word joins the nearest class. The next round describes contexts by those.
"""

import numpy as np

from cw.files.progress import progress
from cw.graphs.similarity import nearest, neighbour_graph, unit_rows
from cw.methods.paradigm.evidence import Evidence
from cw.methods.paradigm.settings import ParadigmSettings
from cw.methods.paradigm.vectors import Embedding
from cw.morphology.affixes import Shape
from cw.numeric.arrays import Floats, Ints
from cw.numeric.labels import by_size, indicator
from cw.numeric.parallel import in_parallel, spans
from cw.whispers.clustering import chinese_whispers

#: In the first round, these commonest words describe contexts by themselves, and the others by their shape.
FIRST_CONTEXTS = 200
_BLOCK = 4096


def fine_classes(evidence: Evidence, settings: ParadigmSettings, seed: int) -> tuple[Ints, Floats]:
    """Every word's class, and the vectors of the studied words."""
    shapes = evidence.shapes[evidence.studied].astype(np.int32)
    ranks = np.arange(len(shapes))
    classes = by_size(np.where(ranks < FIRST_CONTEXTS, ranks, FIRST_CONTEXTS + shapes))
    # The commonest words each behave in a way of their own, so only the tree may join them to others.
    alone = min(settings.singletons, len(ranks) // 4)
    for _ in progress(range(settings.rounds), "Clustering", unit="round"):
        embedding, vectors = Embedding.learn(evidence, classes)
        clusters, centres = _cluster(vectors[alone:], settings, seed)
        classes = _numbered(np.append(ranks[:alone], alone + clusters), evidence)

    def classify(words: slice) -> Ints:
        return np.asarray((embedding.vectors(words) @ centres.T).argmax(axis=1))

    rare = [slice(len(ranks) + s.start, len(ranks) + s.stop) for s in spans(len(evidence.words) - len(ranks), _BLOCK)]
    clusters = np.concatenate([clusters, *in_parallel(classify, progress(rare, "Classifying", unit="block"))])
    return _numbered(np.append(ranks[:alone], alone + clusters), evidence), vectors


def _cluster(vectors: Floats, settings: ParadigmSettings, seed: int) -> tuple[Ints, Floats]:
    """Each vector's cluster, and the centres of the clusters that have members."""
    graph = neighbour_graph(*nearest(vectors[: settings.nodes], settings.neighbours))
    found = chinese_whispers(graph, seed=seed, check=False, **settings.whispers).labels
    clusters: Ints = np.full(len(vectors), -1, np.int32)
    clusters[: len(found)] = found
    clusters[0] = max(clusters[0], 0)  # so that there is a cluster to join, even without edges
    clusters = np.where(clusters >= 0, clusters, _nearest_centres(vectors, _centres(vectors, clusters)))
    for _ in range(settings.refinements):
        clusters = _nearest_centres(vectors, _centres(vectors, clusters))
    clusters = by_size(clusters)
    return clusters, _centres(vectors, clusters)


def _centres(vectors: Floats, clusters: Ints) -> Floats:
    return unit_rows(indicator(clusters).T.astype(np.float32) @ vectors)


def _nearest_centres(vectors: Floats, centres: Floats) -> Ints:
    blocks = in_parallel(lambda rows: (vectors[rows] @ centres.T).argmax(axis=1), spans(len(vectors), _BLOCK))
    return np.concatenate(list(blocks))


def _numbered(classes: Ints, evidence: Evidence) -> Ints:
    """From the largest, after numbers and punctuation have been given a class each, by rule."""
    for shape in Shape.NUMBER, Shape.PUNCTUATION:
        classes = np.where(evidence.shapes[: len(classes)] == shape, classes.max() + 1, classes)
    return by_size(classes, evidence.concordance.counts[: len(classes)])
