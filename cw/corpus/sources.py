"""What Python callers give as a corpus: the names of files, or the text itself."""

import codecs
import glob
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from cw.corpus.chunks import Texts
from cw.corpus.datasets import DATA_SETS
from cw.corpus.documents import Document
from cw.corpus.files import find_files
from cw.corpus.formats import passages
from cw.corpus.passages import Layout, batched, paragraph, token_line
from cw.corpus.reading import Reading
from cw.errors import InputError

#: Paths, globs or data sets' names, alone or in an iterable; or an iterable of texts or of token lists.
Source: TypeAlias = str | os.PathLike[str] | Iterable[os.PathLike[str]] | Iterable[str] | Iterable[Sequence[str]]

_NAME = "the text"
_PEEK = 100
_FILE_NAME = re.compile(
    r"[^\n]{0,250}\w\.(txt|xml|tei|conllu|tok|vert|vrt|jsonl|eaf|u?sfm|gz|xz|zip)|[.~]*/\w\S*", re.I
)
_LONGEST_WORD = 30


def resolve(source: Source, reading: Reading) -> tuple[list[Path], Texts | None]:
    """The files that a source names or, if it names none, its text. An iterator is used up by this."""
    if isinstance(source, str | os.PathLike):
        return find_files([source]), None
    if hasattr(source, "columns"):
        raise InputError("a data frame is not a corpus; give the column that holds the text, such as frame['text']")
    if isinstance(source, Mapping | bytes | bytearray) or not isinstance(source, Iterable):
        raise InputError(f"a corpus is paths, strings or lists of tokens, not a {type(source).__name__}")
    rest: Iterator[Any] = iter(source)
    first = list(islice(rest, _PEEK))
    items = chain(first, rest)
    if first and _are_files(first):
        # Path.glob and sets have an order that differs between machines.
        return find_files(items if isinstance(source, Sequence) else sorted(items, key=os.fspath)), None
    if first and isinstance(first[0], str):
        if reading.format == "auto" and _are_tokens(first):
            raise InputError(
                "the corpus looks like one list of tokens. Give a list of tokens for each sentence, "
                "or join them with spaces; if each really is a text, give the `format` text"
            )
        return [], _strings(_checked(items, str), reading)
    if reading.format not in ("auto", "tokenised"):
        raise InputError(f"lists of tokens cannot have the `format` {reading.format}")
    return [], [(_NAME, batched(map(_sentence, _checked(items, Iterable)), Layout.TOKENS))]


def _are_files(items: list[Any]) -> bool:
    def names_files(item: Any) -> bool:
        if not isinstance(item, str) or len(item) > 1000 or re.search(r"[\n\0]", item) or not re.search(r"\w", item):
            return False
        is_pattern = "*" in item and bool(glob.glob(item, recursive=True))  # noqa: PTH207
        return item in DATA_SETS or is_pattern or os.path.exists(item) or bool(_FILE_NAME.fullmatch(item))  # noqa: PTH110

    return any(isinstance(item, os.PathLike) for item in items) or all(map(names_files, items))


def _are_tokens(items: list[Any]) -> bool:
    tokens = sum(isinstance(item, str) and len(item) < _LONGEST_WORD and len(item.split(" ")) == 1 for item in items)
    return len(items) > 1 and tokens > 0.9 * len(items) and not any(str(item)[1:].endswith("\n") for item in items)


def _checked(items: Iterable[Any], kind: Any) -> Iterator[Any]:
    for number, item in enumerate(items):
        if (
            not isinstance(item, kind)
            or isinstance(item, bytes | Mapping)
            or (kind is not str and isinstance(item, str))
        ):
            raise InputError(
                f"item {number} of the corpus is {item!r:.40}; "
                "a corpus is either strings or lists of tokens, not a mixture, and has no missing values"
            )
        yield item


def _sentence(tokens: Iterable[str]) -> str:
    try:
        return token_line(tokens)
    except (AttributeError, TypeError) as error:
        raise InputError(f"a sentence is a list of strings, not {tokens!r:.60}") from error


def _strings(strings: Iterator[str], reading: Reading) -> Texts:
    """Without a format, each string is a paragraph or more. With one, they are the lines or parts of a document."""
    if reading.format in ("auto", "text"):
        return [(_NAME, batched(map(paragraph, strings), Layout.RUNNING))]
    first = next(strings)
    lines = (string if string.endswith("\n") else string + "\n" for string in chain([first], strings))
    is_whole_xml = (root := re.search(r"<([A-Za-z][^\s>]*)", first)) and first.rstrip().endswith(f"</{root[1]}>")
    parts: Iterable[Iterable[str]] = ([line] for line in lines) if is_whole_xml else [lines]
    return ((_NAME, passages(Document(_NAME, _as_file(part), reading))) for part in parts)


def _as_file(lines: Iterable[str]) -> Iterator[bytes]:
    """The byte-order mark overrules any `encoding`, which strings no longer have."""
    blocks = (passage.text.encode(errors="replace") for passage in batched(lines, Layout.RUNNING))
    return chain([codecs.BOM_UTF8 + next(blocks).removeprefix(codecs.BOM_UTF8)], filter(None, blocks))
