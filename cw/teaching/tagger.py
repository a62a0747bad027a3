"""The taught tagger."""

from collections.abc import Sequence

from cw.teaching.learner import Learner


class TaughtTagger:
    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        learner = self.learner
        forms = list({token for sentence in sentences for token in sentence})
        best = learner.chances(learner.model.spell(forms)).argmax(axis=1)
        tag_of = {form: learner.tags[tag] for form, tag in zip(forms, best, strict=True)}
        return [[tag_of[token] for token in sentence] for sentence in sentences]
