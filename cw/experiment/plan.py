"""From an experiment to the jobs that make its results."""

from pathlib import Path
from typing import Any

from cw.errors import InputError
from cw.experiment.config import TARGETS, Experiment, LanguagePoint, SensePoint
from cw.experiment.corpus_jobs import CorpusJobs
from cw.experiment.jobs import Job, Jobs, within_work
from cw.experiment.pipelines import batches
from cw.experiment.provenance import digest, software
from cw.experiment.results import FORMAT


class Plan:
    def __init__(self, experiment: Experiment, results: Path = Path("results")) -> None:
        self.experiment = experiment
        self.folder = results / experiment.name
        self.jobs = Jobs(self.folder / "work")
        #: By a summary's key, the job that teaches its winner, where there are labels.
        self._taught: dict[str, list[Job]] = {}

        # Each summary has its place within the results folder.
        parts = {f"corpora/{name}": self._on_corpus(name) for name in experiment.corpora}
        if parts:
            whole = self.jobs.add("comparison", self._description(experiment, "."), summaries=[*parts.values()])
        else:
            task = {"classes": self._classes, "languages": self._languages, "senses": self._senses}[experiment.task]
            whole = task(CorpusJobs(self.jobs, experiment))
        summaries = {".": whole} | parts
        self.reports = [
            self.jobs.add("html_report", {}, summary=summary, taught=self._taught.get(summary.key, []))
            for summary in summaries.values()
        ]
        settings = {"results": str(self.folder), "places": list(summaries)}
        self.summary = whole
        self.publication = self.jobs.add("publish", settings, summaries=[*summaries.values()], reports=self.reports)

    def _on_corpus(self, name: str) -> Job:
        try:
            return self._classes(CorpusJobs(self.jobs, self.experiment.on(name), name), f"corpora/{name}")
        except InputError as error:
            raise InputError(f"corpus {name}: {error}") from None

    def _classes(self, corpus: CorpusJobs, place: str = ".") -> Job:
        found = batches(corpus, corpus.experiment.grid_points())
        targets = max(batch.targets for batch in found)
        scores = []
        for batch in found:
            gold = corpus.gold(batch.share, targets)
            transitions = self.jobs.add("transitions", {"words": targets}, **corpus.paired(batch.share))
            scores.append(
                self.jobs.add("scores", {}, clusterings=batch.clusterings, gold=gold, transitions=transitions)
            )

        shares = sorted({batch.share for batch in found})
        counted = {str(share): _counted_folders(corpus, share) for share in shares}
        labels = [str(corpus.named_file("labels", name)) for name in corpus.experiment.labels or []]
        record = corpus.column | {"inputs": corpus.checksums, "counted": counted}
        clusterings = [job for batch in found for job in batch.clusterings]
        settings = self._description(corpus.experiment, place, **record)
        gold = corpus.gold(shares[-1], targets)
        # The record names the taught model, which is made from the summary, so the two share their identity.
        identity = [digest(settings), [job.key for job in scores]]
        if labels:
            settings["record"]["taught"] = within_work(self.jobs.folder("taught", identity))
        summary = self.jobs.add("summary", settings, identity, scores=scores, clusterings=clusterings, gold=gold)
        if labels:
            self._taught[summary.key] = [self.jobs.add("taught", {"labels": labels}, identity, 1000, summary=summary)]
        return summary

    def _languages(self, corpus: CorpusJobs) -> Job:
        if len(corpus.files) < 2:
            raise InputError("`task: languages` needs a corpus with a file for each language")
        shared = {"files": [*map(str, corpus.files)], "reading": corpus.reading, "seeds": corpus.seeds}
        scores = []
        for point in map(LanguagePoint.of, self.experiment.grid_points()):
            settings = shared | {"point": point.model_dump()}
            scores.append(self.jobs.add("separation", settings, [settings, corpus.checksums], 1000))
        return self._means(corpus, scores)

    def _senses(self, corpus: CorpusJobs) -> Job:
        points = [SensePoint.of(point).model_dump() for point in self.experiment.grid_points()]
        settings, gold = {"points": points, "seeds": corpus.seeds}, corpus.gold(1.0, TARGETS)
        return self._means(corpus, [self.jobs.add("pseudowords", settings, memory=1000, gold=gold, **corpus.counted())])

    def _means(self, corpus: CorpusJobs, scores: list[Job]) -> Job:
        return self.jobs.add("means", self._description(self.experiment, ".", inputs=corpus.checksums), scores=scores)

    def _description(self, experiment: Experiment, place: str, **more: Any) -> dict[str, Any]:
        """The settings of a summary: the start of its provenance.json, and where it will be."""
        work = "../" * len(Path(place).parts) + "work"
        record = {"format": FORMAT, "experiment": experiment.model_dump(mode="json"), "software": software()}
        return {"record": record | {"work": work} | more, "results": (self.folder / place).as_posix()}


def _counted_folders(corpus: CorpusJobs, share: float) -> dict[str, Any]:
    """Where the report finds the corpus, as does a run without a model, should it need a tagger."""
    return {name: within_work(job.folder) for name, job in corpus.counted(share).items()}
