"""The parsers, each with the valid inputs that mutation starts from. Those in `seeds/` are named after their target."""

import io
import json
import zipfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import cw
from cw.corpus.documents import Document
from cw.corpus.formats import FORMATS, passages
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.corpus.tokens import FORM, SENTENCE_END
from cw.corpus.vocabulary import Vocabulary
from cw.corpus.wordlist import read_word_list
from cw.evaluation.gold import load_gold
from cw.evaluation.tagsets import Scoring
from cw.experiment.config import Experiment
from cw.experiment.plan import Plan
from cw.experiment.yaml_file import read_config
from cw.model.table import WordTable
from cw.teaching.reading import read_labels

SEEDS = Path(__file__).with_name("seeds")


class Target(NamedTuple):
    #: Takes an input, and a folder for files.
    read: Callable[[bytes, Path], Any]
    seeds: list[bytes]


def seeds(*names: str) -> list[bytes]:
    return [file.read_bytes() for name in names for file in sorted(SEEDS.glob(f"{name}.*"))]


def from_file(read: Callable[[Path], Any], name: str = "input") -> Callable[[bytes, Path], Any]:
    def save_and_read(data: bytes, folder: Path) -> Any:
        (folder / name).write_bytes(data)
        return read(folder / name)

    return save_and_read


def corpus_format(name: str, data: bytes, _: Path) -> None:
    list(passages(Document("input", [data], Reading(format=name))))


def corpus(file: Path) -> None:
    """The whole way from a file of any format to counts."""
    with temporary_store(file, Reading()) as store:
        tokens = store.read(0, store.size)
        assert not store.size or (tokens[-1] & SENTENCE_END and (tokens & FORM).max() < store.form_count)
        vocabulary = Vocabulary.count(store)
        assert vocabulary.counts.sum() == store.size and all(vocabulary.words)


def archive_seed() -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("texts/a.txt", "Owls hoot.")
    return data.getvalue()


def experiment(file: Path) -> None:
    """Up to the plan of its jobs, always on the same corpus."""
    own = {"corpus": [str(SEEDS / "text.txt")], "corpora": {}, "gold": None, "labels": None}
    settings = Experiment.of(read_config(file))
    Plan(settings.model_copy(update=own), file.with_name("results"))


@cache
def saved_model(folder: Path) -> dict[str, Any]:
    """The arrays of a small taught model."""
    animals, verbs = ["owl", "bat", "cat", "moth"], ["sees", "hears", "eats"]
    text = [f"The {one} {verb} a {other}." for one in animals for verb in verbs for other in animals]
    cw.induce(text * 5).teach({"owl": "NOUN", "sees": "VERB"}).save(folder / "model")
    with np.load(folder / "model/model.npz") as arrays:
        return dict(arrays)


def model(data: bytes, folder: Path) -> None:
    """Random bytes would only fail the archive's checksum. So each line of the input damages one part of a model."""
    arrays = dict(saved_model(folder))
    for line in data.split(b"\n"):
        if len(line) > 3:
            name = sorted(arrays)[line[0] % len(arrays)]
            arrays[name] = damaged(arrays[name], line[1], line[2], line[3:])
    np.savez(folder / "model/model.npz", **arrays)
    use(cw.load(folder / "model"))


def damaged(array: Any, way: int, place: int, content: bytes) -> Any:
    if way % 4 == 0:
        return array[:place]
    if way % 4 == 1:
        return array.ravel() if place % 2 else array.astype(["f8", "i1", "u8", "?"][place // 2 % 4])
    raw = bytearray(array.tobytes())
    start = len(raw) * place // 256
    raw[start : start + len(content)] = content[: len(raw) - start]
    return np.frombuffer(raw, array.dtype).reshape(array.shape)


def model_header(data: bytes, folder: Path) -> None:
    """Each line of the input is a place among the header's values, and JSON to put there."""
    arrays = saved_model(folder)
    header = json.loads(arrays["header"].tobytes())
    parts = [header, header["origin"], header["origin"]["reading"], header["origin"]["settings"]]
    places = [(part, key) for part in parts for key in part]
    for line in filter(None, data.split(b"\n")):
        part, key = places[line[0] % len(places)]
        try:
            part[key] = json.loads(line[1:])
        except (ValueError, RecursionError):
            part.pop(key, None)
    np.savez(folder / "model/model.npz", **arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)})
    use(cw.load(folder / "model"))


def use(opened: "cw.Model") -> None:
    opened.tag("The owl sees a newt.")
    opened.upos([["A", "newt"]])
    opened.cut(2).describe()
    opened.similar("owl")
    opened.paths()


def graph(suffix: str) -> Target:
    return Target(from_file(cw.read_graph, f"input.{suffix}"), [(SEEDS / f"graph.{suffix}").read_bytes()])


TARGETS = {
    **{name: Target(partial(corpus_format, name), seeds(name) or seeds("text")) for name in FORMATS},
    "corpus": Target(from_file(corpus), seeds(*FORMATS)),
    "archive": Target(from_file(corpus, "input.zip"), [archive_seed()]),
    "word_list": Target(from_file(read_word_list), seeds("table")),
    "word_table": Target(from_file(WordTable.read), seeds("table")),
    "gold": Target(from_file(lambda file: load_gold([file], Scoring())), seeds("table", "columns", "conllu")),
    "labels": Target(from_file(read_labels), seeds("table", "columns", "conllu")),
    **{f"graph_{suffix}": graph(suffix) for suffix in ("tsv", "csv", "mtx", "net", "gml", "graphml", "vec")},
    "experiment": Target(from_file(experiment), seeds("experiment")),
    "model": Target(model, [b"\1\2\3\4", b"\5\0\7\1\n\3\1\2\3"]),
    "model_header": Target(model_header, [b"\2null", b'\x10"a"\n\x11[1]', b"\x12-1\n\x13{}"]),
}
