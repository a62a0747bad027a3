"""The corpora on which quality is measured, each with its treebanks. docs/method.md says where they come from."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import data
from cw.corpus.files import find_files
from cw.corpus.formats import conllu
from cw.files.decoding import read_lines

WORLD = "swa", "sna", "zul", "id", "he", "fi", "tr", "eu", "ko", "ur", "hau", "wo", "bam", "yor", "th", "zh"
EUROPE = "pl", "sl", "en", "de", "fr"
#: The languages are dealt into this many folds. A language is scored with weights fitted on the other folds.
FOLDS = 4


class Study(NamedTuple):
    language: str
    #: `world`; or for a European language `novels` or `treebanks`, which is without its novels.
    group: str

    @property
    def fold(self) -> int:
        return (WORLD + EUROPE).index(self.language) % FOLDS

    @property
    def folder(self) -> Path:
        return data(f"{'world' if self.group == 'world' else 'ud'}/{self.language}")

    def gold(self, part: str) -> list[Path]:
        """The `dev` or `test` files."""
        return sorted(self.folder.glob(f"*-{part}.conllu*"))

    def text(self) -> list[Path]:
        """What induction reads: any raw text, and the words of all treebank files."""
        novels = "eltec-pol" if self.language == "pl" else f"novels/{self.language}.txt.xz"
        return find_files([data(novels), self.folder] if self.group == "novels" else [self.folder])


STUDIES = [Study(language, "world") for language in WORLD] + [
    Study(language, group) for group in ("treebanks", "novels") for language in EUROPE
]


def world_sentences(folder: Path) -> list[str]:
    """The sentences of a language's treebanks as they were written or, if that is not recorded, as their tokens."""
    lines = [line for file in sorted(folder.glob("*.conllu*")) for line in read_lines(file)]
    written = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    return written or [" ".join(form for form, _ in tokens) for tokens in conllu.sentences(lines, "", "FORM", "UPOS")]
