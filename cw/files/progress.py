"""Progress bars for long work. They show only on a terminal, and only after a second."""

from collections.abc import Iterable
from typing import TypeVar, cast

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str, total: int | None = None, unit: str = "it") -> Iterable[Item]:
    bar = tqdm(items, desc=label, total=total, unit=unit, disable=None, delay=1, leave=False)
    return cast(Iterable[Item], bar)
