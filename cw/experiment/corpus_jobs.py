"""The jobs that read and count one corpus and its gold. All methods share them."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from cw.corpus.files import find_files
from cw.errors import InputError
from cw.evaluation.gold import gold_files, is_treebank
from cw.experiment.bundle import BUNDLE
from cw.experiment.config import Experiment
from cw.experiment.jobs import Job, Jobs
from cw.experiment.provenance import checksums

_NEED_TREEBANK = "many_to_one", "one_to_one", "v_measure"
_NEED_GOLD = "f_beta", "f2", "purity", *_NEED_TREEBANK


class CorpusJobs:
    def __init__(self, jobs: Jobs, experiment: Experiment, name: str | None = None) -> None:
        """`name` is the corpus's among an experiment's `corpora`."""
        self.jobs, self.experiment = jobs, experiment
        self.seeds = list(dict.fromkeys(experiment.seeds))
        #: The column that tells this corpus's runs from those of the others.
        self.column = {"corpus": name} if name else {}
        self.reading, self.scoring = asdict(experiment.reading), asdict(experiment.scoring)
        #: Of every file that the jobs read, the corpus's first.
        self.checksums: dict[str, str] = {}

        self.files = find_files(experiment.corpus or [])
        if not self.files:
            raise InputError(f"the corpus is empty: no text files in {', '.join(experiment.corpus or [])}")
        self.contents = self._contents(self.files)
        gold = gold_files(experiment.gold or [])
        self.gold_contents = self._contents(gold)
        _check_rank_by(experiment, gold)

    def named_file(self, key: str, name: str) -> Path:
        """A further input, which the setting `key` names."""
        file = Path(name.replace("{corpus}", self.column.get("corpus", "{corpus}"))).expanduser()
        if not file.exists() and file.parent == Path("config") and (BUNDLE / file).exists():
            file = BUNDLE / file  # a shipped experiment's own file, when it is run outside a checkout
        if not file.exists():
            raise InputError(f"{file}: no such file (`{key}`)")
        if str(file) not in self.checksums:
            self._contents([file])
        return file

    def counted(self, share: float = 1.0) -> dict[str, Any]:
        """The inputs `tokens` and `counts`."""
        megabytes = sum(file.stat().st_size for file in self.files) / 1e6
        memory = 30 * megabytes**0.55  # by Heaps' law for the vocabulary
        files, shards = {"files": [*map(str, self.files)]}, self.experiment.shards
        chunks = []
        for shard in range(shards):
            settings = {"reading": self.reading, "shard": shard, "shards": shards}
            chunks.append(self.jobs.add("chunks", settings | files, [settings, self.contents], memory))
        tokens = self.jobs.add("tokens", {"reading": self.reading}, memory=memory, chunks=chunks)
        if self.experiment.main_language:
            tokens = self.jobs.add("main_language", {}, memory=memory + 1000, tokens=tokens)
        return {"tokens": tokens, "counts": self.jobs.add("counts", {"share": share}, memory=memory, tokens=tokens)}

    def paired(self, share: float) -> dict[str, Any]:
        """The inputs `tokens`, `counts` and `pairs`."""
        counted = self.counted(share)
        return counted | {"pairs": self.jobs.add("pairs", {}, memory=2 * counted["counts"].memory, **counted)}

    def gold(self, share: float, words: int) -> list[Job]:
        """The job that looks up the commonest `words`, or none without gold."""
        if not self.experiment.gold:
            return []
        counted = self.counted(share)
        settings = {
            "sources": self.experiment.gold,
            "table": [self.experiment.table_encoding, self.experiment.gold_columns, self.experiment.gold_delimiter],
            "scoring": self.scoring,
            "words": words,
        }
        return [self.jobs.add("gold", settings, [settings, counted["counts"].key, self.gold_contents], **counted)]

    def _contents(self, files: list[Path]) -> list[tuple[str, str]]:
        """What identifies these files wherever they are: their names and checksums."""
        self.checksums |= checksums(files, self.jobs.work / "checksums.json")
        return [(file.name, self.checksums[str(file)]) for file in files]


def _check_rank_by(experiment: Experiment, gold: list[Path]) -> None:
    measure = experiment.rank_by
    if measure in _NEED_GOLD and not experiment.gold:
        raise InputError(f"`rank_by: {measure}` needs `gold`; give it, or leave `rank_by` out")
    if measure in _NEED_TREEBANK and not any(is_treebank(file, experiment.table_encoding) for file in gold):
        raise InputError(f"`rank_by: {measure}` needs tagged text, such as CoNLL-U, as `gold`; or rank by f_beta")
    if measure == "agreement" and len(set(experiment.seeds)) < 2:
        raise InputError("`rank_by: agreement` compares seeds; give at least two `seeds`")
