"""Language separation, as an experiment and as a filter."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from cw.applications import languages
from cw.corpus.files import bare_name
from cw.corpus.formats import lines_of
from cw.corpus.reading import Reading
from cw.corpus.store import TokenStore
from cw.errors import InputError
from cw.evaluation.applications import language_scores

log = logging.getLogger(__name__)


def main_language(out: Path, tokens: Path) -> None:
    store = TokenStore(tokens)
    store.write_part(out, languages.main_language(store))
    log.info("The main language has %.1f%% of the tokens.", 100 * TokenStore(out).size / store.size)


def separation(out: Path, files: list[str], reading: dict[str, Any], point: dict[str, Any], seeds: list[int]) -> None:
    texts = {file: [line for line in lines_of(Path(file), Reading(**reading)) if line.strip()] for file in files}
    for file, lines in texts.items():
        if len(lines) < point["sentences"]:
            raise InputError(f"{file} has only {len(lines):,} lines; lower `sentences`")
    names = [Path(bare_name(file)).stem for file in files]

    def rows(seed: int) -> Iterator[dict[str, Any]]:
        rng = np.random.default_rng(seed)
        drawn = [lines[i] for lines in texts.values() for i in rng.permutation(len(lines))[: point["sentences"]]]
        order = rng.permutation(len(drawn))
        found = languages.separate_languages([drawn[i] for i in order], method=point["method"], seed=seed)
        precision, recall = language_scores(found.languages, order // point["sentences"])
        for name, p, r in [("all", precision.mean(), recall.mean()), *zip(names, precision, recall, strict=True)]:
            yield point | {"language": name, "seed": seed, "found": len(found.words), "precision": p, "recall": r}

    (out / "scores.json").write_text(json.dumps([row for seed in seeds for row in rows(seed)]))
