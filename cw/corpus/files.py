"""From the names a user gives to the files that hold text: paths, folders, globs and known data sets."""

import glob
import logging
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from cw.errors import InputError

log = logging.getLogger(__name__)

_COMPRESSION = re.compile(r"\.(gz|bz2|xz|zst)$", re.IGNORECASE)
_NOT_TEXT = re.compile(
    r"\.(pdf|docx?|odt|rtf|epub|mobi|djvu|x?html?|css|js|xlsx?|ods|pptx?|png|jpe?g|gif|tiff?|svg|bmp|webp"
    r"|mp[34]|wav|ogg|flac|exe|dll|pyc?|bin|npy|npz|db|sql|sqlite|7z|rar|ini|lnk|dtd|xsd|xsl|rng|pfsx|typ|lng|prj)$",
    re.IGNORECASE,
)
_BESIDE_TEXT = re.compile(
    r"^(~\$|(readme|licen[cs]e|copying|contributing|vref)(\.\w+)?$)|(~|metadata\.tsv|\.(bak|log|json|csv|ya?ml))$",
    re.IGNORECASE,
)
_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tzst)$", re.IGNORECASE)
_OUR_OUTPUT = "model.npz", "work/checksums.json", "languages.tsv"
_LEIPZIG_TABLE = re.compile(r"(.*)-(words|sources|inv_so|inv_w|co_n|co_s|meta|sentences_tagged|words_pos\w*)\.txt")
_PARATEXT_BOOK = re.compile(r"\.(u?sfm|ptx)$", re.IGNORECASE)
_BINARY_STARTS = b"%PDF-", b"\x7fELF", b"PK\3\4", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0"  # the last: .doc

if TYPE_CHECKING:
    _LocalPath = Path
else:
    _LocalPath = type(Path())  # before Python 3.12, Path itself cannot be subclassed


class Found(_LocalPath):
    """A file that turned up in a folder or glob. Unlike one that the user named, it is skipped if it has no text."""


def bare_name(name: str) -> str:
    return _COMPRESSION.sub("", name)


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(bare_name(name)))


def find_files(sources: Iterable[str | os.PathLike[str]], *, tables: bool = False) -> list[Path]:
    """The files to read, each once, in the order given and by name within a folder or glob.

    In a folder, CSV files are taken for metadata unless `tables` are wanted.
    """
    files: dict[Path, Path] = {}
    for source in sources:
        for file in [source] if isinstance(source, Found) else _expand(os.fspath(source), tables):
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _expand(source: str, tables: bool) -> list[Path]:
    from cw.corpus.datasets import DATA_SETS, EXAMPLES  # slow to import, and `cw --help` imports this module

    path = Path(source).expanduser()
    if source in DATA_SETS and not path.exists():
        return DATA_SETS[source]()
    if source == "-" or (path.exists() and not path.is_dir()):
        if _is_binary(path):
            raise InputError(f"{source} is not a text file; save its content as plain text, or leave it out")
        return [path]
    matches = [path] if path.is_dir() else [Path(match) for match in glob.glob(str(path), recursive=True)]  # noqa: PTH207
    if not matches:
        raise InputError(f"{source}: no such file or folder, nor a known data set (such as {EXAMPLES})")
    found = {file for match in matches for file in (_walk(match) if match.is_dir() else [match])}
    names = sorted(file.as_posix() for file in found)
    # A pattern such as *.csv asks for such files as plainly as a name does.
    asked = {".csv"} if tables else {PurePosixPath(bare_name(source)).suffix}
    texts = [Found(name) for name in texts_among(names, asked=asked)]
    for library in [file for file in texts if file.suffix == ".so" and _is_binary(file)]:  # else it is Somali
        log.warning("Skipped %s: not corpus text.", library)
        texts.remove(library)
    return [*texts]


def _is_binary(file: Path) -> bool:
    """By its content, since a suffix may also be a language's code."""
    if is_archive(file.name) or not file.is_file():
        return False
    with file.open("rb") as stream:
        head = stream.read(1024)
    return head.startswith(_BINARY_STARTS) or (b"\0" in head and bool(_NOT_TEXT.search(file.name)))


def _walk(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if not entry.is_dir():
            yield entry
        elif entry.name.startswith(".") or entry.resolve() in (folder.resolve() / "_").parents:
            log.warning("Skipped %s: a hidden folder, or a link back up.", entry)
        elif any((entry / marker).exists() for marker in _OUR_OUTPUT):
            log.warning("Skipped %s: a model or result.", entry)
        else:
            yield from _walk(entry)


def texts_among(names: list[str], prefix: str = "", asked: Collection[str] = ()) -> list[str]:
    """Those files of a folder or archive that hold text which no other of them repeats."""
    present = {*names, *map(bare_name, names)}
    reasons = {name: _reason_to_skip(name, present, asked) for name in names}
    reasons |= dict.fromkeys(_beside_paratext_books(names, present), "part of a Paratext project, but not a book")
    reasons |= {name: "also there unpacked" for name in names if name != bare_name(name) and bare_name(name) in reasons}
    places = {str(place) for name in names for place in PurePosixPath(name).parents}
    places |= {name.removesuffix(".txt") for name in names}
    reasons |= {
        name: "also there unpacked"
        for name in names
        if is_archive(name) and _ARCHIVE.sub("", bare_name(name)) in places
    }
    for name, reason in reasons.items():
        if reason:
            log.warning("Skipped %s%s: %s.", prefix, name, reason)
    return [name for name in names if not reasons[name]]


def _beside_paratext_books(names: list[str], present: Collection[str]) -> list[str]:
    """A project's folder also has settings, style sheets, notes, word lists and, in folders below, copies."""
    with_books = {PurePosixPath(name).parent for name in names if _PARATEXT_BOOK.search(name)}
    projects = {folder for folder in with_books if str(folder / "Settings.xml") in present}
    return [
        name
        for name in names
        if not projects.isdisjoint(PurePosixPath(name).parents)
        and not (_PARATEXT_BOOK.search(name) and PurePosixPath(name).parent in projects)
    ]


def _reason_to_skip(name: str, present: Collection[str], asked: Collection[str]) -> str | None:
    path = PurePosixPath(bare_name(name))

    def beside(*siblings: str) -> bool:
        return any(str(path.with_name(sibling)) in present for sibling in siblings)

    if path.name.startswith(".") or "__MACOSX" in path.parts:
        return "a hidden file"
    if _NOT_TEXT.search(path.name) or (_BESIDE_TEXT.search(path.name) and not (path.suffix and path.suffix in asked)):
        return "not corpus text"
    if (table := _LEIPZIG_TABLE.fullmatch(path.name)) and beside(f"{table[1]}-sentences.txt"):
        return "a Leipzig table"
    if path.match("*-ud-*.txt") and beside(f"{path.stem}.conllu"):
        return "repeats the treebank"
    if path.match("ann_*.xml"):
        fallback = () if path.name == "ann_morphosyntax.xml" else ("ann_morphosyntax.xml",)
        return "an NKJP layer" if beside("text.xml", "text_structure.xml", *fallback) else None
    return None
