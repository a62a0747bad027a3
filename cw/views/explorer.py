"""What the explorer's page asks for: clusterings of one graph, small drawings of them, and complete lists."""

import json
import re
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import asdict
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from cw.corpus.spelling import unspell
from cw.errors import InputError
from cw.files.tables import spreadsheet_csv, tsv
from cw.numeric.arrays import Ints
from cw.views.matching import counterparts
from cw.views.palette import COLOURS
from cw.views.places import Place, Places
from cw.views.server import Route, Site
from cw.views.subject import Subject
from cw.whispers.clustering import Clustering, chinese_whispers
from cw.whispers.options import Options

MOST_SWEEPS = 200
PAGE_ROWS = 500
STORED = "stored"
_DEFAULTS = asdict(Options()) | {"seed": 0}


class Result(NamedTuple):
    name: str
    clustering: Clustering
    #: For each class, the number of its colour. Classes that match across results share one.
    colours: list[int]


class Explorer:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.places = subject, Places(subject)
        #: Tells a page that was loaded from an earlier server on the same port.
        self.session = secrets.token_hex(8)
        #: By `STORED`, or by their options as JSON. So an address names its result even after a restart.
        self.results: dict[str, Result] = {}
        if subject.stored is not None:
            named = subject.named
            self._keep(STORED, "stored classes", Clustering(subject.stored, True, 0, None, named.nodes, named.graph))
        self.cluster({})

    def site(self) -> Site:
        def of_this_session(route: Callable[..., Any]) -> Route:
            def answer(fields: dict[str, Any]) -> Any:
                if fields.pop("session", None) != self.session:
                    return {"error": "The server was restarted, perhaps with another graph.", "stale": True}
                return route(**fields)

            return answer

        reads: dict[str, Callable[..., Any]] = {
            "/search": self.search,
            "/view": self.view,
            "/rows": self.rows,
            "/table": self.table,
        }
        guarded = {path: of_this_session(route) for path, route in reads.items()}
        writes = {"/cluster": of_this_session(self.cluster)}
        return Site("explorer.html", guarded | {"/state": lambda _: self.state()}, writes)

    def state(self) -> dict[str, Any]:
        results = [
            {
                "key": key,
                "name": name,
                "sizes": sorted(np.bincount(clustering.labels + 1)[1:].tolist(), reverse=True),
                "sweeps": clustering.sweeps,
                "converged": clustering.converged,
            }
            for key, (name, clustering, _) in self.results.items()
        ]
        nodes = len(self.subject.named.nodes)
        return {
            "session": self.session,
            "title": self.subject.title,
            "nodes": nodes,
            "edges": self.subject.named.graph.nnz // 2,
            "rarer": len(self.places.names) - nodes,
            "colours": COLOURS,
            "defaults": _DEFAULTS,
            "results": results,
        }

    def cluster(self, options: dict[str, Any]) -> dict[str, Any]:
        """The new state, and the key of the result. The same options are clustered only once."""
        changed = {name: options[name] for name, default in _DEFAULTS.items() if options.get(name, default) != default}
        if changed.get("sweeps", 0) > MOST_SWEEPS:
            raise InputError(f"the explorer keeps at most {MOST_SWEEPS} sweeps")
        key = json.dumps(changed, separators=(",", ":"))
        if key not in self.results:
            name = ", ".join(
                f"{option} {value}" for option, value in (changed | {"seed": changed.get("seed", 0)}).items()
            )
            self._keep(key, name, chinese_whispers(self.subject.named, history=True, **changed))
        return {"key": key, "state": self.state()}

    def search(self, text: str = "") -> list[str]:
        start = _loosely(text)
        found = (number for number in self.places.prominent.tolist() if self._loose_names[number].startswith(start))
        return [self.places.shown(number) for number in islice(found, 12)]

    def view(self, result: str, kind: str = "all", target: str = "") -> dict[str, Any]:
        """A drawing of a place, and the first rows of its list."""
        place = self._place(result, kind, target)
        drawing = self.places.drawing(place, self.results[result].clustering)
        colours = self.results[result].colours

        def colour(label: int) -> int:
            return colours[label] if 0 <= label < len(colours) else label  # the others died out, or are no class

        for node in drawing["nodes"]:
            node |= {"colour": colour(node["class"]), "history": [*map(colour, node.get("history", []))]}
        listing = {"title": place.title, "columns": place.columns, "total": len(place.entries)}
        return drawing | listing | {"rows": [*map(place.row, place.entries[:PAGE_ROWS].tolist())]}

    def rows(self, result: str, start: str, kind: str = "all", target: str = "") -> list[dict[str, Any]]:
        place = self._place(result, kind, target)
        return [*map(place.row, place.entries[int(start) :][:PAGE_ROWS].tolist())]

    def table(self, result: str, kind: str) -> dict[str, str]:
        """A file's name and text. It has every word of a model, in its graph or not."""
        columns = {"node": self.places.names, "class": self._classes(result).tolist()}
        stem = re.sub(r"[^\w.]+", "-", f"{self.subject.title} {self.results[result].name}")
        return {"name": f"{stem}.{kind}", "text": spreadsheet_csv(columns) if kind == "csv" else tsv(columns)}

    def _keep(self, key: str, name: str, clustering: Clustering) -> None:
        first = next(iter(self.results.values())).clustering if self.results else clustering
        self.results[key] = Result(name, clustering, counterparts(clustering.labels, first.labels).tolist())

    def _classes(self, result: str) -> Ints:
        """Of all names. Only the stored result has classes for words outside the graph."""
        if result == STORED and self.subject.table:
            return self.subject.table.classes
        labels = self.results[result].clustering.labels
        return np.pad(labels, (0, len(self.places.names) - len(labels)), constant_values=-1)

    def _place(self, result: str, kind: str, target: str) -> Place:
        classes = self._classes(result)
        match kind:
            case "node":
                return self.places.neighbourhood(classes, self._number(target))
            case "class":
                return self.places.members(classes, int(target))
            case "moved":
                return self.places.moves(classes, self._classes(target), self.results[target].name)
        return self.places.overview(classes)

    def _number(self, name: str) -> int:
        """The node of exactly this name, or else the most prominent one that differs only in case or spelling."""
        if name in self.places.names:
            return self.places.names.index(name)
        loose = _loosely(name)
        alike = (number for number in self.places.prominent.tolist() if self._loose_names[number] == loose)
        if (number := next(alike, None)) is None:
            raise InputError(f"{name} is not in the corpus" if self.subject.table else f"no node is named {name}")
        return int(number)

    @cached_property
    def _loose_names(self) -> list[str]:
        return [*map(_loosely, self.places.names)]


def _loosely(name: str) -> str:
    """Without what a searcher may type in another way: case, invisible marks, and `[comma]` for `,`."""
    folded = unicodedata.normalize("NFKC", unspell(name.strip())).casefold().replace("i̇", "i").replace("’", "'")
    return folded if folded.isprintable() else "".join(filter(str.isprintable, folded))
