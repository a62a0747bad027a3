"""What a token of raw text is. The rules follow Unicode's for words (UAX 29), and use its properties.

They depart from it in that a hyphen between letters stays inside the word, a full stop between letters does not, a
run of ideographs is one token, and the apostrophe depends on the language.
"""

import regex

from cw.corpus.reading import Reading
from cw.corpus.spelling import JOINERS

#: The rules of release 0.1, which its models still use.
FIRST_RULES = (
    r"(?:(?<=\p{Latin})['’])?\p{L}[\p{L}\p{M}]*(?:(?:-|(?<!\p{Latin})['’])\p{L}[\p{L}\p{M}]*)*"
    r"(?:(?<=\p{Latin})['’](?=(?i:[aeiouyhà-æè-ïò-öœ])))?|\d+(?:[.,:]\d+)*|\.+|-+|\S"
)
#: The letters that a word is elided before.
VOWEL = r"(?i:[aeiouyhà-æè-ïò-öœ])"

_LETTER = r"[\p{L}\p{Word_Break=ALetter}]"
_GOES_ON = rf"[\p{{L}}\p{{M}}\d\p{{Word_Break=ALetter}}{JOINERS}]"
_HYPHEN = r"[\p{Hyphen}\N{HEBREW PUNCTUATION MAQAF}]"
_NUMBER = r"\d+(?:[.,:\N{ARABIC DECIMAL SEPARATOR}\N{ARABIC THOUSANDS SEPARATOR}]\d+)*"
_ADDRESS = r"(?:https?://|www\.)[!#-;=?-~]*[A-Za-z\d/]|\w[\w.+-]{0,63}@\w[\w-]*(?:\.\w[\w-]*)+"
_AFTER_LATIN = r"(?<=\p{Latin}\p{M}?|\d)"
_ANY_APOSTROPHE = r"['’‘`´]"
#: What stays between two letters in every language.
_INNER = "|".join(
    [
        _HYPHEN,
        r"(?!:)\p{Word_Break=MidLetter}",  # col·legi
        r":(?=\p{Ll})",  # EU:n
        r'(?<=\p{Hebrew})"(?=\p{Hebrew})',  # typed for gershayim
        r"[‘_]",
    ]
)


def _word(inner_apostrophe: str, goes_on: str = _GOES_ON) -> str:
    letters = rf"{_LETTER}{goes_on}*+"
    leading_number = rf"{_NUMBER}(?:{inner_apostrophe})?"  # 3rd, 1990'da
    return rf"(?:{leading_number})?{letters}(?:(?:{_INNER}|{inner_apostrophe}){letters})*+"


def _word_with_apostrophes(role: str) -> str:
    if role == "letter":
        return "['’‘]?" + _word(_ANY_APOSTROPHE, goes_on=f"(?:{_GOES_ON}|['’‘])")
    geresh = r"(?<=\p{Hebrew})'"
    if role == "quote":
        return rf"{_word(_ANY_APOSTROPHE)}(?:‘|{geresh})?"  # a quote that closes would be turned the other way
    in_other_script = r"(?<!\p{Latin}\p{M}?|\d)['’]"
    in_name = r"(?<=\b\p{L}{1,2})['’](?=\p{L}{3})"  # O'Neil, o'clock
    clitic = rf"{_AFTER_LATIN}['’]"
    if role == "clitic":
        return rf"(?:{clitic})?{_word(f'{in_other_script}|{in_name}')}(?:{geresh})?"
    word = _word(f"{in_other_script}|{in_name}(?<!['’](?={VOWEL}))")
    return rf"(?:{clitic})?{word}(?:{clitic}(?={VOWEL})|{geresh})?"


def token_pattern(reading: Reading) -> str:
    if reading.token_pattern or reading.rules == 1:
        return reading.token_pattern or FIRST_RULES
    kinds = [_ADDRESS, _word_with_apostrophes(reading.apostrophe or "elision"), _NUMBER, r"\.+", "-+", r"(?=\S)\X"]
    if reading.whole_words:
        longest_first = sorted(reading.whole_words, key=len, reverse=True)
        listed = "|".join(regex.escape(word.replace("’", "'")).replace("'", "['’‘]") for word in longest_first)
        kinds.insert(0, rf"(?=\p{{L}}{{0,30}}+['’‘])(?<!\p{{L}}(?=['’‘]))(?i:{listed})(?!{_GOES_ON})")
    return "|".join(kinds)
