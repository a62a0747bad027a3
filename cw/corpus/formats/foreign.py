"""Formats that are not read. They are refused by name, so that their markup never becomes words."""

import re

from cw.corpus.formats.base import NoText, Start
from cw.errors import InputError

_AS_TEXT = "Save its text as plain text"
_BY_ROOT = {
    "mediawiki": "a raw MediaWiki dump. Run WikiExtractor on it, and give the files that this writes",
    "html": f"HTML. {_AS_TEXT}",
    "osis": "an OSIS Bible. Convert it to USFM or plain text",
    "usfx": "a USFX Bible. Give the USFM files that are offered beside it",
    "XMLBIBLE": "a Zefania Bible. Convert it to USFM or plain text",
    "FoLiA": f"FoLiA XML. {_AS_TEXT} or CoNLL-U",
    "alto": f"ALTO XML. {_AS_TEXT}",
    "PcGts": f"PAGE XML. {_AS_TEXT}",
    "lift": "a LIFT dictionary, not a text",
    "cesAlign": "an alignment of sentences, not their text",
}
_BY_START = {
    r"%PDF-\d": f"a PDF. {_AS_TEXT}",
    r"\{\\rtf": f"RTF. {_AS_TEXT}",
    r"(%.*\n|\s)*+\\documentclass": f"LaTeX. {_AS_TEXT}",
    r"#!\s?/": "a script, not a text",
    r'File type = "ooTextFile': f"a Praat TextGrid. {_AS_TEXT}, or import it into ELAN",
    r"@(UTF8|Begin)\s": f"a CHAT transcript. {_AS_TEXT}, or import it into ELAN",
    r"WEBVTT|\s*\d+\s*\n\d\d:\d\d:\d\d[,.]\d+ -->": f"a file of subtitles with their times. {_AS_TEXT}",
    r"\s*(\S+[/_][A-Z][A-Z$]+\s+(\S+[/_]\S+\s+){2}){3}": "text with a tag on each word. Put each on a line of its own",
    r"\s*\(\s*\(?[A-Z][\w-]*\s+\([A-Z][\w-]*\s": f"a bracketed treebank. {_AS_TEXT} or CoNLL-U",
}
_OVERRULE = "; to read it as it is, give the `format` text"


def refuse_foreign(start: Start, name: str) -> None:
    """Raise an error unless a document that no format recognises is plain text."""
    if start.file.suffix in (".json", ".csv", ".tsv"):
        raise InputError(
            f"{name} is a table or JSON, whose keys and ids would become words. "
            "Save its text as plain text or JSON Lines, or give the `format` text or lines"
        )
    for pattern, what in _BY_START.items():
        if re.match(pattern, start.text[:2000]):
            raise NoText(f"{name} is {what}{_OVERRULE}")
    root = "html" if re.match(r"(?i)\s*<(!doctype )?html", start.text) else start.root
    if root in _BY_ROOT:
        raise NoText(f"{name} is {_BY_ROOT[root]}")
    if "<interlinear-text" in start.text and root:
        raise NoText(f"{name} is a FLEx interlinear text. {_AS_TEXT}, or import it into ELAN")
    has_markup = root is not None and ("</" in start.text or "/>" in start.text)
    if has_markup or start.file.suffix == ".xml" or start.text.lstrip().startswith("<?xml"):
        raise NoText(
            f"{name} is markup of an unknown kind{f', with the root <{root}>' if root else ''}. {_AS_TEXT} or, "
            "if its <text> elements hold it, give the `format` tei"
        )
