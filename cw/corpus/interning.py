"""Numbers for byte strings, by a hash table that makes no Python object for any of them."""

import numpy as np

from cw.numeric.arrays import Bytes, Ints
from cw.numeric.compiled import kernel

NEWLINE = -1


class Interner:
    """Numbers the whitespace-separated strings of UTF-8 text from 0, as they first appear."""

    def __init__(self) -> None:
        self.count = 0
        self._slots: Ints = np.zeros(1 << 7, np.uint64)  # a string's hash above its number + 1; 0 is free
        self._starts: Ints = np.zeros(len(self._slots) // 2 + 1, np.int64)
        self._text: Ints = np.empty(0, np.uint8)  # the strings, each followed by a line feed

    def intern(self, text: bytes) -> Ints:
        """The number of each string, and NEWLINE for each line feed."""
        data = np.frombuffer(text + b" ", np.uint8)
        self._text = with_room(self._text, self._starts.item(self.count) + len(data))
        numbers = np.empty(len(data), np.int32)
        position = filled = 0
        while True:
            position, filled, self.count = _intern(
                data, position, numbers, filled, self._slots, self._text, self._starts, self.count
            )
            if position == len(data):
                return numbers[:filled]
            self._slots = _doubled(self._slots)
            self._starts = with_room(self._starts, len(self._slots) // 2 + 1)

    def lines(self, first: int = 0, last: int | None = None) -> bytes:
        """The strings from number `first` on and before number `last`, each followed by a line feed."""
        last = self.count if last is None else min(last, self.count)
        return self._text[self._starts.item(first) : self._starts.item(last)].tobytes()

    def lines_at(self, numbers: Ints) -> bytes:
        """These strings, each followed by a line feed."""
        starts = self._starts[numbers]
        lengths = self._starts[numbers + 1] - starts
        shifts = starts - (np.cumsum(lengths) - lengths)  # from a string's place in the result to its place here
        return bytes(self._text[np.arange(lengths.sum()) + np.repeat(shifts, lengths)])

    def longest(self, first: int = 0) -> int:
        return int(np.diff(self._starts[first : self.count + 1]).max(initial=1)) - 1


def with_room(array: Ints, size: int) -> Ints:
    """The array, or a longer one with the same start. Growing by halves keeps the total cost linear."""
    if size <= len(array):
        return array
    longer = np.empty(max(size, len(array) * 3 // 2), array.dtype)
    longer[: len(array)] = array
    return longer


@kernel
def _intern(
    data: Bytes, position: int, numbers: Ints, filled: int, slots: Ints, text: Ints, starts: Ints, count: int
) -> tuple[int, int, int]:
    """Go on until the data ends or the table is half full. The data must end with a space."""
    one, half = np.uint64(1), np.uint64(32)
    mask = np.uint64(len(slots) - 1)
    at = np.uint64(position)
    while at < np.uint64(len(data)) and 2 * count < len(slots):
        start, digest = at, np.uint64(0)
        while data[at] > 32 or not (data[at] == 32 or 9 <= data[at] <= 13):
            digest = (digest + data[at] + one) * np.uint64(0x9E3779B97F4A7C15)
            at += one
        length = at - start
        if length:
            digest = (digest ^ digest >> half) * np.uint64(0xBF58476D1CE4E5B9) >> half
            slot = digest & mask
            while slots[slot]:
                if slots[slot] >> half == digest:
                    stored = np.uint64(starts[np.uint32(slots[slot]) - one])
                    same = np.uint64(0)
                    while same < length and text[stored + same] == data[start + same]:
                        same += one
                    if same == length and text[stored + same] == 10:
                        break
                slot = (slot + one) & mask
            if not slots[slot]:
                stored = np.uint64(starts[count])
                for offset in range(length):
                    text[stored + offset] = data[start + offset]
                text[stored + length] = 10
                count += 1
                starts[count] = stored + length + one
                slots[slot] = digest << half | np.uint64(count)
            numbers[filled] = np.uint32(slots[slot]) - one
            filled += 1
        if data[at] == 10:
            numbers[filled] = NEWLINE
            filled += 1
        at += one
    return np.int64(at), filled, count  # type: ignore[return-value]


@kernel
def _doubled(slots: Ints) -> Ints:
    larger = np.zeros(2 * len(slots), np.uint64)
    mask = np.uint64(len(larger) - 1)
    for entry in slots:
        if entry:
            slot = entry >> np.uint64(32) & mask
            while larger[slot]:
                slot = (slot + np.uint64(1)) & mask
            larger[slot] = entry
    return larger
