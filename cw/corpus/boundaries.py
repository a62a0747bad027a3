"""From chunks to a stream of tokens, with the ends of sentences flagged. The rules are close to Unicode's (UAX 29).

In running text a sentence ends at a paragraph's end, and at final punctuation that ends a line or precedes a word that
is not in lower case. A line end alone is a wrap, and an abbreviation's full stop is not final.
"""

from collections.abc import Iterable

import numpy as np
import regex

from cw.corpus.chunks import FIRST_TEXT_CHUNK
from cw.corpus.interning import NEWLINE
from cw.corpus.reading import Reading
from cw.corpus.tokens import FORM, LINE_END, NO_SPACE_AFTER, SENTENCE_END
from cw.numeric.arrays import Ints
from cw.numeric.compiled import kernel

#: Among the abbreviations, it stands for every number below 100, as in German's `3. Mai`.
ORDINALS = "#"
LOOKBACK = 16  # the most tokens between final punctuation and the word that confirms it

# A form's kind, which its first character decides.
_LOWER, _OTHER_WORD, _STOP, _SURE_STOP, _PAUSE, _MARK = range(6)
_KIND = 7
_KINDS = {
    _LOWER: r"\p{Sentence_Break=Lower}",  # which Georgian letters are not, as no sentence starts with their capitals
    _OTHER_WORD: r"[\p{L}\p{N}]",
    _STOP: r"[.!?…‼‽⁇-⁉؟]",  # these also end abbreviations and quoted speech
    _SURE_STOP: r"[\p{Sentence_Terminal}\N{TIBETAN MARK SHAD}\N{TIBETAN MARK NYIS SHAD}]",
    _PAUSE: r"\p{Terminal_Punctuation}",
}
_FIRST_KINDS = {_LOWER: r"\p{Ll}", _OTHER_WORD: r"[\p{L}\p{N}]", _STOP: r"[\p{Sentence_Terminal}…]", _PAUSE: "[,;:]"}

# Some marks change their kind after some words. Such a word and its mark have the same number above their kinds.
_ABBREVIATED = 1 << 3
_PARTNERS = {
    _ABBREVIATED: r"\.",
    2 << 3: r"[\p{Greek};]",  # its question mark
    3 << 3: r"[\p{Armenian}:]",  # typed for its full stop
    4 << 3: r"[\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Oriya}|]",  # typed for the danda
}


class Kinds(dict[str, int]):
    """The kind of each first character, found when it is first asked for."""

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._kinds, self._partners = (_KINDS, _PARTNERS) if reading.rules > 1 else (_FIRST_KINDS, {})
        self._capitals = reading.capitals is not False
        # Of e.g. only the g stands before the last full stop.
        abbreviations = {word.rstrip(".").rpartition(".")[2] for word in reading.abbreviations or ()} - {""}
        if ORDINALS in abbreviations:
            abbreviations ^= {ORDINALS, *(str(number) for number in range(100) if str(number) not in abbreviations)}
        self._abbreviations = {word: self[word[0]] & _KIND | _ABBREVIATED for word in abbreviations}

    def __missing__(self, character: str) -> int:
        kind = next((kind for kind, pattern in self._kinds.items() if regex.match(pattern, character)), _MARK)
        if kind == _LOWER and not self._capitals:
            kind = _OTHER_WORD
        partner = next((number for number, pattern in self._partners.items() if regex.match(pattern, character)), 0)
        self[character] = kind | partner
        return kind | partner

    def of(self, forms: Iterable[str]) -> bytes:
        abbreviations = self._abbreviations
        return bytes([abbreviations[form] if form in abbreviations else self[form[0]] for form in forms])


#: What `flag_ends` carries from block to block: the place of final punctuation that awaits the next word (or a negative
#: number), whether that is sure, the line ends since the last token, and whether sentences end by rule.
State = tuple[int, bool, int, bool]
START: State = -1, False, 0, True


# In the place of a token, for a line end and for the chunks BY_RULE and BY_LINE.
_NEWLINE, _BY_RULE, _BY_LINE = SENTENCE_END, SENTENCE_END + 1, SENTENCE_END + 2


@kernel
def expand(chunks: Ints, starts: Ints, forms: Ints) -> Ints:
    """The chunks' tokens. Chunk i has the `forms` from `starts[i]` to the next NEWLINE."""
    # Looking up all chunks first lets the processor wait for many at a time.
    first, lengths = np.empty(len(chunks), np.int32), np.empty(len(chunks), np.int64)
    size = 0
    for at in range(len(chunks)):
        chunk = max(chunks[at], 0)
        first[at], lengths[at] = forms[starts[chunk]], starts[chunk + 1] - starts[chunk] - 1
        size += max(lengths[at], 1)
    tokens = np.empty(size, np.uint32)
    size = 0
    for at in range(len(chunks)):
        if chunks[at] < FIRST_TEXT_CHUNK:
            tokens[size] = _NEWLINE + chunks[at] - NEWLINE
            size += 1
        elif lengths[at]:
            tokens[size] = first[at]
            for place in range(1, lengths[at]):
                tokens[size + place - 1] |= NO_SPACE_AFTER
                tokens[size + place] = forms[starts[chunks[at]] + place]
            size += lengths[at]
    return tokens[:size]


@kernel
def flag_ends(expanded: Ints, kinds: Ints, held: Ints, state: State) -> tuple[Ints, State]:
    """Append what `expand` gave to the tokens `held` from the last block, and flag the ends of lines and sentences."""
    stop, sure, newlines, by_rule = state
    tokens = np.empty(len(held) + len(expanded), np.uint32)
    for at in range(len(held)):
        tokens[at] = held[at]

    at = len(held)
    for token in expanded:
        if token == _NEWLINE:
            newlines += 1
            if at:
                tokens[at - 1] |= LINE_END
                if not by_rule or newlines > 1 or stop == at - 1:
                    tokens[at - 1] |= SENTENCE_END
                    stop = -1
            continue
        if token >= _BY_RULE:
            by_rule = token == _BY_RULE
            continue

        kind = kinds[token & FORM] & _KIND
        if kind > _OTHER_WORD and at:
            kind = _kind_after(kinds[token & FORM], kinds[tokens[at - 1] & FORM], tokens[at - 1] & NO_SPACE_AFTER != 0)
        if _STOP <= kind <= _SURE_STOP:
            if by_rule:
                stop, sure = at, kind == _SURE_STOP
        elif stop >= 0:
            attached = tokens[stop] & NO_SPACE_AFTER
            if kind == _MARK and attached:  # a closing quote or bracket
                stop = at
            elif kind != _MARK:
                confirmed = (sure and kind != _PAUSE) or (kind == _OTHER_WORD and not attached)
                if confirmed and at - stop <= LOOKBACK:
                    tokens[stop] |= SENTENCE_END
                stop = -1
        tokens[at] = token
        at += 1
        newlines = 0
    return tokens[:at], (stop, sure, newlines, by_rule)


@kernel
def _kind_after(mark: int, word: int, attached: bool) -> int:
    """A mark's kind, given the kind and partner's number of both the mark and the form before it."""
    kind, partner = mark & _KIND, mark & ~_KIND
    if not partner or word & ~_KIND != partner or word & _KIND > _OTHER_WORD or kind == _SURE_STOP:
        return kind
    if partner == _ABBREVIATED:
        return _PAUSE if attached else kind
    return _STOP
