"""What the explorer's page asks for: clusterings of one graph, and small views of them."""

from dataclasses import asdict
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from cw.errors import InputError
from cw.files.tables import spreadsheet_csv, tsv
from cw.graphs.cooccurrence import strongest
from cw.model.description import typical_words
from cw.numeric.arrays import Floats, Graph, Ints
from cw.views.layout import layout
from cw.views.palette import COLOURS
from cw.views.subject import Subject
from cw.whispers.clustering import Clustering, chinese_whispers
from cw.whispers.hierarchy import contract
from cw.whispers.options import Options

MOST_NODES = 300  # in one view; more would be a hairball
MOST_CLASSES = 80
EDGES_EACH = 4
MOST_SWEEPS = 200


class Explorer:
    def __init__(self, subject: Subject) -> None:
        self.title, self.named, self.graph = subject.title, subject.named, subject.named.graph
        self.names = [*map(str, subject.named.nodes)]
        self.results: list[tuple[str, Clustering]] = []
        # Views show the commonest words, or else the best connected nodes.
        self.prominent = np.argsort(-np.diff(self.graph.indptr), kind="stable")
        if subject.stored is not None:
            self.prominent = np.arange(len(self.names))
            self.results.append(("stored classes", Clustering(subject.stored, True, 0, None, self.names, self.graph)))
        self.cluster({})

    def state(self) -> dict[str, Any]:
        results = [
            {
                "name": name,
                "sizes": np.sort(np.bincount(r.labels + 1)[1:])[::-1].tolist(),
                "sweeps": r.sweeps,
                "converged": r.converged,
            }
            for name, r in self.results
        ]
        size = {"nodes": len(self.names), "edges": self.graph.nnz // 2}
        return {
            "title": self.title,
            "colours": COLOURS,
            "defaults": asdict(Options()) | {"seed": 0},
            "results": results,
        } | size

    def cluster(self, options: dict[str, Any]) -> dict[str, Any]:
        defaults = asdict(Options()) | {"seed": 0}
        changed = {key: value for key, value in options.items() if value != defaults.get(key)}
        if changed.get("sweeps", 0) > MOST_SWEEPS:
            raise InputError(f"the explorer keeps at most {MOST_SWEEPS} sweeps")
        name = ", ".join(f"{key} {value}" for key, value in changed.items()) or "default options"
        self.results.append((name, chinese_whispers(self.named, history=True, **changed)))
        return self.state()

    def search(self, text: str) -> list[str]:
        found = (self.names[i] for i in self.prominent.tolist() if self.names[i].lower().startswith(text.lower()))
        return list(islice(found, 12))

    def view(self, result: int, kind: str = "all", target: str = "") -> dict[str, Any]:
        """The whole graph (as its classes, if it is large), one `class`, or a `node`'s neighbourhood."""
        clustering = self.results[result][1]
        if kind == "node":
            node = self._numbers.get(target, self._numbers.get(target.lower()))
            if node is None:
                raise InputError(f"no node is named {target}")
            row = self.graph[[node]]
            nodes = np.append(node, row.indices[np.argsort(-row.data, kind="stable")])
            return self._nodes(clustering, nodes, f"The neighbourhood of {self.names[node]}", MOST_NODES // 4) | {
                "focus": 0
            }
        if kind == "class":
            return self._nodes(
                clustering, self.prominent[clustering.labels[self.prominent] == int(target)], f"Class {target}"
            )
        if len(self.names) <= MOST_NODES or clustering.labels.max() < 0:
            return self._nodes(clustering, self.prominent, "The whole graph")
        return self._classes(clustering)

    def table(self, result: int, kind: str) -> str:
        columns = {"node": self.names, "class": self.results[result][1].labels.tolist()}
        return spreadsheet_csv(columns) if kind == "csv" else tsv(columns)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    def _nodes(self, clustering: Clustering, nodes: Ints, title: str, most: int = MOST_NODES) -> dict[str, Any]:
        shown, soft = nodes[:most], clustering.soft
        items = []
        for node in shown.tolist():
            row = slice(*soft.indptr[node : node + 2])
            shares = sorted(
                zip(soft.indices[row].tolist(), soft.data[row].tolist(), strict=True), key=lambda pair: -pair[1]
            )
            history = [] if clustering.history is None else clustering.history[:, node].tolist()
            items.append(
                {
                    "name": self.names[node],
                    "class": int(clustering.labels[node]),
                    "shares": shares[:4],
                    "history": history,
                }
            )
        extent = f"{len(shown)} of {len(nodes):,}" if len(shown) < len(nodes) else len(shown)
        return _drawing(f"{title}: {extent} nodes", items, self.graph[shown][:, shown])

    def _classes(self, clustering: Clustering) -> dict[str, Any]:
        sizes = np.bincount(clustering.labels + 1)[1:]
        shown = np.argsort(-sizes, kind="stable")[: min(MOST_CLASSES, np.count_nonzero(sizes))]
        radii = np.sqrt(0.35 * sizes[shown] / sizes[shown].sum()).clip(0.035)
        ranked = clustering.labels[self.prominent]
        items = []
        for label, radius in zip(shown.tolist(), radii.tolist(), strict=True):
            members = typical_words([self.names[i] for i in self.prominent[ranked == label]])
            items.append(
                {"name": members[0], "class": label, "size": int(sizes[label]), "radius": radius, "members": members}
            )
        total = np.count_nonzero(sizes)
        title = f"The {len(shown)} largest of " * bool(len(shown) < total) + f"{total:,} classes. Click one to open it."
        return _drawing(title, items, contract(self.graph, clustering.labels)[shown][:, shown], radii)


def _drawing(title: str, items: list[dict[str, Any]], graph: Graph, radii: Floats | None = None) -> dict[str, Any]:
    """Only each node's strongest edges are drawn."""
    sparse = strongest(graph, EDGES_EACH)
    sparse = sparse.maximum(sparse.T)
    for item, (x, y) in zip(items, layout(sparse, radii).tolist() if items else [], strict=True):
        item |= {"x": x, "y": y}
    edges = [[a, b] for a, b in np.transpose(sparse.nonzero()).tolist() if a < b]
    return {"title": title, "nodes": items, "edges": edges}
