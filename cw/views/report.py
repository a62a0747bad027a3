"""The report: one page that loads nothing, for a model or an experiment."""

import logging
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from cw.corpus.reading import Reading
from cw.corpus.spelling import unspell
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary
from cw.evaluation.reference import Reference
from cw.experiment.comparing import compare, shared_rows
from cw.experiment.config import TARGETS
from cw.experiment.ranking import GOLD_FREE, MEASURE_NAMES, configurations, default_measure
from cw.experiment.results import Results
from cw.files.outputs import write_text
from cw.files.tables import spreadsheet_csv
from cw.model.model import Model
from cw.views import cards, examples, summary_table, sweep_figures
from cw.views.palette import colour, ink
from cw.views.portrait import MOST_CLASSES, Portrait, direction
from cw.views.terminal import glimpse

Page = dict[str, Any]


def report_model(
    model: Model, name: str, file: Path, reference: Reference | None, text: Path | None, encoding: str
) -> None:
    if text:
        found = examples.from_file(text, model.reading(encoding=encoding))
    else:
        found = examples.from_corpus(model.origin.get("inputs", {}), Reading.stored(model.origin["reading"]))
    if found.trouble:
        logging.getLogger(__name__).warning("No example sentences: %s. Name a file with `text`.", found.trouble)

    portrait = Portrait.of_model(model, TARGETS, reference, found)
    scores = reference.scores(model) if reference else {}
    score_cards = cards.score_cards(scores, default_measure(scores), reference) if reference else []
    origin = f"Method {model.origin['settings']['method']}, seed {model.origin['seed']}, {model.counts.sum():,} tokens."
    _render(file, _portrayed(portrait, score_cards) | {"title": f"Word classes of {name}", "subtitle": origin})


def html_report(out: Path, summary: Path, taught: list[Path]) -> None:
    """report.html, and figures/ with each figure as SVG and the summary as CSV and LaTeX.

    The record names the `taught` model, if there is one, so that input only makes this job wait for it.
    """
    results = Results(summary, work=summary.parents[1])
    record, rows = results.record, results.summary
    page: Page = {"title": " on ".join([f"Experiment {record['experiment']['name']}", *_corpus_name(record)])}
    if "measure" not in record:
        page |= {"subtitle": f"Task: {record['experiment']['task']}."}
        shown = leading = rows
    else:
        page |= _comparison(results, out) if "corpora" in record else _sweep(results)
        columns = summary_table.ranked_columns(rows, record["axes"], record["measure"])
        shown = rows.sort_values("eligible", ascending=False, kind="stable")[columns]
        leading = shown[shown["eligible"]].drop(columns="eligible")
        page["min_coverage"] = record["experiment"]["min_coverage"]
    _render(out / "report.html", page | {"table": summary_table.page_table(shown, record["axes"])})

    if "measure" in record and "corpora" not in record:
        leading = leading.head(summary_table.LATEX_ROWS)
    write_text(out / "figures/summary.tex", summary_table.latex(leading, record["axes"]))
    write_text(out / "figures/summary.csv", spreadsheet_csv(rows.astype(object).fillna("").to_dict("list")))
    portrait: Portrait | None = page.get("portrait")
    for picture in [*(portrait.figures if portrait else []), *page.get("sweep_figures", [])]:
        (out / f"figures/{picture.name}.svg").write_bytes(picture.svg)
    if portrait and portrait.taught:
        write_text(out / "headline.txt", glimpse(portrait))


def _corpus_name(record: dict[str, Any]) -> list[str]:
    return [record["corpus"]] if "corpus" in record else []


def _sweep(results: Results) -> Page:
    record, summary = results.record, results.summary
    measure, names = record["measure"], pd.Series(configurations(summary, record["axes"]))
    figures = sweep_figures.of_sweep(summary, results.scores, names, measure, record["experiment"]["min_coverage"])
    if not record["chosen"]:
        return {"sweep_figures": figures, "subtitle": "No configuration covers enough words to be chosen."}

    run, portrait = results.find()[0], _winner(results)
    row = summary.index[summary["runs"].str.contains(run.id)][0]
    basis = f"Chosen by its {MEASURE_NAMES[measure]} against {record['gold']}, so the choice is supervised."
    if measure in GOLD_FREE:
        basis = f"Chosen without gold, by its {measure}."
    subtitle = f"Run {run.id}: {names[row]}, seed {run.parameters['seed']}. {basis}"
    score_cards = cards.score_cards(summary.loc[row].to_dict(), measure, portrait.reference)
    labels = record["experiment"]["labels"]
    return _portrayed(portrait, score_cards) | {"sweep_figures": figures, "subtitle": subtitle, "labels": labels}


def _winner(results: Results) -> Portrait:
    record, (run, clusterings) = results.record, results.find()
    reference = Reference.load(results.work / record["gold_folder"]) if record["gold"] else None
    counted = record["counted"][str(run.parameters["share"])]
    store = TokenStore(results.work / counted["tokens"], run.parameters["share"])
    found = examples.from_store(store)
    if "taught" in record or run.has_model(results.work):
        return Portrait.of_model(results.model(), run.parameters["targets"], reference, found)
    tables = clusterings.tables(step.id for step in run.levels())
    levels = {f"level {n}: {table.classes.max() + 1} clusters": table.classes for n, table in enumerate(tables, 1)}
    corpus = Vocabulary.load(results.work / counted["counts"])
    return Portrait(tables[-1], levels, corpus.words, corpus.counts, run.parameters["targets"], reference, found)


def _portrayed(portrait: Portrait, score_cards: list[cards.Card]) -> Page:
    """Once classes have names, those are the result, and the scores of the bare classes come further down."""
    extent, named = cards.extent_card(portrait), cards.taught_cards(portrait)
    top, later = ([*named, extent], score_cards) if named else ([*score_cards, extent], [])
    return {"portrait": portrait, "cards": top, "later_cards": later, "search": portrait.search_data()}


def _comparison(results: Results, out: Path) -> Page:
    record, rows = results.record, shared_rows(results.summary)
    wanted = dict.fromkeys([record["measure"], "many_to_one"])
    order = compare(rows, record["axes"], record["measure"]).columns  # so a configuration has one colour in all figures
    comparisons = {measure: compare(rows, record["axes"], measure)[order] for measure in wanted if measure in rows}
    for measure, table in comparisons.items():
        write_text(out / f"figures/corpora-{measure}.tex", summary_table.latex(table.reset_index(), ()))
    return {
        "subtitle": f"{len(record['corpora'])} corpora. Each name leads to that corpus's own report.",
        "comparisons": {MEASURE_NAMES[measure]: table for measure, table in comparisons.items()},
        "corpora": record["corpora"],
        "sweep_figures": [sweep_figures.of_corpora(table, measure) for measure, table in comparisons.items()],
    }


def _render(file: Path, page: Page) -> None:
    environment = jinja2.Environment(loader=jinja2.PackageLoader("cw.views", "assets"), autoescape=True)
    environment.filters["unspell"] = unspell
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    template = environment.get_template("report.html")
    write_text(file, template.render(page, colour=colour, ink=ink, direction=direction, most_classes=MOST_CLASSES))
