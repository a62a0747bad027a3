"""A token is 32 bits: the number of a form, below three flags."""

import numpy as np

from cw.numeric.arrays import Flags, Ints
from cw.numeric.compiled import kernel

SENTENCE_END = 1 << 31
LINE_END = 1 << 30
NO_SPACE_AFTER = 1 << 29
FORM = NO_SPACE_AFTER - 1


@kernel
def sentence_openers(tokens: Ints, wordlike: Flags) -> Flags:
    """Each sentence's first word, and any punctuation before it. `wordlike` flags the forms that are words."""
    opening = np.empty(len(tokens), np.bool_)
    waiting = True
    for at in range(len(tokens)):
        opening[at] = waiting
        waiting = (tokens[at] >= SENTENCE_END) | (waiting & ~wordlike[tokens[at] & FORM])
    return opening


def forms_and_ends(forms: list[str], tokens: Ints) -> tuple[list[str], list[int]]:
    """The form of each of a few tokens, and the place after each sentence."""
    listed = tokens.tolist()
    return [forms[token & FORM] for token in listed], [
        at for at, token in enumerate(listed, 1) if token >= SENTENCE_END
    ]
