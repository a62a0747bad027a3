"""Temporary folders that do not pile up when processes are killed."""

import shutil
import socket
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock


@contextmanager
def scratch(parent: Path, name: str) -> Iterator[Path]:
    """A private folder in `parent`. Those that a killed process left under the same name are cleared first.

    The owner holds a lock, which the system releases however the process ends. Not every network file
    system shows locks to other machines, so each machine clears only its own folders.
    """
    prefix = f"{name}.partial-{zlib.crc32(socket.gethostname().encode()):08x}-"
    for entry in parent.iterdir():
        if entry.name.startswith(prefix):
            _clear_if_abandoned(entry)
    # Another process may try the lock while the folder is being removed. It then finishes the removal.
    with (
        TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, "lock")),
    ):
        Path(folder, "files").mkdir()
        yield Path(folder, "files")


def _clear_if_abandoned(folder: Path) -> None:
    with suppress(OSError):  # it is locked, or another user's
        if (folder / "files").exists():  # otherwise its owner may be about to lock it
            with FileLock(folder / "lock", blocking=False):
                shutil.rmtree(folder / "files", ignore_errors=True)
            shutil.rmtree(folder)
