"""A model as an NLTK tagger."""

import os
from collections.abc import Iterable

from nltk.tag.api import TaggerI

from cw.model.model import Model, load


class Tagger(TaggerI):  # type: ignore[misc]
    """Gives a taught model's tags, and another model's classes as strings.

    Parameters
    ----------
    model : Model or path

    Examples
    --------
    >>> import cw
    >>> model = cw.induce([["the", "dog", "runs"], ["a", "cat", "sleeps"]] * 20)
    >>> Tagger(model.teach({"the": "DET", "dog": "NOUN"})).tag(["the", "dog"])
    [('the', 'DET'), ('dog', 'NOUN')]
    """

    def __init__(self, model: Model | str | os.PathLike[str]) -> None:
        self.model = model if isinstance(model, Model) else load(model)

    def tag(self, tokens: Iterable[str]) -> list[tuple[str, str]]:
        return self.tag_sents([tokens])[0]

    def tag_sents(self, sentences: Iterable[Iterable[str]]) -> list[list[tuple[str, str]]]:
        # A string stays one, so that the model refuses it.
        listed = [sentence if isinstance(sentence, str) else list(sentence) for sentence in sentences]
        if self.model.is_taught:
            tags = self.model.upos(listed)
        else:
            tags = [list(map(str, classes.tolist())) for classes in self.model.tag_sentences(listed)]
        return [list(zip(tokens, its_tags, strict=True)) for tokens, its_tags in zip(listed, tags, strict=True)]
