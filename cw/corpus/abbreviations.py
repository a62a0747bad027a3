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

_BEFORE_STOP = regex.compile(r"(?<![\p{L}\p{M}\d'’-])(?:(\p{L}[\p{L}\p{M}]{0,5}+)|(?<![.,:/])\d\d?)\.$")
_is_lower = regex.compile(r"\p{Sentence_Break=Lower}").match
_LONGEST = 5
#: The share of a word's uses that must have the full stop. A very short abbreviation may also be a word.
_MOSTLY, _NEARLY_ALWAYS = 0.6, 0.85
#: An abbreviation evidently ends sentences at most this often, compared with other words before a full stop.
_SELDOM = 0.3
#: How many evident ends its uses would have had by chance, so that their lack means something. A longer word
#: in lower case needs more.
_EXPECTED_ENDS = 4


def starts_with_capitals(survey: Survey) -> bool:
    """False for transcriptions and other text in lower case."""
    initials = Counter(stop.next_word[:1] for stop in survey.full_stops())
    lower = sum(count for letter, count in initials.items() if _is_lower(letter))
    upper = sum(count for letter, count in initials.items() if letter.isupper())
    return lower < 5 or lower < 4 * upper


def learn_abbreviations(survey: Survey, capitals: bool) -> list[str]:
    words = survey.raw_words
    dotted: Counter[str | None] = Counter()
    doubtful: Counter[str | None] = Counter()  # where the rules would end a sentence
    evident: Counter[str | None] = Counter()
    for chunk, ends_line, next_word in survey.full_stops():
        word = _short_word(chunk)
        dotted[word] += 1
        if ends_line or not (capitals and _is_lower(next_word)):
            doubtful[word] += 1
            is_no_name = next_word[:1].isupper() and 3 * words.get(next_word.lower(), 0) >= words.get(next_word, 1)
            evident[word] += ends_line or is_no_name
    usual_rate = evident.total() / max(doubtful.total(), 1)

    def is_abbreviation(word: str) -> bool:
        if word != ORDINALS and dotted[word] < (_MOSTLY if len(word) <= 3 else _NEARLY_ALWAYS) * words[word]:
            return False
        expected = usual_rate * doubtful[word]
        goes_on = dotted[word] > doubtful[word]  # in lower case, which no sentence starts with
        is_title = word[0].isupper() and len(word) <= 3
        needed = _EXPECTED_ENDS if word[0].isupper() else max(_EXPECTED_ENDS, 2 * len(word))
        is_sure = expected >= needed or (dotted[word] >= 2 and (goes_on or is_title))
        return is_sure and evident[word] <= _SELDOM * expected

    def is_initial(letter: str) -> bool:
        ends_sentences = evident[letter] >= max(usual_rate * doubtful[letter] / 2, 1)
        is_word = not dotted[letter] and words[letter] >= 10 and letter.lower() not in words  # English's I
        return not ends_sentences and not is_word

    letters = {word[0] for word in words if word[:1].isupper()}
    found = {word for word in dotted if word and is_abbreviation(word)}
    return sorted(found | set(filter(is_initial, letters)))


def _short_word(chunk: str) -> str | None:
    """The word before the full stop, if it is short enough. Korean syllables count as their letters."""
    if not (found := _BEFORE_STOP.search(chunk, pos=max(len(chunk) - 7, 0))):
        return None
    if found[1] is None:
        return ORDINALS
    word: str = found[1]
    letters = [letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)]
    return word if len(letters) <= _LONGEST else None
