"""Labels from wherever the user has them: tables, CoNLL-U, token-and-tag columns, and Python's own types."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from cw.corpus.formats import columns as token_columns
from cw.corpus.formats import conllu, tagged_format
from cw.errors import InputError
from cw.files.columns import TAG, WORD, Choice, Role, choose_columns, open_table
from cw.files.decoding import read_lines
from cw.files.header import heading
from cw.files.tables import Row, read_rows
from cw.teaching.labels import Labels, Sentence
from cw.teaching.tags import UPOS, likely_typos, standard

#: A file; words with their tags, as a mapping or a data frame; or sentences as lists of (token, tag).
LabelSource: TypeAlias = (
    Labels | str | os.PathLike[str] | Mapping[str, str | Sequence[str]] | Iterable[Sequence[tuple[str, str | None]]]
)

#: The header of a model's own table. A row with the last two is a token of a sentence.
HEADER = ["word", "tag", "sentence", "position"]
_ROLES = [WORD, TAG, *(Role(name, (name,), required=False, fits=lambda cells: False) for name in HEADER[2:])]
_BLANK = "", "_", "?"
_SETTING = re.compile("`(encoding|columns|delimiter)`")
_LIST = re.compile(r"\w[\w$]*(\s*[,;/]\s*\w[\w$]*)+")

log = logging.getLogger(__name__)


class _Entry(NamedTuple):
    #: Where it stands, for messages.
    place: str
    word: str
    #: One tag or several.
    cell: str


def read_labels(
    source: LabelSource, *, encoding: str = "utf-8", columns: Choice = None, delimiter: str | None = None
) -> Labels:
    if isinstance(source, Labels):
        return source
    if isinstance(source, str | os.PathLike):
        labels = _from_file(Path(source), encoding, columns, delimiter)
        if not labels:
            raise InputError(f"{source} has no labels; give some of its words a tag")
        return labels
    if hasattr(source, "itertuples"):
        return _from_frame(source, columns)
    if hasattr(source, "items"):
        return _from_mapping(source.items())
    labels = _of_sentences(map(_checked_sentence, source))
    _point_out_typos(labels.tags(), ((f"the token {token!r}", [tag]) for token, tag in labels.tokens()))
    return labels


def read_before_induction(source: LabelSource) -> Labels:
    """There the settings for reading are those of the corpus, and do not apply to labels."""
    with other_remedy("Teach these labels in a step of their own, which has settings for such files"):
        return read_labels(source)


@contextmanager
def other_remedy(remedy: str) -> Iterator[None]:
    """For callers that lack the settings which an error about a table recommends."""
    try:
        yield
    except InputError as error:
        if not _SETTING.search(str(error)):
            raise
        cause = re.split(r"[.;] ", str(error))[0]
        raise InputError(f"{cause}. {remedy}") from error


def read_label_table(
    path: Path, encoding: str = "utf-8", columns: Choice = None, delimiter: str | None = None
) -> Labels:
    rows = read_rows(path, encoding, delimiter, round_trip=True)
    if (first := next(rows, None)) is None:
        return Labels()
    if first.cells != HEADER or columns:
        layout, data = open_table(chain([first], rows), _ROLES, str(path), columns)
        rows = (Row(line, layout.pick(cells)) for line, cells in data)
    entries = []
    sentences: dict[float, list[tuple[float, str, str]]] = defaultdict(list)
    for line, cells in rows:
        word, tag, sentence, position = islice(chain(cells, [""] * len(HEADER)), len(HEADER))
        place = f"{path}, line {line}"
        if word and sentence and position:
            sentences[_number(sentence, place)].append((_number(position, place), word, tag))
        else:
            entries.append(_Entry(place, word, tag))
    in_order = ([(token, tag) for _, token, tag in sorted(tokens)] for tokens in sentences.values())
    return Labels(_of_words(entries).words, _of_sentences(in_order).sentences)


def _number(cell: str, place: str) -> float:
    try:
        return float(cell)
    except ValueError:
        raise InputError(f"{place}: a token's sentence and position are numbers, not {cell!r}") from None


def _from_file(path: Path, encoding: str, columns: Choice, delimiter: str | None) -> Labels:
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise InputError(f"labels are read from files, and {path} is not one")
    kind = None if columns or delimiter else tagged_format(path, encoding)
    if kind is None or (kind == "columns" and _has_table_header(path, encoding)):
        return read_label_table(path, encoding, columns, delimiter)
    if kind == "conllu":
        labels = _of_sentences(_treebank(path, encoding, "UPOS")) or _of_sentences(_treebank(path, encoding, "XPOS"))
    else:
        labels = _of_sentences(token_columns.sentences(read_lines(path, encoding), str(path)))
    lines = ((number, line.split()) for number, line in enumerate(read_lines(path, encoding), 1))
    _point_out_typos(labels.tags(), ((f"{path}, line {number}", cells[1:]) for number, cells in lines))
    return labels


def _has_table_header(path: Path, encoding: str) -> bool:
    """Empty rows and a repeated word make a table look like sentences."""
    tops = [set(map(heading, row.cells)) for row in islice(read_rows(path, encoding), 5)]
    return any("word" in top and not top.isdisjoint(TAG.headings) for top in tops)


def _treebank(path: Path, encoding: str, column: str) -> Iterator[list[Any]]:
    return conllu.sentences(read_lines(path, encoding), str(path), "FORM", column)


def _from_frame(frame: Any, columns: Choice) -> Labels:
    rows = [[_text(cell) for cell in row] for row in frame.itertuples(index=False)]
    word, tag = choose_columns([*map(str, frame.columns)], rows, [WORD, TAG], "the data frame", columns)
    assert word is not None and tag is not None
    return _of_words([_Entry(f"row {number}", row[word], row[tag]) for number, row in enumerate(rows)])


def _from_mapping(items: Iterable[tuple[Any, Any]]) -> Labels:
    entries = []
    for word, tags in items:
        several = isinstance(tags, Iterable) and not isinstance(tags, str)
        for tag in (sorted(tags) if isinstance(tags, set | frozenset) else tags) if several else [tags]:
            entries.append(_Entry(f"the word {word!r}", _text(word), _text(tag)))
    return _of_words(entries)


def _checked_sentence(sentence: Any) -> list[tuple[str, str]]:
    pairs = list(sentence) if isinstance(sentence, Iterable) else [sentence]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 and _text(pair[0]) for pair in pairs):
        raise InputError(
            f"labels are a file, a mapping of words to tags, or lists of (token, tag) pairs, not {sentence!r:.60}"
        )
    return [(_text(token), _text(tag)) for token, tag in pairs]


def _text(value: Any) -> str:
    """On one line. None and pandas' marks for a missing value are empty."""
    is_missing = not isinstance(value, str) and str(value) in ("None", "nan", "<NA>")
    return "" if is_missing else " ".join(str(value).split())


def _of_sentences(sentences: Iterable[Sequence[tuple[str, str]]]) -> Labels:
    found: dict[Sentence, tuple[str, ...]] = {}
    for pairs in sentences:
        tokens = tuple(token for token, _ in pairs)
        tags = ["" if tag in _BLANK else standard(tag) for _, tag in pairs]
        if any(tags):
            found[tokens] = tuple(new or old for new, old in zip(tags, found.get(tokens, tags), strict=True))
    return Labels(sentences=found)


def _of_words(entries: Sequence[_Entry]) -> Labels:
    """A word in several rows has the tags of them all."""
    filled = [entry for entry in entries if entry.cell not in _BLANK]
    in_use = {*UPOS, *(entry.cell.upper() for entry in filled)}
    words: dict[str, tuple[str, ...]] = {}
    places = []
    for place, word, cell in filled:
        if not word:
            raise InputError(f"{place}: the tag {cell} has no word; add one, or remove the tag")
        tags = _split(cell, in_use)
        words[word] = tuple(dict.fromkeys([*words.get(word, ()), *tags]))
        places.append((place, tags))
    labels = Labels(words)
    _point_out_typos(labels.tags(), places)
    return labels


def _split(cell: str, in_use: set[str]) -> list[str]:
    """`N, V` is two tags. `proper noun` and `NN|SG` are one, unless their parts are tags by themselves."""
    parts = re.split(r"[,;/|\s]+", cell)
    is_list = _LIST.fullmatch(cell) or all(part.upper() in in_use for part in parts)
    return [standard(tag) for tag in (parts if is_list else [cell])]


def _point_out_typos(tags: list[str], places: Iterable[tuple[str, Sequence[str]]]) -> None:
    """`places` names each line or item, with the tags that it may hold."""
    typos = likely_typos(tags)
    for place, cells in places if typos else []:
        for tag in typos.keys() & set(cells):
            meant = " or ".join(typos.pop(tag))
            log.warning("%s: is %s a typo for %s? It is taken as a tag of its own.", place, tag, meant)
