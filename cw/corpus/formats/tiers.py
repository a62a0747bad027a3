"""Choosing the text among parallel layers: ELAN's tiers, Toolbox's markers and the languages of TMX."""

import logging
from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase

from cw.corpus.documents import Document
from cw.corpus.formats.base import NoText
from cw.errors import InputError

#: What transcriptions are usually called, likeliest first. The patterns are for ELAN files from FLEx and SayMore.
_TRANSCRIPTION = "tx", "orth", "transcription", "*transcription-txt-*", "*phrase-txt-*", "txt", "text", "t", "utterance"


def choose_tiers(
    names: Mapping[str, Sequence[str]], document: Document, called: str, likely: Collection[str] = ()
) -> list[str]:
    """The tiers that the setting names or, without it, those that hold the transcription.

    `names` has all that each tier with text answers to. `likely` are taken if no name tells.
    """

    def matching(pattern: str) -> list[str]:
        pattern = pattern.strip().lower()
        return [
            tier
            for tier, aliases in names.items()
            if any(alias.lower() == pattern or fnmatchcase(alias.lower(), pattern) for alias in aliases)
        ]

    listed = ", ".join(list(names)[:30])
    if not names:
        raise NoText(f"{document.name} has no text")
    if (wanted := document.reading.tier) is not None:
        if chosen := [tier for pattern in wanted.split(",") for tier in matching(pattern)]:
            return list(dict.fromkeys(chosen))
        raise NoText(f"{document.name} has no text under the `tier` {wanted!r}; its {called} are {listed}")
    if not (chosen := next(filter(None, map(matching, _TRANSCRIPTION)), list(likely))):
        raise InputError(f"{document.name} has the {called} {listed}; name the one to read with `tier`")
    if len(chosen) < len(names):
        logging.getLogger(__name__).info("Reading %s of %s; `tier` chooses another.", ", ".join(chosen), document.name)
    return chosen
