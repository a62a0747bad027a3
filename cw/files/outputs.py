"""Outputs that appear whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from cw.errors import InputError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder; it takes the target's place on success."""
    if target.exists() and not (target.is_file() or target.is_dir()):
        yield target  # a device or pipe, such as /dev/stdout
        return
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch(target.parent, f".{target.name[:40]}") as folder:
        draft, previous = folder / target.name, folder / f"{target.name}.previous"
        yield draft
        if not (draft.is_dir() and target.is_dir()):
            draft.replace(target)
            return
        # No portable call swaps two folders, so the old one steps aside for an instant.
        try:
            target.rename(previous)
            draft.rename(target)
        finally:
            if not target.exists():
                previous.rename(target)


@contextmanager
def scratch(parent: Path, name: str) -> Iterator[Path]:
    """A temporary folder. Those that a killed process left under the same name are cleared first."""
    prefix = f"{name}.partial-"
    for entry in parent.iterdir():
        owner = entry.name.removeprefix(prefix).partition("-")[0]
        if entry.name.startswith(prefix) and owner.isdigit() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(entry, ignore_errors=True)
    with TemporaryDirectory(prefix=f"{prefix}{os.getpid()}-", dir=parent) as folder:
        yield Path(folder)


def write_text(target: Path, text: str) -> None:
    write_blocks(target, [text])


def write_blocks(target: Path, blocks: Iterable[str]) -> None:
    with replacing(target) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(blocks)


@contextmanager
def renewing(folder: Path, ours: Sequence[str]) -> Iterator[Path]:
    """Like `replacing`, for a folder. What it holds is kept, apart from files that match the patterns in `ours`."""
    with replacing(folder) as draft:
        draft.mkdir()
        yield draft
        for entry in folder.iterdir() if folder.exists() else ():
            if entry.is_dir() and not entry.is_symlink():
                shutil.copytree(entry, draft / entry.name, symlinks=True)
            elif not any(map(entry.match, ours)):
                shutil.copy2(entry, draft, follow_symlinks=False)


def check_apart(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse to write over a file that is being read."""
    files = [file for file in inputs if file.is_file()]
    for output in outputs:
        if output.is_file() and any(map(output.samefile, files)):
            raise InputError(f"{output} is an input, and would be overwritten; choose another output")


def check_replaceable(folder: Path, is_ours: Callable[[Path], bool], kind: str) -> None:
    """Refuse to replace anything but an empty folder or an earlier output of the same kind."""
    if Path.cwd().is_relative_to(folder.resolve()):  # the user's shell would be left in the old one
        raise InputError(f"{folder} is or holds the working folder, which cannot be replaced; name a new one in it")
    if folder.exists() and not is_ours(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists and is not {kind}; choose a new or empty folder")
