"""A taught clustering in a few lines, for the end of a run."""

from cw.corpus.spelling import unspell
from cw.views.portrait import Portrait

_CLASSES = 20
_WORDS = 8
_SENTENCES = 3


def glimpse(portrait: Portrait) -> str:
    lines = ["Classes found in the raw text, and the names that the labels give them:", ""]
    for found in portrait.descriptions[:_CLASSES]:
        words = " ".join(map(unspell, found.words[:_WORDS]))
        lines.append(f"{found.id:4}  {portrait.in_labels[found.id].name:6} {words}")
    lines.append("")
    for sentence in portrait.sentences[:_SENTENCES]:
        lines.append(" ".join(f"{token.form}/{token.mark}" for token in sentence))
    return "\n".join(lines)
