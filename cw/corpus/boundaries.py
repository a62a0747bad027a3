"""From chunks to a stream of tokens, with the ends of sentences flagged. The rules are close to Unicode's (UAX 29).

In running text a sentence ends at a paragraph's end, and at final punctuation that ends a line or precedes a word that
is not in lower case. A line end alone is a wrap, and an abbreviation's full stop is not final.
"""

from collections.abc import Iterable

import numpy as np
import regex

from cw.corpus.interning import NEWLINE
from cw.corpus.reading import Reading
from cw.corpus.tokens import FORM, LINE_END, NO_SPACE_AFTER, SENTENCE_END
from cw.numeric.arrays import Ints
from cw.numeric.compiled import kernel

#: Among the abbreviations, it stands for every number below 100, as in German's `3. Mai`.
ORDINALS = "#"
LOOKBACK = 16  # the most tokens between final punctuation and the word that confirms it
_BY_RULE, _BY_LINE = range(2)  # the numbers of the chunks with these names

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


#: What `expand` carries from block to block: the place of final punctuation that awaits the next word (or a negative
#: number), whether that is sure, the line ends since the last token, and whether sentences end by rule.
State = tuple[int, bool, int, bool]
START: State = -1, False, 0, True


@kernel
def expand(chunks: Ints, starts: Ints, forms: Ints, kinds: Ints, held: Ints, state: State) -> tuple[Ints, State]:
    """Append the chunks' tokens to those `held`. Chunk i has the `forms` from `starts[i]` to the next NEWLINE."""
    stop, sure, newlines, by_rule = state
    size = len(held)
    for chunk in chunks:
        if chunk != NEWLINE:
            size += starts[chunk + 1] - starts[chunk] - 1
    tokens = np.empty(size, np.uint32)
    for at in range(len(held)):
        tokens[at] = held[at]

    at = len(held)
    for chunk in chunks:
        if chunk == NEWLINE:
            newlines += 1
            if at:
                tokens[at - 1] |= LINE_END
                if not by_rule or newlines > 1 or stop == at - 1:
                    tokens[at - 1] |= SENTENCE_END
                    stop = -1
            continue
        if chunk <= _BY_LINE:
            by_rule = chunk == _BY_RULE
        last = starts[chunk + 1] - 2
        for place in range(starts[chunk], last + 1):
            kind, partner = kinds[forms[place]] & _KIND, kinds[forms[place]] & ~_KIND
            tokens[at] = forms[place] | (NO_SPACE_AFTER if place < last else 0)
            if kind > _OTHER_WORD and partner and at:
                before = kinds[tokens[at - 1] & FORM]
                if before & ~_KIND == partner and before & _KIND <= _OTHER_WORD:
                    if partner == _ABBREVIATED:
                        kind = _PAUSE if tokens[at - 1] & NO_SPACE_AFTER else kind
                    elif kind != _SURE_STOP:
                        kind = _STOP

            if kind == _STOP or kind == _SURE_STOP:  # noqa: SIM109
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
            at += 1
            newlines = 0
    return tokens, (stop, sure, newlines, by_rule)
