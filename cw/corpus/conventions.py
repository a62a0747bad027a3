"""What differs between languages in how text is split, learnt from a sample of the corpus."""

from dataclasses import replace
from typing import Any

import regex

from cw.corpus.abbreviations import learn_abbreviations, starts_with_capitals
from cw.corpus.apostrophes import learn_apostrophe, learn_whole_words
from cw.corpus.reading import Reading
from cw.corpus.splitting import IDEOGRAPHIC, SOUTH_EAST_ASIAN
from cw.corpus.survey import Survey
from cw.errors import InputError

#: For each kind of script, a mean length that its words stay far below and its unspaced clauses far above.
_WORD_LENGTHS = {regex.compile(rf"[{IDEOGRAPHIC}]+"): 5, regex.compile(rf"[{SOUTH_EAST_ASIAN}]+"): 12}
_UNSPACED = regex.compile(rf"[{IDEOGRAPHIC}{SOUTH_EAST_ASIAN}]")
_ENOUGH_LETTERS = 20


def learn_conventions(survey: Survey, reading: Reading) -> Reading:
    """The settings, with what they leave open filled in."""
    if reading.rules == 1:
        return reading
    apostrophe = reading.apostrophe or learn_apostrophe(survey)
    learnt: dict[str, Any] = {
        "apostrophe": apostrophe,
        "whole_words": learn_whole_words(survey, apostrophe),
        "capitals": (capitals := starts_with_capitals(survey)),
        "abbreviations": learn_abbreviations(survey, capitals),
        "dotless_i": _has_dotless_i(survey),
    }
    return replace(reading, **{name: value for name, value in learnt.items() if getattr(reading, name) is None})


def _has_dotless_i(survey: Survey) -> bool:
    """Turkish has half as many ı as i. Elsewhere ı stands only in a few names."""
    chunks = survey.raw if len(survey.raw) > len(survey.marked) else survey.marked
    dotless = sum(count for chunk, count in chunks.items() if "ı" in chunk)
    return dotless > 0 and dotless > sum(count for chunk, count in chunks.items() if "i" in chunk) / 10


def check_survey_spacing(survey: Survey, reading: Reading) -> None:
    if _UNSPACED.search(survey.characters):
        marked_letters = sum(len(token) * count for token, count in survey.marked.items())
        check_spacing("".join(f"{chunk} " * count for chunk, count in survey.raw.items()), reading, marked_letters)


def check_spacing(text: str, reading: Reading, other_letters: int = 0) -> None:
    """Refuse text that is mostly clauses without spaces, as Chinese, Japanese and Thai are written."""
    if reading.rules == 1 or reading.token_pattern or text.isascii() or not _UNSPACED.search(text):
        return
    for script, word_length in _WORD_LENGTHS.items():
        runs = script.findall(text)
        letters = sum(map(len, runs))
        all_letters = sum(map(str.isalpha, text)) + other_letters
        if letters > max(word_length * len(runs), all_letters / 3, _ENOUGH_LETTERS):
            raise InputError(
                f"the text has no spaces between its words, as in {max(runs, key=len)[:20]}, so whole clauses would "
                "count as words. Put in spaces with a word segmenter (such as jieba, fugashi, PyThaiNLP or ICU's), "
                r"or make each character a token with the `token_pattern` \X"
            )
