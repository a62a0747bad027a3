"""The one rule for outputs: cw replaces a file only if the user named it, or cw made it.

A file that the user names is written by `write_text` or `write_blocks`, unless it is an input (`check_apart`).
Files whose names cw chooses are written by `filling`, which records their checksums in their folder. So it can
tell its own files from those that the user has added or edited, and never loses one of the latter.

Either way a file appears whole or not at all, and keeps the permissions of the one that it replaces.
"""

import json
import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from errno import EACCES, EBUSY
from itertools import count
from pathlib import Path

from cw.errors import InputError
from cw.files.checksums import checksum
from cw.files.scratch import scratch

RECORD = ".cw-files.json"


def check_apart(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse to write over a file that is being read."""
    files = [file for file in inputs if file.is_file()]
    for output in outputs:
        if output.is_file() and any(map(output.samefile, files)):
            raise InputError(f"{output} is an input, and would be overwritten; choose another output")


def write_text(target: Path, text: str) -> None:
    write_blocks(target, [text])


def write_blocks(target: Path, blocks: Iterable[str]) -> None:
    if is_stream(target):
        _append(target, blocks)
    else:
        with replacing(target) as draft:
            _append(draft, blocks)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path at which to make a file, or a folder that does not exist yet. On success it becomes the target."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch(target.parent, f".{target.name[:40]}") as folder:
        yield folder / target.name
        _move_over(folder / target.name, target)


@contextmanager
def filling(folder: Path, *, earlier_output: bool = False, keep_others: bool = False) -> Iterator[Path]:
    """Yield an empty folder, whose files move into `folder` on success. That folder itself is never replaced.

    Files that cw wrote there before go, unless they were edited or `keep_others` is set. A file of the user's
    that is in the way is refused. In an `earlier_output` of the same kind it is set aside instead, so that
    running a command again always works.
    """
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with scratch(folder, ".cw") as drafts:
            yield drafts
            _move_in(drafts, folder, earlier_output, keep_others)
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def check_vacant(folder: Path, names: Iterable[str]) -> None:
    """Refuse to write these files where the user has some of the same names. Call it before long work."""
    made = _made_by_cw(folder)
    for name in names:
        if os.path.lexists(folder / name) and name not in made:
            raise InputError(f"{folder / name} is in the way, and is not as cw wrote it; move it, or write elsewhere")


def check_own_folder(folder: Path, earlier_output: bool, kind: str) -> None:
    """For outputs that have a folder to themselves: refuse one that holds something else."""
    if not folder.exists() or earlier_output:
        return
    # A fresh volume has lost+found, and a killed run leaves a hidden folder.
    if not folder.is_dir() or any(entry.name[0] != "." and entry.name != "lost+found" for entry in folder.iterdir()):
        raise InputError(f"{folder} exists and is not {kind}; choose a new or empty folder")


def _move_in(drafts: Path, folder: Path, earlier_output: bool, keep_others: bool) -> None:
    old = _made_by_cw(folder)
    new = {file.relative_to(drafts).as_posix(): checksum(file) for file in sorted(drafts.rglob("*")) if file.is_file()}
    changed = [name for name in new if not _has_checksum(folder / name, new[name])]
    if not earlier_output:
        check_vacant(folder, changed)
    for name in changed:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(folder / name) and name not in old:
            set_aside(folder / name)
    # The record goes first, so that the files of a run that is killed next still count as cw's.
    write_text(folder / RECORD, json.dumps(old | new if keep_others else new, indent=1))
    for name in sorted(changed, key=lambda name: name.endswith(".json")):  # a header follows what it describes
        _move_over(drafts / name, folder / name)
    if not keep_others:
        for name in old.keys() - new.keys():
            (folder / name).unlink()


def _made_by_cw(folder: Path) -> dict[str, str]:
    """The checksums of the files that are still as cw wrote them."""
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    inside = [name for name in record if (folder / name).resolve().is_relative_to(folder.resolve())]
    return {name: record[name] for name in inside if _has_checksum(folder / name, record[name])}


def _has_checksum(file: Path, expected: str) -> bool:
    return file.is_file() and checksum(file) == expected


def set_aside(file: Path) -> None:
    """Keep a file of the user's under another name, before it is replaced."""
    names = (file.with_name(f"{file.stem}.kept-{number}{file.suffix}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    if file.is_file() and not file.is_symlink():
        shutil.copy2(file, kept)  # a copy, so that the name is never without a file
    else:
        file.rename(kept)
    logging.getLogger(__name__).warning("%s may hold changes of yours, so it is kept as %s.", file, kept.name)


def _move_over(draft: Path, target: Path) -> None:
    if target.is_file():
        if not os.access(target, os.W_OK):
            raise PermissionError(EACCES, os.strerror(EACCES), str(target))
        shutil.copymode(target, draft)
        with suppress(PermissionError, AttributeError):  # not everyone may give files away, and Windows cannot
            os.chown(draft, target.stat().st_uid, target.stat().st_gid)
    try:
        draft.replace(target)
    except OSError as error:
        if error.errno != EBUSY:
            raise
        shutil.copyfile(draft, target)  # a file that is mounted into a container can only be written in place


def is_stream(target: Path) -> bool:
    """A pipe, a device, or an open file such as /dev/stdout, behind which the shell may have put any file."""
    names = [target, target.readlink()] if target.is_symlink() else [target]
    is_descriptor = any(name.parent.name == "fd" and name.absolute().parts[1] in ("dev", "proc") for name in names)
    return is_descriptor or (target.exists() and not target.is_file())


def _append(file: Path, blocks: Iterable[str]) -> None:
    with file.open("a", encoding="utf-8", newline="\n") as stream:
        stream.writelines(blocks)
