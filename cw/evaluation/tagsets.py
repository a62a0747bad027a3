"""From the tags of a gold source to the parts of speech that are scored."""

from collections.abc import Mapping

#: Table 1 of the paper: the shares of six parts of speech in the National Corpus of Polish.
WEIGHTS = {"verb": 0.248, "noun": 0.459, "adjective": 0.179, "adverb": 0.059, "pronoun": 0.032, "numeral": 0.022}

_FINITE = "fin praet bedzie impt imps inf pcon pant winien cond"
_COMMON = {
    "verb": f"{_FINITE} aux v",
    "noun": "subst depr propn n",
    "adjective": "adj adja adjp adjc",
    "adverb": "adv",
    "pronoun": "ppron12 ppron3 pron",
    "numeral": "num numcomp",
}

#: Each covers Morfeusz's tags and UD's. They differ in where gerunds and participles go.
MAPPINGS: dict[str, Mapping[str, list[str]]] = {
    name: {part: [part, *f"{tags} {extra.get(part, '')}".split()] for part, tags in _COMMON.items()}
    for name, extra in {"ud": {"noun": "ger", "adjective": "pact ppas"}, "nkjp": {"verb": "ger pact ppas"}}.items()
}
