"""Outputs that appear whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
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


def check_replaceable(folder: Path, is_ours: Callable[[Path], bool], kind: str) -> None:
    """Refuse to replace anything but an empty folder or an earlier output of the same kind."""
    if folder.exists() and not is_ours(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists and is not {kind}; choose a new or empty folder")
