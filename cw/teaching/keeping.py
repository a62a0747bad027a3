"""A model's labels.tsv. It is the user's file: edits to it count, and nothing in it is lost."""

import os
from pathlib import Path

from cw.files.outputs import replacing, set_aside
from cw.files.tables import spreadsheet_text
from cw.teaching.labels import Labels
from cw.teaching.reading import HEADER, other_remedy, read_label_table

LABELS_FILE = "labels.tsv"


def kept_labels(folder: Path) -> Labels:
    file = folder / LABELS_FILE
    with other_remedy(f"Save it as UTF-8, with the header {' '.join(HEADER)}"):
        return read_label_table(file) if file.exists() else Labels()


def keep(labels: Labels, folder: Path, earlier: Labels) -> None:
    """Write labels over the `earlier` ones that the folder has. They are on the disk when this returns."""
    if labels == earlier:
        return
    file = folder / LABELS_FILE
    with replacing(file) as draft:
        with draft.open("wb") as stream:
            stream.write(_table(labels))
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists() and file.read_bytes() != _table(earlier):  # it may hold notes, or words without a tag yet
            set_aside(file.resolve())


def _table(labels: Labels) -> bytes:
    rows: list[tuple[object, ...]] = [(word, tag, "", "") for word, tags in labels.words.items() for tag in tags]
    for number, (sentence, tags) in enumerate(labels.sentences.items(), 1):
        rows += [(*pair, number, position) for position, pair in enumerate(zip(sentence, tags, strict=True), 1)]
    columns = {heading: [row[column] for row in rows] for column, heading in enumerate(HEADER)}
    return spreadsheet_text(columns, "\t").encode()
