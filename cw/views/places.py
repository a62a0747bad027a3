"""The places of a walk through a graph: its overview, a class, a neighbourhood, and the nodes that moved."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cw.corpus.spelling import unspell
from cw.errors import InputError
from cw.graphs.cooccurrence import strongest
from cw.model.description import typical_words
from cw.numeric.arrays import Floats, Graph, Ints
from cw.views.layout import layout
from cw.views.matching import moved
from cw.views.subject import Subject
from cw.whispers.clustering import Clustering
from cw.whispers.hierarchy import contract

MOST_NODES = 300  # in one drawing; more would be a hairball
MOST_NEIGHBOURS = 75  # which are mostly joined to each other too
MOST_CLASSES = 80
EDGES_EACH = 4


class Place(NamedTuple):
    title: str
    #: The nodes to draw, most prominent first; or None for a disc for each class.
    nodes: Ints | None
    #: The complete list beside the drawing: its headings, its nodes or classes, and the row of each.
    columns: list[str]
    entries: Ints
    row: Callable[[int], dict[str, Any]]
    #: Whether the first node is the one that was asked for.
    focused: bool = False


class Places:
    """`classes` covers all `names`: the graph's nodes, and then a model's words that are too rare for its graph."""

    def __init__(self, subject: Subject) -> None:
        self.graph, self.table = subject.named.graph, subject.table
        self.size = self.graph.shape[0]
        self.names = [*map(str, self.table.words if self.table else subject.named.nodes)]
        #: The commonest words, or else the best connected nodes, first.
        self.prominent = (
            np.arange(len(self.names)) if self.table else np.argsort(-np.diff(self.graph.indptr), stable=True)
        )

    def shown(self, node: int) -> str:
        return unspell(self.names[node]) if self.table else self.names[node]

    def overview(self, classes: Ints) -> Place:
        sizes = np.bincount(classes + 1)[1:]
        largest_first = np.argsort(-sizes, stable=True)[: np.count_nonzero(sizes)]
        members = self._members_of(classes)

        def row(label: int) -> dict[str, Any]:
            typical = " ".join(map(self.shown, members(label)[:6].tolist()))
            return {"cells": [f"Class {label}", int(sizes[label]), typical], "kind": "class", "target": label}

        columns, title = ["class", "size", "first members"], f"{len(largest_first):,} classes"
        if self.size <= MOST_NODES or not len(largest_first):
            return Place(f"The whole graph: {title}", self._drawn(self.prominent), columns, largest_first, row)
        return Place(title, None, columns, largest_first, row)

    def members(self, classes: Ints, label: int) -> Place:
        members = self.prominent[classes[self.prominent] == label]
        if not len(members):
            raise InputError(f"this clustering has no class {label}")
        inside = self.graph @ (classes[: self.size] == label).astype(self.graph.dtype)

        def row(node: int) -> dict[str, Any]:
            count = [int(self.table.counts[node])] if self.table else []
            return self._row(node, *count, float(inside[node]) if node < self.size else "")

        columns = ["member", *(["count"] if self.table else []), "weight inside"]
        title = f"{f'Class {label}' if label >= 0 else 'No class'}: {len(members):,} nodes"
        return Place(title, self._drawn(members), columns, members, row)

    def neighbourhood(self, classes: Ints, node: int) -> Place:
        if node >= self.size:
            return self._rare_word(classes, node)
        edges = self.graph[[node]]
        weights = dict(zip(edges.indices.tolist(), edges.data.tolist(), strict=True))
        neighbours = edges.indices[np.argsort(-edges.data, stable=True)]
        return Place(
            f"{self.shown(node)}, {_membership(classes[node])}: {len(neighbours):,} neighbours",
            np.append(node, neighbours[:MOST_NEIGHBOURS]),
            ["neighbour", "class", "weight"],
            neighbours,
            lambda other: self._row(other, _label(classes[other]), weights[other]),
            focused=True,
        )

    def moves(self, classes: Ints, others: Ints, name: str) -> Place:
        in_graph = self.prominent[self.prominent < self.size]
        movers = in_graph[moved(classes[: self.size], others[: self.size])[in_graph]]
        return Place(
            f"{len(movers):,} of {self.size:,} nodes moved since {name}",
            self._drawn(movers),
            ["node", "class there", "class here"],
            movers,
            lambda node: self._row(node, _label(others[node]), _label(classes[node])),
        )

    def drawing(self, place: Place, clustering: Clustering) -> dict[str, Any]:
        if place.nodes is None:
            return self._discs(clustering.labels, place.entries)
        items = [self._item(clustering, node) for node in place.nodes.tolist()]
        drawing = _laid_out(items, self.graph[place.nodes][:, place.nodes])
        return drawing | {"focus": 0} if place.focused else drawing

    def _rare_word(self, classes: Ints, word: int) -> Place:
        """It has no neighbours, so its class is shown."""
        title = f"{self.shown(word)}, {_membership(classes[word])}, is too rare to be in the graph"
        if classes[word] < 0:
            return self.overview(classes)._replace(title=f"{title}. Only the stored classes cover it")
        place = self.members(classes, int(classes[word]))
        return place._replace(title=f"{title}. {place.title}")

    def _drawn(self, nodes: Ints) -> Ints:
        return np.compress(nodes < self.size, nodes)[:MOST_NODES]

    def _row(self, node: int, *figures: float | str) -> dict[str, Any]:
        return {"cells": [self.shown(node), *figures], "kind": "node", "target": self.names[node]}

    def _members_of(self, classes: Ints) -> Callable[[int], Ints]:
        """A function from a class to its members, most prominent first."""
        by_class = self.prominent[np.argsort(classes[self.prominent], stable=True)]
        ends = np.cumsum(np.bincount(classes + 1))
        return lambda label: by_class[ends[label] : ends[label + 1]]

    def _item(self, clustering: Clustering, node: int) -> dict[str, Any]:
        soft = clustering.soft
        row = slice(*soft.indptr[node : node + 2])
        shares = zip(soft.indices[row].tolist(), soft.data[row].tolist(), strict=True)
        return {
            "name": self.shown(node),
            "target": self.names[node],
            "class": int(clustering.labels[node]),
            "shares": sorted(shares, key=lambda pair: -pair[1])[:4],
            "history": [] if clustering.history is None else clustering.history[:, node].tolist(),
        }

    def _discs(self, labels: Ints, largest_first: Ints) -> dict[str, Any]:
        shown = largest_first[np.isin(largest_first, labels)][:MOST_CLASSES]
        sizes = np.bincount(labels + 1)[1:][shown]
        radii = np.sqrt(0.35 * sizes / sizes.sum()).clip(0.035)
        ranked = self.prominent[self.prominent < self.size]
        items = []
        for label, size, radius in zip(shown.tolist(), sizes.tolist(), radii.tolist(), strict=True):
            members = typical_words([*map(self.shown, ranked[labels[ranked] == label].tolist())])
            items.append({"name": members[0], "class": label, "size": size, "radius": radius, "members": members})
        return _laid_out(items, contract(self.graph, labels)[shown][:, shown], radii)


def _label(label: int) -> int | str:
    return int(label) if label >= 0 else "none"


def _membership(label: int) -> str:
    return f"in class {label}" if label >= 0 else "without a class"


def _laid_out(items: list[dict[str, Any]], graph: Graph, radii: Floats | None = None) -> dict[str, Any]:
    """Only each node's strongest edges are drawn."""
    if not items:
        return {"nodes": [], "edges": []}
    sparse = strongest(graph, EDGES_EACH)
    sparse = sparse.maximum(sparse.T)
    for item, (x, y) in zip(items, layout(sparse, radii).tolist(), strict=True):
        item |= {"x": x, "y": y}
    return {"nodes": items, "edges": [[a, b] for a, b in np.transpose(sparse.nonzero()).tolist() if a < b]}
