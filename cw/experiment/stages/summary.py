"""The files at the top of a results folder."""

import json
import shutil
from pathlib import Path
from typing import Any

import pandas as pd

from cw.experiment.ranking import choose, headline, summarise, with_merit
from cw.experiment.results import Clusterings, within_work
from cw.files.outputs import write_text
from cw.files.tables import WORD_TABLE_HEADER

_LEADING = ["method", "level", "seed"]


def summary(
    out: Path, scores: list[Path], clusterings: list[Path], gold: list[Path], record: dict[str, Any], results: str
) -> None:
    rows = {row["run"]: row for folder in scores for row in json.loads((folder / "scores.json").read_bytes())}
    parameters = pd.DataFrame([row["parameters"] for row in rows.values()], dtype=object)
    measures = with_merit(pd.DataFrame([row["measures"] for row in rows.values()]))
    names = _LEADING + [name for name in parameters if name not in _LEADING]
    table = pd.concat([pd.DataFrame({"run": list(rows)}), parameters[names], measures], axis=1)

    experiment, axes = record["experiment"], [name for name in names if name != "seed"]
    ranked, measure = summarise(table, axes, experiment["rank_by"], experiment["min_coverage"])
    chosen = choose(table, ranked, measure, experiment["min_coverage"])
    classes = f"{WORD_TABLE_HEADER}\n"
    for found in map(Clusterings, clusterings):
        if chosen in found.runs:
            classes = found.tables([chosen])[0].tsv()
    record = record | {
        "gold": json.loads((gold[0] / "gold.json").read_bytes())["name"] if gold else None,
        "gold_folder": within_work(gold[0]) if gold else None,
        "measure": measure,
        "axes": axes,
        "chosen": chosen,
        "clusterings": [*map(within_work, clusterings)],
    }
    write_text(Path(results, "classes.tsv"), classes)
    _publish(out, Path(results), record, table, ranked, headline(ranked, axes, measure, chosen, results))


def application(out: Path, scores: list[Path], record: dict[str, Any], results: str) -> None:
    """For the tasks `languages` and `senses`, whose rows are averaged and not ranked."""
    table = pd.DataFrame([row for folder in scores for row in json.loads((folder / "scores.json").read_bytes())])
    axes = list(table.columns[: table.columns.get_loc("seed")])
    means = table.drop(columns="seed").groupby(axes, sort=False).mean().reset_index()
    message = f"{means.round(3).head(40).to_string(index=False)}\n\nResults are in {results}/."
    _publish(out, Path(results), record | {"axes": axes, "clusterings": []}, table, means, message)


def _publish(
    out: Path, results: Path, record: dict[str, Any], scores: pd.DataFrame, ranked: pd.DataFrame, message: str
) -> None:
    # The job's own folder tells Snakemake which plan these files belong to, so earlier ones must go.
    for earlier in (results / "work/summary").glob("[!.]*"):
        shutil.rmtree(earlier)
    for name, frame in {"scores": scores, "summary": ranked}.items():
        text = frame.to_csv(sep="\t", index=False, float_format="%.6f", lineterminator="\n")
        write_text(results / f"{name}.tsv", text)
    write_text(results / "provenance.json", json.dumps(record, indent=1, ensure_ascii=False) + "\n")
    (out / "headline.txt").write_text(message, encoding="utf-8")
