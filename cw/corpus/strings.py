"""Many byte strings in one array, without a Python object for each."""

import numpy as np

from cw.numeric.arrays import Ints
from cw.numeric.compiled import kernel

#: Strings that start with this many equal bytes keep their order when they are sorted.
SORTED_BYTES = 64


class Strings:
    def __init__(self, text: Ints, starts: Ints, count: int) -> None:
        #: The strings, each followed by a line feed, and where each starts. Both may have room to spare.
        self._text, self._starts = text, starts
        self.count = count

    @staticmethod
    def of_lines(lines: bytes) -> "Strings":
        text = np.frombuffer(bytearray(lines), np.uint8)
        starts = np.append(0, np.flatnonzero(text == ord("\n")) + 1)
        return Strings(text, starts, len(starts) - 1)

    def frozen(self) -> "Strings":
        """These strings alone, without what a subclass keeps beside them."""
        return Strings(self._text, self._starts, self.count)

    def lines(self, first: int = 0, last: int | None = None) -> bytes:
        """The strings from number `first` on and before number `last`, each followed by a line feed."""
        last = self.count if last is None else min(last, self.count)
        return self._text[self._starts.item(first) : self._starts.item(last)].tobytes()

    def decoded(self, first: int = 0) -> list[str]:
        return self.lines(first).decode().split("\n")[:-1]

    def picked(self, numbers: Ints) -> "Strings":
        starts = np.append(0, np.cumsum(self._starts[numbers + 1] - self._starts[numbers]))
        return Strings(_gathered(self._text, self._starts[numbers], starts), starts, len(numbers))

    def longest(self, first: int = 0) -> int:
        return int(np.diff(self._starts[first : self.count + 1]).max(initial=1)) - 1

    def order(self) -> Ints:
        """The strings' numbers, sorted by their bytes. For UTF-8 that is by code point."""
        if self.count < 2:
            return np.arange(self.count)
        order, groups = np.arange(self.count), np.zeros(self.count, np.int64)
        tied = np.arange(self.count)  # the places in `order` that earlier bytes have not settled
        for offset in range(0, SORTED_BYTES, 4):
            keys = groups << 32 | _four_bytes(self._text, self._starts, order[tied], offset)
            by_key = np.argsort(keys)
            order[tied], keys = order[tied][by_key], keys[by_key]
            same = keys[1:] == keys[:-1]
            still = np.append(same, False) | np.append(False, same)
            if not still.any():
                return order
            tied, groups = tied[still], np.cumsum(np.append(0, ~same))[still]
        order[tied] = order[tied][np.lexsort((order[tied], groups))]
        return order


@kernel
def _gathered(text: Ints, sources: Ints, starts: Ints) -> Ints:
    gathered = np.empty(starts[-1], np.uint8)
    for string in range(len(sources)):
        for offset in range(starts[string + 1] - starts[string]):
            gathered[starts[string] + offset] = text[sources[string] + offset]
    return gathered


@kernel
def _four_bytes(text: Ints, starts: Ints, strings: Ints, offset: int) -> Ints:
    """Each string's bytes from `offset` on as one number, with zeros past its end."""
    keys = np.zeros(len(strings), np.int64)
    for at, string in enumerate(strings):
        for place in range(starts[string] + offset, starts[string] + offset + 4):
            keys[at] = keys[at] << 8 | (text[place] if place < starts[string + 1] - 1 else 0)
    return keys
