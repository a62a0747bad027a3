"""A model, as users hold it: what induction found, which can be saved and opened again."""

import os
from dataclasses import dataclass, fields
from pathlib import Path

from cw.files.outputs import check_own_folder, filling
from cw.model import storage
from cw.model.description import description_table
from cw.model.induced import Induced


@dataclass(frozen=True, eq=False, repr=False)
class Model(Induced):
    def __repr__(self) -> str:
        return f"<Model: {len(self.words):,} words in {self.class_count} classes>"

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a model folder. An earlier model there is replaced once the new one is whole; other files stay."""
        earlier = storage.is_model(Path(folder))
        check_own_folder(Path(folder), earlier, "a model")
        with filling(Path(folder), earlier_output=earlier) as draft:
            self.write(draft)

    def write(self, folder: Path) -> None:
        storage.write(folder, {field.name: getattr(self, field.name) for field in fields(self)})
        (folder / "classes.tsv").write_bytes(self.table.tsv().encode())
        (folder / "descriptions.tsv").write_bytes(description_table(self.describe()).encode())


def load(folder: str | os.PathLike[str]) -> Model:
    """Open a model folder. Nothing in it is run as code."""
    return Model(**storage.read(Path(folder)))
