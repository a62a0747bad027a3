"""The tables of a results folder."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from cw.experiment.clusterings import Clusterings
from cw.experiment.comparing import compare, comparison_headline, shared_rows
from cw.experiment.jobs import within_work
from cw.experiment.ranking import choose, default_measure, headline, summarise, with_merit
from cw.experiment.results import Results

_LEADING = ["corpus", "method", "level", "seed"]


def summary(
    out: Path, scores: list[Path], clusterings: list[Path], gold: list[Path], record: dict[str, Any], results: str
) -> None:
    """Rank the configurations of one corpus, and choose a clustering."""
    rows = {row["run"]: row for row in _rows(scores)}
    parameters = pd.DataFrame([row["parameters"] for row in rows.values()], dtype=object)
    measures = with_merit(pd.DataFrame([row["measures"] for row in rows.values()]))
    names = [name for name in dict.fromkeys([*_LEADING, *parameters]) if name in parameters]
    table = pd.concat([pd.DataFrame({"run": list(rows)}), parameters[names], measures], axis=1)

    axes, min_coverage = [name for name in names if name != "seed"], record["experiment"]["min_coverage"]
    measure = record["experiment"]["rank_by"] or default_measure(table)
    ranked = summarise(table, axes, measure, min_coverage)
    chosen = choose(table, ranked, measure, min_coverage)
    classes = "word\tclass\tcount\n"
    for found in map(Clusterings, clusterings):
        if chosen in found.runs:
            classes = found.tables([chosen])[0].tsv()
    (out / "classes.tsv").write_bytes(classes.encode())

    record = record | {
        "gold": json.loads((gold[0] / "gold.json").read_bytes())["name"] if gold else None,
        "gold_folder": within_work(gold[0]) if gold else None,
        "measure": measure,
        "axes": axes,
        "chosen": chosen,
        "clusterings": [*map(within_work, clusterings)],
    }
    _write(out, record, table, ranked, headline(ranked, axes, measure, chosen, results))


def comparison(out: Path, summaries: list[Path], record: dict[str, Any], results: str) -> None:
    """The rows of all corpora together, and a table of corpora by configurations."""
    parts = [Results(folder) for folder in summaries]
    scores, ranked = (_joined([folder / name for folder in summaries]) for name in ("scores.tsv", "summary.tsv"))
    in_all = shared_rows(pd.concat([part.summary for part in parts], ignore_index=True))
    record = record | {
        "corpora": [part.record["corpus"] for part in parts],
        "inputs": {file: checksum for part in parts for file, checksum in part.record["inputs"].items()},
        "measure": record["experiment"]["rank_by"] or default_measure(in_all),
        "axes": parts[0].record["axes"],
        "clusterings": [name for part in parts for name in part.record["clusterings"]],
    }
    table = compare(in_all, record["axes"], record["measure"])
    _write_table(out / "comparison.tsv", table.reset_index())
    _write(out, record, scores, ranked, comparison_headline(table, record["measure"], results))


def means(out: Path, scores: list[Path], record: dict[str, Any], results: str) -> None:
    """For the tasks `languages` and `senses`, whose rows are averaged and not ranked."""
    table = pd.DataFrame(_rows(scores))
    axes = list(table.columns[: table.columns.get_loc("seed")])
    averaged = table.drop(columns="seed").groupby(axes, sort=False).mean().reset_index()
    message = f"{averaged.round(3).head(40).to_string(index=False)}\n\nResults are in {results}/."
    _write(out, record | {"axes": axes, "clusterings": []}, table, averaged, message)


def _rows(scores: list[Path]) -> list[dict[str, Any]]:
    return [row for folder in scores for row in json.loads((folder / "scores.json").read_bytes())]


def _joined(files: list[Path]) -> pd.DataFrame:
    """Cells are read as text, so that they are written again as they were."""
    return pd.concat([pd.read_csv(file, sep="\t", dtype=str, keep_default_na=False) for file in files])


def _write(out: Path, record: dict[str, Any], scores: pd.DataFrame, ranked: pd.DataFrame, message: str) -> None:
    _write_table(out / "scores.tsv", scores)
    _write_table(out / "summary.tsv", ranked)
    (out / "provenance.json").write_bytes(f"{json.dumps(record, indent=1, ensure_ascii=False)}\n".encode())
    (out / "headline.txt").write_text(message, encoding="utf-8")


def _write_table(file: Path, frame: pd.DataFrame) -> None:
    frame.to_csv(file, sep="\t", index=False, float_format="%.6f", lineterminator="\n")
