"""The report: one page that loads nothing, for an experiment or a model."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np
import pandas as pd

from cw.corpus.documents import documents
from cw.corpus.formats import passages
from cw.corpus.reading import Reading
from cw.corpus.sentences import sentence_starts
from cw.corpus.shards import store_of
from cw.corpus.spelling import spell, unspell
from cw.corpus.tokens import FORM
from cw.errors import InputError
from cw.evaluation.gold import load_gold
from cw.evaluation.measures import extent, f_scores, overlap
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.experiment.config import TARGETS, Experiment
from cw.experiment.ranking import configurations
from cw.experiment.results import Results
from cw.files.checksums import checksum
from cw.files.outputs import write_text
from cw.files.tables import spreadsheet_csv
from cw.model.description import describe
from cw.model.model import Model
from cw.model.table import WordTable
from cw.numeric.arrays import Ints
from cw.views import class_figures
from cw.views.palette import colour, ink
from cw.views.sweep_figures import sweep_figures

MOST_CLASSES = 100
MOST_WORDS = 500_000  # that can be looked up; keeps the page under 15 MB
LEAST_PRECISION = 0.4  # for a class to be named after a part of speech
_COLUMNS = "f_beta f_beta_sd purity many_to_one v_measure words clusters coverage agreement likelihood merit eligible"


class Card(NamedTuple):
    label: str
    value: str
    detail: str


class Grade(NamedTuple):
    part: str
    precision: float
    recall: float


_PAPER = Card("The paper's F, on other Polish text", "0.488", "8,597 words (86% of its targets) in 8 classes")


def report_model(model: Model, name: str, page: Path, gold: Sequence[str] = (), text: Path | None = None) -> None:
    reference = Reference.of(load_gold(gold, Scoring()), model.words[:TARGETS], Scoring()) if gold else None
    files = [text] if text else _unchanged(model.origin.get("inputs", {}))
    sentences = _examples(files, model.reading() if text else Reading(**model.origin["reading"]))
    context = _clustering(model.table, TARGETS, _cuts(model), reference, sentences, model)
    subtitle = (
        f"Method {model.origin['settings']['method']}, seed {model.origin['seed']}, {int(model.counts.sum()):,} tokens."
    )
    _render(page, title=f"Word classes of {name}", subtitle=subtitle, **context)


def html_report(out: Path, summary: Path) -> None:
    """report.html, and figures/ with each figure as SVG and the summary as CSV and LaTeX."""
    results = Results(summary, work=summary.parents[1])
    _report(out, results)


def _report(out: Path, results: Results) -> None:
    record, experiment = results.record, Experiment.of(results.record["experiment"])
    summary, scores = results.summary, results.scores
    context: dict[str, Any] = {"data": {}, "subtitle": f"Task: {experiment.task}."}
    shown = summary
    if experiment.task == "classes" and not experiment.corpora:
        axes, measure = record["axes"], record["measure"]
        context = (
            _chosen(results, experiment, summary)
            if record["chosen"]
            else {"data": {}, "subtitle": "No configuration covers enough words to be chosen."}
        )
        context["sweep_figures"] = list(sweep_figures(summary, scores, axes, measure, experiment.min_coverage))
        varying = [
            axis
            for axis in axes
            if axis == "method"
            or summary[axis].nunique() > 1
            or summary.groupby("method")[axis].nunique(dropna=False).max() > 1
        ]
        shown = summary[
            [
                name
                for name in dict.fromkeys(["method", measure, "words", "clusters", *varying, *_COLUMNS.split()])
                if name in summary
            ]
        ]
        if "function_words" in shown:
            shown = shown.assign(
                function_words=shown["function_words"].map(lambda name: Path(name).stem, na_action="ignore")
            )
    context["data"]["table"] = json.loads(shown.to_json(orient="split", index=False, double_precision=4))
    _render(out / "report.html", title=f"Experiment {experiment.name}", **context)

    draft = out / "figures"
    write_text(draft / "summary.csv", spreadsheet_csv(summary.astype(object).fillna("").to_dict("list")))
    leading = shown[shown["eligible"]].drop(columns="eligible").head(25) if "eligible" in shown else shown
    write_text(
        draft / "summary.tex",
        leading.to_latex(
            index=False, escape=True, na_rep="", float_format=lambda x: f"{x:.3f}" if x % 1 and x < 1 else f"{x:g}"
        ),
    )
    for picture in [*context.get("class_figures", []), *context.get("sweep_figures", [])]:
        (draft / f"{picture.name}.svg").write_bytes(picture.svg)


def _chosen(results: Results, experiment: Experiment, summary: pd.DataFrame) -> dict[str, Any]:
    record, (run, clusterings) = results.record, results.find()
    parameters, model = run.parameters, run.stored_model(results.work)
    if model:
        table, levels = model.table, _cuts(model)
    else:
        tables = clusterings.tables(step.id for step in run.levels())
        table = tables[-1]
        levels = {f"level {n}: {found.classes.max() + 1} clusters": found.classes for n, found in enumerate(tables, 1)}
    reference = Reference.load(results.work / record["gold_folder"]) if record["gold"] else None
    sentences = _examples(_unchanged(record["inputs"]), experiment.reading)
    context = _clustering(table, parameters["targets"], levels, reference, sentences, model)
    row = summary[summary["runs"].str.contains(run.id)].iloc[0]
    measure = record["measure"]
    spread = f"from {row[f'{measure}_min']:.3f} to {row[f'{measure}_max']:.3f}"
    context["cards"].insert(
        1, Card(f"Mean {measure.replace('f_beta', 'F')} of {row['seeds']} seeds", f"{row[measure]:.3f}", spread)
    )
    basis = (
        f"Chosen by its score against {record['gold']}, so the choice is supervised."
        if reference
        else "Chosen without gold."
    )
    name = configurations(summary, record["axes"])[row.name]
    return context | {"subtitle": f"Run {run.id}: {name}, seed {parameters['seed']}. {basis}"}


def _cuts(model: Model) -> dict[str, Ints]:
    between = [count for count in (8 * model.class_count, 3 * model.class_count) if count <= len(model.merges) // 2]
    cuts = {f"{count} classes": model.cut(count).classes for count in between}
    return (
        {f"{len(model.merges) + 1} fine classes": model.fine} | cuts | {f"{model.class_count} classes": model.classes}
    )


def _clustering(
    table: WordTable,
    targets: int,
    levels: Mapping[str, Ints],
    reference: Reference | None,
    sentences: list[list[str]],
    model: Model | None,
) -> dict[str, Any]:
    descriptions, scored = describe(table), table.classes[:targets]
    size = extent(scored, table.counts[:targets], 1)
    covered = f"{size['words']:,} words ({size['coverage']:.0%} of the targets) in {size['clusters']} classes"
    cards = [Card("Classes", str(len(descriptions)), f"for {np.count_nonzero(table.classes >= 0):,} words")]
    figures, grades = [class_figures.merging(table, levels), class_figures.sizes(levels)], {}
    if reference:
        parts = reference.parts_of(table.words[:targets])
        scores, (hits, sizes) = reference.word_scores(scored, parts), overlap(scored, parts)
        cards = [
            Card("This clustering's F", f"{scores['f_beta']:.3f}", covered),
            Card("Purity", f"{scores['purity']:.3f}", "words of their class's main part of speech"),
            _PAPER,
        ]
        for label, best in enumerate(f_scores(hits, sizes, reference.beta).argmax(axis=1)):
            if (found := hits[label, best]) and found >= LEAST_PRECISION * sizes[label]:
                grades[label] = Grade(list(reference.weights)[best], found / sizes[label], found / hits[:, best].sum())
        names = {d.id: " ".join(map(unspell, d.words[::4]))[:30] for d in descriptions}
        figures.insert(0, class_figures.parts_of_speech(hits, sizes, list(reference.weights), names))

    if model:
        tags = [labels.tolist() for labels in model.tag_sentences(sentences)]
    else:
        class_of = dict(zip(table.words, table.classes.tolist(), strict=True))
        tags = [[class_of.get(word, -1) for word in spell(sentence)] for sentence in sentences]
    searchable = WordTable(table.words[:MOST_WORDS], table.classes[:MOST_WORDS], table.counts[:MOST_WORDS])
    return {
        "cards": cards,
        "classes": [(d, grades.get(d.id)) for d in descriptions[:MOST_CLASSES]],
        "hidden_classes": max(len(descriptions) - MOST_CLASSES, 0),
        "graded": bool(reference),
        "sentences": [list(zip(*pair, strict=True)) for pair in zip(sentences, tags, strict=True)],
        "class_figures": figures,
        "data": {
            "words": "\n" + searchable.tsv().partition("\n")[2],
            "typical": {d.id: " ".join(map(unspell, d.words)) for d in descriptions},
            "symbols": {unspell(word): word for word in searchable.words if word[0] == "["},
        },
    }


def _unchanged(inputs: Mapping[str, str]) -> list[Path]:
    """The corpus's first file, unless another now has its name: that one may be private."""
    return [
        Path(name)
        for name, stored in islice(inputs.items(), 1)
        if Path(name).is_file() and checksum(Path(name)) == stored
    ]


def _examples(files: Sequence[Path], reading: Reading, count: int = 5) -> list[list[str]]:
    """Sentences of a readable length from the start of the corpus, if it is still there."""
    with suppress(InputError, OSError):
        for document in documents(files[0], reading) if files else ():
            with store_of([(document.name, islice(passages(document, reading), 1))], reading) as store:
                tokens = store.read(0, 50_000)
                found = [
                    [store.forms[i] for i in part & FORM] for part in np.split(tokens, sentence_starts(tokens)[1:-1])
                ]
            fitting = [sentence for sentence in found if 8 <= len(sentence) <= 18] or [
                sentence[:30] for sentence in found
            ]
            return fitting[:: max(len(fitting) // (count + 1), 1)][-count:]
    return []


def _render(page: Path, **context: Any) -> None:
    environment = jinja2.Environment(loader=jinja2.PackageLoader("cw.views", "assets"), autoescape=True)
    environment.filters["unspell"] = unspell
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    write_text(page, environment.get_template("report.html").render(colour=colour, ink=ink, **context))
