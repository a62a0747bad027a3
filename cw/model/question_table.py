"""The table of `cw ask`: words to label, each with the present guess and examples of its use."""

import logging
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

from cw.corpus.counted import Corpus
from cw.corpus.files import bare_name, is_archive
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.errors import InputError
from cw.files.columns import WORD, read_table
from cw.files.decoding import read_lines
from cw.files.tables import Columns
from cw.model.model import Model
from cw.teaching.reading import read_label_table
from cw.teaching.sample import EXAMPLES, Sample


def question_table(model: Model, count: int, among: Sequence[Path], reading: Reading) -> Columns:
    """`among` is texts and word lists. The texts also give examples that the model lacks."""
    lists = {file: _listed_words(file, reading) for file in among}
    allowed = [word for listed in lists.values() for word in listed or []]
    samples: list[tuple[Sample, Mapping[str, int]]] = [(model.sample, model.numbers)]
    if texts := [file for file in among if lists[file] is None]:
        with temporary_store(texts, reading) as store:
            corpus = Corpus.count(store)
            allowed += corpus.vocabulary.words
            samples.append((Sample.draw(corpus, seed=0), corpus.vocabulary.number))
    elif not len(model.sample):
        logging.getLogger(__name__).warning("This model holds no sentences. For examples, give its text as `among`.")

    def examples(word: str) -> str:
        uses = (use for sample, numbers in samples for use in sample.uses(numbers.get(word, -1), EXAMPLES))
        distinct = dict.fromkeys(f"{use.before}[{use.form}]{use.after}" for use in uses)
        return " | ".join(islice(distinct, EXAMPLES))

    asked = model.ask(count, allowed if among else None)
    words = model.spell(asked)
    return {
        "word": asked,
        "tag": [""] * len(asked),
        "guess": model.learner.usual_tags(words) if model.is_taught else [""] * len(asked),
        "count": [int(model.counts[model.numbers[word]]) if word in model.numbers else 0 for word in words],
        "examples": [examples(word) for word in words],
    }


def check_no_answers_lost(table: Path, model: Model) -> None:
    """Refuse to write over an earlier table whose answers the model has not been taught."""
    if not table.is_file() or not table.stat().st_size:
        return
    try:
        answered = model.spell(read_label_table(table).words)
    except InputError as error:
        raise InputError(f"{table} exists, and may hold answers; remove it, or choose another `output`") from error
    if any(word not in model.learner.known for word in answered):
        raise InputError(f"{table} has answers that the model lacks; teach them first, or choose another `output`")


def _listed_words(file: Path, reading: Reading) -> list[str] | None:
    """The words of a table, or of a file with one on each line. None for a text."""
    if reading.format != "auto" or not file.is_file() or is_archive(file.name):
        return None
    if Path(bare_name(file.name)).suffix.lower() in (".csv", ".tsv"):
        return [word for _, (word,) in read_table(file, [WORD], encoding=reading.encoding, round_trip=True)]
    if all(len(line.split()) <= 1 for line in read_lines(file, reading.encoding)):
        return [line.strip() for line in read_lines(file, reading.encoding)]
    return None
