"""Learning which full stops end no sentence.

As in Punkt (Kiss and Strunk 2006), an abbreviation is short and seldom stands without its full stop. But so does the
verb of a language that puts it last, and some abbreviations often do end sentences (etc.). So what follows counts too:
a sentence has evidently ended if the line does, or if the next word has a capital that it usually lacks.
"""

import unicodedata
from collections import Counter

import regex

from cw.corpus.boundaries import ORDINALS
from cw.corpus.survey import Survey

_BEFORE_STOP = regex.compile(r"(?<![\p{L}\p{M}\d'’-])(?:(\p{L}[\p{L}\p{M}]*+)|(?<![.,:/])\d\d?)\.$")
_is_lower = regex.compile(r"\p{Sentence_Break=Lower}").match
_LONGEST = 5
#: The share of a word's uses that must have the full stop.
_MOSTLY = 0.6
#: An abbreviation evidently ends sentences at most this often, compared with other words before a full stop.
_SELDOM = 0.3
#: How many evident ends its uses would have had by chance, so that their lack means something.
_EXPECTED_ENDS = 1.5


def starts_with_capitals(stops: list[tuple[str, str]]) -> bool:
    """False for transcriptions and other text in lower case."""
    lower = sum(bool(_is_lower(following)) for _, following in stops)
    upper = sum(following[:1].isupper() for _, following in stops)
    return lower < 5 or lower < 4 * upper


def learn_abbreviations(survey: Survey, stops: list[tuple[str, str]], capitals: bool) -> list[str]:
    words = survey.raw_words
    shortened = {chunk: _short_word(chunk) for chunk in {chunk for chunk, _ in stops}}
    dotted: Counter[str | None] = Counter()
    doubtful: Counter[str | None] = Counter()  # where the rules would end a sentence
    evident: Counter[str | None] = Counter()
    for chunk, following in stops:
        word, next_word = shortened[chunk], survey.bare(following)
        dotted[word] += 1
        if not (capitals and _is_lower(next_word)):
            doubtful[word] += 1
            evident[word] += not following or (next_word[:1].isupper() and next_word.lower() in words)
    usual_rate = evident.total() / max(doubtful.total(), 1)

    def is_abbreviation(word: str) -> bool:
        if word != ORDINALS and dotted[word] < _MOSTLY * words[word]:
            return False
        expected = usual_rate * doubtful[word]
        # Going on in lower case shows an abbreviation too, but not whether it may also end a sentence.
        going_on = dotted[word] - doubtful[word]
        is_title = word[0].isupper() and len(word) <= 3 and dotted[word] >= 2
        return evident[word] <= _SELDOM * expected and (expected + going_on >= _EXPECTED_ENDS or is_title)

    def is_initial(letter: str) -> bool:
        return evident[letter] < max(usual_rate * doubtful[letter] / 2, 1) and (
            dotted[letter] > 0 or words[letter] < 10 or letter.lower() in words
        )

    letters = {word[0] for word in words if word[:1].isupper()}
    found = {word for word in dotted if word and is_abbreviation(word)}
    return sorted(found | set(filter(is_initial, letters)))


def _short_word(chunk: str) -> str | None:
    """The word before the full stop, if it is short enough. Korean syllables count as their letters."""
    if len(chunk) > 30 or not (found := _BEFORE_STOP.search(chunk)):
        return None
    if found[1] is None:
        return ORDINALS
    letters = sum(not unicodedata.combining(letter) for letter in unicodedata.normalize("NFD", found[1]))
    return found[1] if letters <= _LONGEST else None
