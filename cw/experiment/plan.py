"""From an experiment to the jobs that make its results."""

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

from cw.corpus.files import find_files
from cw.corpus.wordlist import read_word_list
from cw.errors import InputError
from cw.evaluation.gold import gold_files
from cw.experiment.config import Experiment, LanguagePoint, Point, SensePoint, TreePoint, split_point
from cw.experiment.jobs import Job
from cw.experiment.provenance import checksums, digest, software
from cw.methods.base import Method
from cw.methods.paper import Paper


class Plan:
    def __init__(self, experiment: Experiment, results: Path = Path("results")) -> None:
        self.experiment = experiment
        self.folder = results / experiment.name
        self.work = self.folder / "work"
        #: By folder, each after those it reads.
        self.jobs: dict[Path, Job] = {}
        self.seeds = list(dict.fromkeys(experiment.seeds))

        _ = experiment.scoring  # checks the mapping and weights now, rather than in a job
        points = list(experiment.grid_points())
        self.files = find_files(experiment.corpus)
        if not self.files:
            raise InputError(f"the corpus is empty: no text files in {', '.join(experiment.corpus)}")
        gold = gold_files(experiment.gold or [])
        lists = sorted(
            {Path(str(point["function_words"])).expanduser() for point in points if point.get("function_words")}
        )
        if missing := [file for file in lists if not file.exists()]:
            raise InputError(f"{missing[0]}: no such file (`function_words`)")
        self.checksums = checksums([*self.files, *gold, *lists], self.work / "checksums.json")
        self.gold_checksums = [[file.name, self.checksums[str(file)]] for file in gold]
        record = {"experiment": experiment.model_dump(mode="json"), "software": software(), "inputs": self.checksums}
        self.summary = getattr(self, f"_plan_{experiment.task}")(points, record | {"format": 1})

    def add(
        self, stage: str, settings: dict[str, Any], identity: Any = None, memory: float = 0, **inputs: Job | list[Job]
    ) -> Job:
        """`identity` stands in for the settings and inputs, where those hold more than the result depends on."""
        if identity is None:
            identity = [settings, [job.folder.name for job in Job(stage, Path(), {}, inputs).sources]]
        folder = self._folder(stage, identity)
        return self.jobs.setdefault(folder, Job(stage, folder, settings, inputs, memory))

    def _folder(self, stage: str, identity: Any) -> Path:
        return self.work / stage.partition(".")[2] / digest([stage, identity, software()])

    def corpus(self, share: float = 1.0) -> dict[str, Any]:
        """The inputs `tokens` and `counts`."""
        reading, shards = asdict(self.experiment.reading), self.experiment.shards
        contents = [[file.name, self.checksums[str(file)]] for file in self.files]
        megabytes = sum(file.stat().st_size for file in self.files) / 1e6
        memory = 30 * megabytes**0.55  # by Heaps' law for the vocabulary
        tokens = []
        for shard in range(shards):
            settings = {"reading": reading, "shard": shard, "shards": shards}
            files = {"files": [*map(str, self.files)]}
            tokens.append(self.add("corpus.tokens", settings | files, [settings, contents], memory))
        if self.experiment.main_language:
            tokens = [self.add("languages.main_language", {}, memory=memory + 1000, tokens=tokens)]
        return {"tokens": tokens, "counts": self.add("corpus.counts", {"share": share}, memory=memory, tokens=tokens)}

    def gold(self, share: float, words: int) -> list[Job]:
        if not self.experiment.gold:
            return []
        counts = self.corpus(share)["counts"]
        settings = {
            "sources": self.experiment.gold,
            "encoding": self.experiment.table_encoding,
            "scoring": asdict(self.experiment.scoring),
            "words": words,
        }
        return [self.add("scoring.gold", settings, [settings, counts.folder.name, self.gold_checksums], counts=counts)]

    def _plan_classes(self, values: list[dict[str, Any]], record: dict[str, Any]) -> Job:
        points = [split_point(point) for point in values]
        targets = max(cast(Paper | TreePoint, m if isinstance(m, Paper) else p).targets for p, m in points)
        batches = self._paper([(p, m) for p, m in points if isinstance(m, Paper)])
        batches += self._trees([(p, m) for p, m in points if isinstance(p, TreePoint)])
        scores = [
            self.add(
                "scoring.scores",
                {},
                clusterings=clusterings,
                gold=self.gold(share, targets),
                transitions=self.add("corpus.transitions", {"words": targets}, **self.pairs(share)),
            )
            for share, clusterings in batches
        ]
        clusterings = [job for _, jobs in batches for job in jobs]
        settings = {"record": record, "results": str(self.folder)}
        gold = self.gold(points[0][0].share, targets)
        return self.add("summary.summary", settings, scores=scores, clusterings=clusterings, gold=gold)

    def _plan_languages(self, values: list[dict[str, Any]], record: dict[str, Any]) -> Job:
        if len(self.files) < 2:
            raise InputError("`task: languages` needs a corpus with a file for each language")
        files = {"files": [*map(str, self.files)], "reading": asdict(self.experiment.reading)}
        points = [{"point": LanguagePoint.of(point).model_dump(), "seeds": self.seeds} | files for point in values]
        scores = [self.add("languages.separation", point, [point, self.checksums], 1000) for point in points]
        return self.add("summary.application", {"record": record, "results": str(self.folder)}, scores=scores)

    def _plan_senses(self, values: list[dict[str, Any]], record: dict[str, Any]) -> Job:
        settings = {"points": [SensePoint.of(point).model_dump() for point in values], "seeds": self.seeds}
        scores = self.add("senses.pseudowords", settings, memory=1000, gold=self.gold(1.0, 25_000), **self.corpus())
        return self.add("summary.application", {"record": record, "results": str(self.folder)}, scores=[scores])

    def pairs(self, share: float) -> dict[str, Any]:
        """The inputs `tokens`, `counts` and `pairs`."""
        corpus = self.corpus(share)
        return corpus | {"pairs": self.add("corpus.pairs", {}, memory=2 * corpus["counts"].memory, **corpus)}

    def _paper(self, points: list[tuple[Point, Paper]]) -> list[tuple[float, list[Job]]]:
        sharing: defaultdict[Path, list[tuple[Point, Paper]]] = defaultdict(list)
        for point, method in points:
            sharing[self._vectors(point, method).folder].append((point, method))
        batches = []
        for folder, users in sharing.items():
            vectors, clusterings = self.jobs[folder], []
            for point, method in users:
                graph = self._graph(vectors, method, [other.threshold for _, other in users])
                settings = {"method": method.model_dump(), "share": point.share, "seeds": self.seeds}
                inputs = {"graph": graph, "selection": vectors.inputs["selection"]}
                clusterings.append(self.add("paper.whispers", settings, [settings, folder.name], 0, **inputs))
            batches.append((users[0][0].share, clusterings))
        return batches

    def _vectors(self, point: Point, method: Paper) -> Job:
        corpus = self.corpus(point.share)
        name, encoding = method.function_words, self.experiment.table_encoding
        listed = read_word_list(Path(name).expanduser(), encoding) if name else None
        settings = {"features": method.features, "targets": method.targets, "function_words": listed}
        selection = self.add("paper.selection", settings, counts=corpus["counts"])
        megabytes = 8e-6 * method.targets * method.features * 2 * method.window
        return self.add("paper.vectors", {"window": method.window}, memory=megabytes, selection=selection, **corpus)

    def _graph(self, vectors: Job, method: Paper, thresholds: list[float]) -> Job:
        """One product serves every higher threshold. A finished graph goes on serving when a lower one is added."""
        family = self._folder("paper.graph", vectors.folder.name)
        finished = [float(found.name.partition("-")[2]) for found in family.parent.glob(f"{family.name}-*")]
        threshold = max((s for s in finished if s <= method.threshold), default=float(min(thresholds)))
        folder = family.with_name(f"{family.name}-{threshold}")
        settings = {"threshold": threshold, "max_edges": method.max_edges}
        edges = min(method.targets**2 * 25 / threshold, method.max_edges)  # a generous guess
        job = Job("paper.graph", folder, settings, {"vectors": vectors}, vectors.memory + 24e-6 * edges)
        return self.jobs.setdefault(folder, job)

    def _trees(self, points: list[tuple[TreePoint, Method]]) -> list[tuple[float, list[Job]]]:
        cuts: dict[str, tuple[float, Method, list[dict[str, Any]]]] = {}
        for point, method in points:
            cuts.setdefault(digest([point.share, method.flat()]), (point.share, method, []))[2].append(
                point.model_dump()
            )
        batches = []
        for share, method, wanted in cuts.values():
            inputs = self.pairs(share)
            settings = {"method": method.flat(), "origin": {"reading": asdict(self.experiment.reading)}}
            models = [
                self.add("models.model", settings | {"seed": seed}, memory=inputs["pairs"].memory, **inputs)
                for seed in self.seeds
            ]
            runs = {"points": [method.flat() | point for point in wanted], "seeds": self.seeds}
            batches.append((share, [self.add("models.cuts", runs, counts=inputs["counts"], models=models)]))
        return batches
