"""From the names a user gives to documents: files, folders, globs, archives and standard input."""

import glob
import logging
import os
import re
import sys
import tarfile
import zipfile
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from cw.corpus.datasets import DATA_SETS
from cw.corpus.reading import Reading
from cw.decoding import byte_blocks, naming_damage, unpacked
from cw.errors import InputError

log = logging.getLogger(__name__)

MAX_ARCHIVE_DEPTH = 3
FREE_BYTES = 256 << 20  # any file may unpack to this much

_COMPRESSION = re.compile(r"\.(gz|bz2|xz|zst)$", re.IGNORECASE)
_TAR = re.compile(r"\.(tar|tgz|tbz2?|txz|tzst)$", re.IGNORECASE)
_NOT_TEXT = re.compile(
    r"\.(pdf|docx?|odt|rtf|epub|mobi|djvu|x?html?|css|js|xlsx?|ods|pptx?|png|jpe?g|gif|tiff?|svg|bmp|webp"
    r"|mp[34]|wav|ogg|flac|exe|dll|so|pyc?|sh|bin|npy|npz|db|sql|sqlite|7z|rar|ini|lnk|dtd|xsd|xsl|rng)$",
    re.IGNORECASE,
)
_BESIDE_TEXT = re.compile(
    r"^(~\$|(readme|licen[cs]e|copying|contributing)(\.\w+)?$)|(~|\.(bak|log|json|csv|ya?ml))$", re.IGNORECASE
)
_LEIPZIG_TABLE = re.compile(r"(.*)-(words|sources|inv_so|inv_w|co_n|co_s|meta|sentences_tagged|words_pos\w*)\.txt")


class Document(NamedTuple):
    name: str
    blocks: Iterator[bytes]


def bare_name(name: str) -> str:
    return _COMPRESSION.sub("", name)


def find_files(sources: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """The files to read, each once, in the order given and by name within a folder or glob."""
    files: dict[Path, Path] = {}
    for source in map(os.fspath, sources):
        for file in _expand(source):
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _expand(source: str) -> list[Path]:
    path = Path(source).expanduser()
    if source in DATA_SETS and not path.exists():
        return DATA_SETS[source]()
    if source == "-" or (path.exists() and not path.is_dir()):
        if _NOT_TEXT.search(bare_name(source)):
            log.warning("Skipped %s: not a text format.", source)
            return []
        return [path]
    matches = [path] if path.is_dir() else [Path(match) for match in glob.glob(str(path), recursive=True)]  # noqa: PTH207
    if not matches:
        raise InputError(f"{source}: no such file or folder, nor a known data set ({', '.join(DATA_SETS)})")
    found = {file for match in matches for file in (_walk(match) if match.is_dir() else [match])}
    return [Path(name) for name in _texts(sorted(file.as_posix() for file in found))]


def _walk(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if not entry.is_dir():
            yield entry
        elif entry.name.startswith(".") or entry.resolve() in (folder.resolve() / "_").parents:
            log.warning("Skipped %s: a hidden folder, or a link back up.", entry)
        else:
            yield from _walk(entry)


def _texts(names: list[str], prefix: str = "") -> list[str]:
    """Those files of a folder or archive that hold text which no other of them repeats."""
    present = {*names, *map(bare_name, names)}
    reasons = {name: _reason_to_skip(name, present) for name in names}
    reasons |= {name: "also there unpacked" for name in names if name != bare_name(name) and bare_name(name) in reasons}
    for name, reason in reasons.items():
        if reason:
            log.warning("Skipped %s%s: %s.", prefix, name, reason)
    return [name for name in names if not reasons[name]]


def _reason_to_skip(name: str, present: Collection[str]) -> str | None:
    path = PurePosixPath(bare_name(name))

    def beside(*siblings: str) -> bool:
        return any(str(path.with_name(sibling)) in present for sibling in siblings)

    if path.name.startswith(".") or "__MACOSX" in path.parts:
        return "a hidden file"
    if _NOT_TEXT.search(path.name) or _BESIDE_TEXT.search(path.name):
        return "not corpus text"
    if (table := _LEIPZIG_TABLE.fullmatch(path.name)) and beside(f"{table[1]}-sentences.txt"):
        return "a Leipzig table"
    if path.match("*-ud-*.txt") and beside(f"{path.stem}.conllu"):
        return "repeats the treebank"
    if path.match("ann_*.xml"):
        fallback = () if path.name == "ann_morphosyntax.xml" else ("ann_morphosyntax.xml",)
        return "an NKJP layer" if beside("text.xml", "text_structure.xml", *fallback) else None
    return None


def documents(file: Path, reading: Reading) -> Iterator[Document]:
    """The file, or its members if it is an archive. Read each before asking for the next."""
    if str(file) == "-":
        yield Document("standard input", byte_blocks(sys.stdin.buffer, "standard input"))
        return
    allowance = max(FREE_BYTES, reading.max_expansion * file.stat().st_size) if file.is_file() else float("inf")

    def metered(blocks: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal allowance
        for block in blocks:
            if (allowance := allowance - len(block)) < 0:
                raise InputError(
                    f"{file} unpacks to more than {reading.max_expansion} times its size; "
                    "if that is really text, raise `max_expansion`"
                )
            yield block

    with file.open("rb") as stream:
        for name, blocks in _members(stream, str(file), 0):
            yield Document(name, metered(blocks))


def _members(stream: IO[bytes], name: str, depth: int) -> Iterator[Document]:
    if depth > MAX_ARCHIVE_DEPTH:
        raise InputError(f"{name}: archives nest more than {MAX_ARCHIVE_DEPTH} deep; unpack the outer ones")
    with naming_damage(name):
        if name.lower().endswith(".zip"):
            with zipfile.ZipFile(stream) as archive:
                files = sorted({item.filename for item in archive.infolist() if not item.is_dir()})
                for member in _texts(files, f"{name}/"):
                    try:
                        opened = archive.open(member)
                    except RuntimeError as error:  # encrypted, or compressed in a way Python lacks
                        raise InputError(f"{name}/{member} cannot be read; unpack the archive first") from error
                    yield from _members(opened, f"{name}/{member}", depth + 1)
        elif _TAR.search(bare_name(name)):
            # In the archive's own order: stepping back in a compressed stream means starting over.
            with tarfile.open(fileobj=unpacked(stream), mode="r:") as tar:
                items = {str(PurePosixPath(item.name)): item for item in tar if item.isfile()}
                for member in _texts(list(items), f"{name}/"):
                    if extracted := tar.extractfile(items[member]):
                        yield from _members(extracted, f"{name}/{member}", depth + 1)
        else:
            yield Document(name, byte_blocks(stream, name))
