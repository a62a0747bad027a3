"""What the labelling page asks for and tells: questions, passages and classes, and the user's answers."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cw.corpus.spelling import unspell
from cw.errors import InputError
from cw.model.description import typical_words
from cw.model.model import load
from cw.teaching.keeping import LABELS_FILE, keep, kept_labels
from cw.teaching.labels import Labels
from cw.teaching.learner import Learner
from cw.teaching.questions import Planner, estimated_accuracy
from cw.teaching.reading import read_labels
from cw.teaching.tagger import TaughtTagger
from cw.teaching.tags import UPOS, is_mostly_upos, standard
from cw.views.server import Site

#: If learning from an answer takes more seconds than this, the next question comes from the plan before it.
PATIENCE = 0.15
PLANNED = 8
SHOWN_USES = 6
SHOWN_MATCHES = 12
PASSAGE_SENTENCES = 8
COMMONEST_OF_A_CLASS = 10

Json = dict[str, Any]


class _Lesson(NamedTuple):
    learner: Learner
    questions: list[str]
    accuracy: float | None


class _Step(NamedTuple):
    """Something that can be undone."""

    labels_before: Labels
    #: The word that was answered or skipped, if it was one.
    word: str | None


class Labelling:
    def __init__(self, folder: Path, offered_tags: Sequence[str] = ()) -> None:
        self.folder, self.model = folder, load(folder)
        self.offered_tags = [standard(tag) for tag in offered_tags]
        self.labels, self._kept, self._stamp = self.model.labels, kept_labels(folder), self._file_stamp()
        self.skipped: set[str] = set()
        self._steps: list[_Step] = []
        self._profiler = self.model.learner.profiler
        self._planner = Planner(self._profiler, self._unlabelled())
        self._teacher = ThreadPoolExecutor(1)
        self._pending: Future[_Lesson] = self._teacher.submit(self._learn, self.labels, frozenset())
        self._lesson = self._pending.result()
        self._tagger: TaughtTagger | None = None

    def site(self) -> Site:
        reads = {
            "/next": lambda _: self.next(),
            "/word": lambda query: self.look_up(query["word"]),
            "/search": lambda query: self.search(query.get("text", "")),
            "/passage": lambda query: self.passage(int(query["start"])),
            "/classes": lambda _: self.classes(),
        }
        writes = {
            "/answer": lambda body: self.answer(body["word"], body["tags"]),
            "/skip": lambda body: self.skip(body["word"]),
            "/undo": lambda _: self.undo(),
            "/correct": lambda body: self.correct(int(body["sentence"]), int(body["place"]), body["tag"]),
            "/name": lambda body: self.name(body["words"], body["tag"]),
        }
        return Site("label.html", reads, writes)

    def next(self) -> Json:
        """The progress so far, and the next question."""
        self._follow_file()
        self._catch_up(PATIENCE)
        if not self._open_questions():
            self._relearn()
            self._catch_up()
        return self._state(next(iter(self._open_questions()), None))

    def look_up(self, written: str) -> Json:
        """The same for a word of the user's choice."""
        self._follow_file()
        return self._state(self._word(written))

    def search(self, text: str) -> list[str]:
        start = unspell(self.model.spell([text])[0])
        return list(islice((word for word in self._written if word.startswith(start)), SHOWN_MATCHES))

    def answer(self, written: str, tags: list[str]) -> Json:
        self._teach(read_labels({written: tags}), self._word(written))
        return self.next()

    def skip(self, written: str) -> Json:
        self.skipped.add(word := self._word(written))
        self._steps.append(_Step(self.labels, word))
        return self.next()

    def undo(self) -> Json:
        """Take back the last step, and show its word again."""
        self._follow_file()
        if not self._steps:
            raise InputError("there is nothing to undo; search for a word to change its tag")
        labels, word = self._steps[-1]
        self._store(labels)
        self._steps.pop()
        self.skipped -= {word}
        self._catch_up(PATIENCE)
        return self._state(word) if word else self.next()

    def passage(self, start: int) -> Json:
        """Some sentences of the sample, as they are now tagged."""
        self._follow_file()
        self._catch_up()
        sample, learner = self.model.sample, self._lesson.learner
        start = min(max(start, 0), max(len(sample) - 1, 0))
        sentences = [sample.sentence(number) for number in range(start, len(sample))[:PASSAGE_SENTENCES]]
        tags = [[""] * len(sentence) for sentence in sentences]
        if self.labels:
            if self._tagger is None or self._tagger.learner is not learner:
                self._tagger = TaughtTagger(learner)
            tags = self._tagger.tag(sentences)
        shown = [
            {"forms": forms, "tags": its_tags, "own": self.labels.sentences.get(tuple(forms), [])}
            for forms, its_tags in zip(sentences, tags, strict=True)
        ]
        return {"start": start, "total": len(sample), "step": PASSAGE_SENTENCES, "sentences": shown}

    def correct(self, sentence: int, place: int, tag: str) -> Json:
        """Label one token of the sample."""
        tokens = self.model.sample.sentence(range(len(self.model.sample))[sentence])
        self._teach(read_labels([[(token, tag if at == place else None) for at, token in enumerate(tokens)]]))
        return self.next()

    def classes(self) -> list[Json]:
        self._follow_file()
        self._catch_up()
        model, learner = self.model, self._lesson.learner
        found = []
        for label in range(model.class_count):
            members = np.flatnonzero(model.classes == label)
            words = [model.words[number] for number in members.tolist()]
            words = list(dict.fromkeys(words[:COMMONEST_OF_A_CLASS] + typical_words(words[COMMONEST_OF_A_CLASS:])))
            guesses = learner.usual_tags(words) if self.labels else [""] * len(words)
            shown = [
                {"word": unspell(word), "tag": guess, "labelled": word in self._own_tags}
                for word, guess in zip(words, guesses, strict=True)
            ]
            share = float(model.counts[members].sum() / model.counts.sum())
            found.append({"class": label, "size": len(members), "share": share, "words": shown})
        return found

    def name(self, written: list[str], tag: str) -> Json:
        """Naming a class labels those of its words that the user saw and left ticked."""
        self._teach(read_labels(dict.fromkeys(written, tag)))
        return self.next()

    def _state(self, word: str | None) -> Json:
        in_use = self.labels.tag_set()
        offered = self.offered_tags or ([] if in_use and not is_mostly_upos(in_use) else list(UPOS))
        return {
            "title": self.folder.resolve().name,
            "tags": [{"name": tag, "meaning": UPOS.get(tag, "")} for tag in dict.fromkeys(offered + in_use)],
            "labelled": len(self._own_tags),
            "accuracy": self._lesson.accuracy,
            "undoable": bool(self._steps),
            "question": self._question(word) if word else None,
        }

    def _question(self, word: str) -> Json:
        learner, number = self._lesson.learner, self.model.numbers.get(word, -1)
        chances = learner.chances([word])[0].tolist() if learner.tags else []
        guesses = sorted(zip(learner.tags, chances, strict=True), key=lambda guess: -guess[1])
        own = self._own_tags.get(word, {})
        return {
            "word": unspell(word),
            "count": int(self.model.counts[number]) if number >= 0 else 0,
            "own": sorted(own, key=lambda tag: -own[tag]),
            "guesses": [(tag, chance) for tag, chance in guesses[:3] if chance >= 0.01],
            "uses": self.model.sample.uses(number, SHOWN_USES),
        }

    def _word(self, written: str) -> str:
        if not (word := self.model.spell([str(written)])[0]):
            raise InputError("type a word")
        return word

    @cached_property
    def _written(self) -> list[str]:
        return [unspell(word) for word in self.model.words]

    @cached_property
    def _own_tags(self) -> dict[str, dict[str, float]]:
        """Of the labels as they are now, which the last lesson may not have seen."""
        return self.labels.by_word(self.model.spell)

    def _unlabelled(self) -> list[str]:
        return [word for word in self.model.words if word not in self._own_tags]

    def _open_questions(self) -> list[str]:
        return [word for word in self._lesson.questions if word not in self._own_tags and word not in self.skipped]

    def _teach(self, labels: Labels, word: str | None = None) -> None:
        if not labels:
            raise InputError("choose a word and a tag")
        self._follow_file()
        before = self.labels
        self._store(before.then(labels, self.model.spell))
        self._steps.append(_Step(before, word))

    def _store(self, labels: Labels) -> None:
        keep(labels, self.folder, self._kept)
        self._adopt(labels, labels)

    def _follow_file(self) -> None:
        """An edit, or `cw teach`, may have changed the labels. Undoing would then lose that change."""
        if self._file_stamp() != self._stamp:
            kept = kept_labels(self.folder)
            self._adopt(Labels().then(kept, self.model.spell), kept)
            self._steps.clear()

    def _adopt(self, labels: Labels, kept: Labels) -> None:
        self.labels, self._kept, self._stamp = labels, kept, self._file_stamp()
        vars(self).pop("_own_tags", None)
        self._relearn()

    def _file_stamp(self) -> tuple[int, int, int] | None:
        file = self.folder / LABELS_FILE
        return ((status := file.stat()).st_ino, status.st_mtime_ns, status.st_size) if file.exists() else None

    def _relearn(self) -> None:
        self._pending.cancel()
        self._pending = self._teacher.submit(self._learn, self.labels, frozenset(self.skipped))

    def _learn(self, labels: Labels, skipped: frozenset[str]) -> _Lesson:
        learner = Learner(self._profiler, labels)
        questions = self._planner.questions(learner, PLANNED, skipped)
        return _Lesson(learner, questions, estimated_accuracy(learner) if labels else None)

    def _catch_up(self, seconds: float | None = None) -> None:
        if wait([self._pending], seconds).done:
            self._lesson = self._pending.result()
