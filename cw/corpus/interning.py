"""Numbers for byte strings, by a hash table that makes no Python object for any of them.

Its time goes into waiting for memory. So a slot holds the first twelve bytes of its string, which is all of most
words, and the slots for a batch of strings are fetched together before any is compared.
"""

import numpy as np

from cw.corpus.strings import Strings
from cw.numeric.arrays import Bytes, Ints
from cw.numeric.compiled import kernel

NEWLINE = -1

_INLINE = 12
_BATCH_BYTES = 4096
_PADDED = 16  # this many spaces after the text let eight bytes be read at once anywhere in a string
_SPACES = np.uint64(0x2020202020202020)
#: For each length, the bits of eight bytes that belong to a string that long.
_KEPT = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)
_NUMBER, _LONG = np.uint64((1 << 31) - 1), np.uint64(1 << 31)
_NO_TEXT: Ints = np.empty(0, np.uint8)


class Interner(Strings):
    """Numbers the whitespace-separated strings of UTF-8 text from 0, as they first appear."""

    def __init__(self) -> None:
        super().__init__(_NO_TEXT, np.zeros(64, np.int64), 0)
        # A slot is a string's head (8 bytes), and its tail (4 bytes) above _LONG and its number + 1. 0 is free.
        self._slots: Ints = np.zeros((len(self._starts), 2), np.uint64)

    def intern(self, text: bytes) -> Ints:
        """The number of each string, and NEWLINE for each line feed."""
        padded = text + b" " * _PADDED
        data = np.frombuffer(padded, np.uint8)
        eights: Ints = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))  # the eight bytes from each place
        self._text = with_room(self._text, self._starts.item(self.count) + len(data))
        numbers = np.empty(len(data), np.int32)
        position = filled = 0
        while True:
            position, filled, self.count = _intern(
                data, eights, position, numbers, filled, self._slots, self._text, self._starts, self.count
            )
            if position > len(text):
                return numbers[:filled]
            self._slots = _doubled(self._slots)
            self._starts = with_room(self._starts, len(self._slots))


def with_room(array: Ints, size: int) -> Ints:
    """The array, or a longer one with the same start. Growing by halves keeps the total cost linear."""
    if size <= len(array):
        return array
    longer = np.empty(max(size, len(array) * 3 // 2), array.dtype)
    longer[: len(array)] = array
    return longer


@kernel
def _intern(
    data: Bytes,
    eights: Ints,
    position: int,
    numbers: Ints,
    filled: int,
    slots: Ints,
    text: Ints,
    starts: Ints,
    count: int,
) -> tuple[int, int, int]:
    """Go on until the data ends or the table is two thirds full. Returns the new position, `filled` and count."""
    size, mask = len(data) - _PADDED + 1, np.uint64(len(slots) - 1)
    ends = np.empty(min(_BATCH_BYTES, size) + 1, np.int64)
    keys = np.empty((len(ends), 3), np.uint64)
    scanned = position
    while scanned < size:
        found = 0
        for at in range(scanned, min(scanned + _BATCH_BYTES, size)):  # without a branch, which would be mispredicted
            byte = data[np.uint64(at)]
            ends[np.uint64(found)] = at
            found += (byte == 32) | (np.uint8(byte - 9) <= 4)
        scanned += _BATCH_BYTES

        start = position
        for string in range(found):
            head, tail = _key(eights, start, ends[string])
            keys[string, 0], keys[string, 1], keys[string, 2] = head, tail, _hash(head, tail) & mask
            start = ends[string] + 1
        fetched = np.uint64(0)
        for string in range(found):
            fetched |= slots[keys[string, 2], 1]
        keys[found, 0] = fetched  # or the compiler would drop the loop

        for string in range(found):
            length = ends[string] - position
            if length:
                head, tail, slot = keys[string, 0], keys[string, 1], keys[string, 2]
                while slots[slot, 1]:
                    if slots[slot, 0] == head and slots[slot, 1] & ~_NUMBER == tail:
                        if length <= _INLINE:
                            break
                        stored, same = starts[np.int64(slots[slot, 1] & _NUMBER) - 1], 8
                        while same < length and text[stored + same] == data[position + same]:
                            same += 1
                        if same == length and text[stored + same] == 10:
                            break
                    slot = (slot + np.uint64(1)) & mask
                if not slots[slot, 1]:
                    if 3 * count > 2 * len(slots):
                        return position, filled, count
                    stored = starts[count]
                    for offset in range(length):
                        text[stored + offset] = data[position + offset]
                    text[stored + length] = 10
                    count += 1
                    starts[count] = stored + length + 1
                    slots[slot, 0], slots[slot, 1] = head, tail | np.uint64(count)
                numbers[filled] = np.int64(slots[slot, 1] & _NUMBER) - 1
                filled += 1
            numbers[filled] = NEWLINE
            filled += data[ends[string]] == 10
            position = ends[string] + 1
    return position, filled, count


@kernel
def _key(eights: Ints, start: int, end: int) -> tuple[np.uint64, np.uint64]:
    """A string's head and tail, filled up with spaces. A long string's tail is a hash of all that follows its head."""
    length = end - start
    kept = _KEPT[min(length, 8)]
    head = eights[start] & kept | _SPACES & ~kept
    if length <= _INLINE:
        kept = _KEPT[max(length - 8, 0)]
        return head, (eights[start + 8] & kept | _SPACES & ~kept) << np.uint64(32)
    digest = eights[end - 8]
    for at in range(start + 8, end - 8, 8):
        digest = _hash(digest, eights[at])
    return head, _hash(digest, np.uint64(length)) << np.uint64(32) | _LONG


@kernel
def _hash(first: np.uint64, second: np.uint64) -> np.uint64:
    half = np.uint64(32)
    mixed = first * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> half ^ second ^ second >> half) * np.uint64(0xBF58476D1CE4E5B9)
    return mixed ^ mixed >> half


@kernel
def _doubled(slots: Ints) -> Ints:
    larger = np.zeros((2 * len(slots), 2), np.uint64)
    mask = np.uint64(len(larger) - 1)
    for old in range(len(slots)):
        head, rest = slots[old, 0], slots[old, 1]
        if rest:
            slot = _hash(head, rest & ~_NUMBER) & mask
            while larger[slot, 1]:
                slot = (slot + np.uint64(1)) & mask
            larger[slot, 0], larger[slot, 1] = head, rest
    return larger
