"""A model as a component of a spaCy pipeline: `nlp.add_pipe("cw_tagger", config={"model": "path/to/model"})`."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from pathlib import Path

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Token

from cw.model.model import Model, load
from cw.teaching.tags import UPOS

Token.set_extension("word_class", default=None, force=True)


@Language.factory("cw_tagger", assigns=["token.tag", "token.pos", "token._.word_class"])
class Tagger:
    """Sets `token._.word_class` and, if the model is taught, `token.tag_` and `token.pos_` where they are empty.

    Examples
    --------
    >>> import cw, spacy, tempfile
    >>> model = cw.induce([["the", "dog", "runs"], ["a", "cat", "sleeps"]] * 20)
    >>> nlp = spacy.blank("xx")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     model.teach({"the": "DET", "dog": "NOUN"}).save(folder)
    ...     tagger = nlp.add_pipe("cw_tagger", config={"model": folder})
    ...     [token.pos_ for token in nlp("the dog")]
    ['DET', 'NOUN']
    """

    def __init__(self, nlp: Language, name: str, model: str) -> None:
        self.folder = Path(model).absolute()
        self._sentencizer = Sentencizer()

    @cached_property
    def _model(self) -> Model:
        """Opened on first use, since a saved pipeline brings its own copy after naming the original.

        It is not called `model`, which spaCy reads while it builds a pipeline, in search of neural networks.
        """
        return load(self.folder)

    def __call__(self, doc: Doc) -> Doc:
        sentences = self._sentences(doc)
        forms = [[token.text for token in sentence] for sentence in sentences]
        tokens = list(chain.from_iterable(sentences))
        classes = chain.from_iterable(found.tolist() for found in self._model.tag_sentences(forms))
        for token, word_class in zip(tokens, classes, strict=True):
            token._.word_class = word_class
        if self._model.is_taught:
            for token, tag in zip(tokens, chain.from_iterable(self._model.upos(forms)), strict=True):
                if not token.tag:
                    token.tag_ = tag
                if not token.pos and tag in UPOS:
                    token.pos_ = tag
        return doc

    def _sentences(self, doc: Doc) -> list[list[Token]]:
        """Without white space. If the pipeline has marked no sentences, final punctuation ends them."""
        if doc.has_annotation("SENT_START"):
            starts = [token.is_sent_start for token in doc]
        else:
            starts = self._sentencizer.predict([doc])[0]
        sentences: list[list[Token]] = [[]]
        for token, is_start in zip(doc, starts, strict=True):
            if is_start and sentences[-1]:
                sentences.append([])
            if not token.is_space:
                sentences[-1].append(token)
        return sentences

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        self._model.save(path)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "Tagger":
        self._model = load(path)
        return self
