"""Learning what a language's apostrophes are.

An *elision* (l'homme) is one of a few short beginnings before a word that also stands alone, and a *clitic* (John's)
one of a few short endings after such a word. Any other apostrophe inside a word is a letter (ng'ombe). At a word's
edge it is a *letter* too if the word seldom goes without it, and otherwise a *quote*.
"""

from collections import Counter
from collections.abc import Mapping

import regex

from cw.corpus.patterns import VOWEL
from cw.corpus.reading import Apostrophe
from cw.corpus.survey import APOSTROPHES, Survey

_TWO_PARTS = regex.compile(r"(?:.*-)?([\p{Latin}\p{M}]+)'([\p{L}\p{M}]+).*")
_WORD = regex.compile(r"'?[\p{L}\p{M}]++(?:['-][\p{L}\p{M}]++)*+'?")
_STARTS_WITH_VOWEL = regex.compile(VOWEL).match
#: French has about eight common elisions, and English six clitics.
_FEW_AFFIXES = 8
#: Of the words with an inner apostrophe, the share that elisions or clitics must explain.
_EXPLAINED = 0.55
#: The share of their hosts that must also stand alone. It is low, since a rare French noun may always follow l'.
_FREE_HOSTS = 0.2
_RARE = 0.002
_MOST_WHOLE_WORDS = 200


def _spelt(words: Mapping[str, int]) -> Counter[str]:
    """The words that have an apostrophe, in lower case and with the plain one."""
    spelt: Counter[str] = Counter()
    for word in [word for word in words if "'" in word or "’" in word or "‘" in word]:
        plain = word.lower().replace("’", "'").replace("‘", "'")
        if _WORD.fullmatch(plain):
            spelt[plain] += words[word]
    return spelt


def _count(word: str, words: Mapping[str, int]) -> int:
    return words.get(word, 0) + words.get(word.capitalize(), 0)


def _evidence(survey: Survey) -> tuple[Counter[str], bool]:
    """The raw words or, in a corpus that is nearly all tokenised, the tokens; and whether they are raw."""
    is_raw = 10 * len(survey.raw) >= len(survey.marked)
    return survey.raw_words if is_raw else survey.words(survey.marked), is_raw


def learn_apostrophe(survey: Survey) -> Apostrophe:
    words, is_raw = _evidence(survey)
    spelt = _spelt(words)
    role = _role_in_raw_text(spelt, words) if is_raw else _role_in_tokens(spelt)
    return role or ("letter" if _edges_are_letters(spelt, words) else "quote")


def _role_in_raw_text(spelt: Counter[str], words: Counter[str]) -> Apostrophe | None:
    pairs = sorted({parts.groups() for word in spelt if (parts := _TWO_PARTS.fullmatch(word.strip("'")))})
    if not spelt:
        return "elision"  # whose rule also cuts off clitics, so it suits the most text
    elided = [(left, right) for left, right in pairs if len(left) <= 3 and _STARTS_WITH_VOWEL(right)]
    if spelt.total() < _RARE * words.total() and 2 * sum(len(left) == 1 for left, _ in elided) > len(pairs):
        return "elision"  # not the language's own, but French or Italian names and quotations
    leaning = [(right, left) for left, right in pairs if len(right) <= 2]
    elisions, clitics = _explained(elided, words), _explained(leaning, words)
    if max(elisions, clitics) <= _EXPLAINED * len(pairs):
        return None
    return "elision" if elisions >= clitics else "clitic"


def _explained(cuts: list[tuple[str, str]], words: Counter[str]) -> int:
    """How many of these pairs of an affix and its host have a common affix, if enough such hosts stand alone."""
    common = dict(Counter(affix for affix, _ in cuts).most_common(_FEW_AFFIXES))
    hosts = [(affix, host) for affix, host in cuts if affix in common]
    # A small sample may have no host twice, but in no language that we know is 's a common part of words.
    free = sum(_count(host, words) > 0 or affix == "s" for affix, host in hosts)
    return len(hosts) if free > _FREE_HOSTS * len(hosts) else 0


def _role_in_tokens(spelt: Counter[str]) -> Apostrophe | None:
    """Those who tokenised the text have cut off its elisions and clitics, which are short."""
    elisions = sum(count for word, count in spelt.items() if word.endswith("'") and len(word) <= 3)
    clitics = sum(count for word, count in spelt.items() if word.startswith("'") and len(word) <= 3)
    if max(elisions, clitics) < _EXPLAINED * spelt.total():
        return None
    return "elision" if elisions >= clitics else "clitic"


def _at_edges(spelt: Counter[str], words: Counter[str]) -> tuple[Counter[str], Counter[str]]:
    """The words with an apostrophe at an edge: those that mostly have it, and those that mostly do not."""
    usual: Counter[str] = Counter()
    unusual: Counter[str] = Counter()
    for word, count in spelt.items():
        if (without := word.strip("'")) != word:
            quoted = count <= (spelt[without] or _count(without, words))
            (unusual if quoted else usual)[word] = count
    return usual, unusual


def _edges_are_letters(spelt: Counter[str], words: Counter[str]) -> bool:
    usual, unusual = _at_edges(spelt, words)
    # A quoted rare word has no other spelling either, so only repeated words count.
    repeated = Counter({word: count for word, count in usual.items() if count > 1})
    for edge in 0, -1:
        letters, quotes = (sum(n for word, n in found.items() if word[edge] == "'") for found in (repeated, unusual))
        if quotes > letters / 4 + repeated.total() / 100:  # at an edge with few of either, mistakes cost little
            return False
    return bool(repeated)


def learn_whole_words(survey: Survey, role: Apostrophe) -> list[str]:
    """Common words that the role would cut wrongly: aujourd'hui, po', 'yan."""
    if role == "letter":
        return []
    words, is_raw = _evidence(survey)
    spelt = _spelt(words)
    usual, _ = _at_edges(spelt, words)
    # Quoted speech starts with a capital, and some words seldom stand anywhere else.
    in_lower_case = {word.replace("’", "'").replace("‘", "'") for word in words if word[:1] in APOSTROPHES}
    whole = {word for word, count in usual.items() if count >= 3 and (word[0] != "'" or word in in_lower_case)}
    if not is_raw and role != "quote":
        whole = set()  # these are the elisions and clitics themselves
    if role != "quote":
        parts = {word: word.partition("'")[::2] for word in spelt if "'" in word[1:-1] and word[0] != "'"}
        hosts = Counter(part for left, right in parts.values() for part in (f"{left}'", f"'{right}"))
        for word, (left, right) in parts.items():
            is_alone = hosts[f"{left}'"] == hosts[f"'{right}"] == 1 and len(left) > 2 and len(right) > 2
            if spelt[word] >= 2 and is_alone and not _count(left, words) and not _count(right, words):
                whole.add(word)
    return sorted(sorted(whole, key=lambda word: (-spelt[word], word))[:_MOST_WHOLE_WORDS])
