import os
import random
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import cw
from cw.cli import main
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.corpus.tokens import FORM, SENTENCE_END

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class ToyLanguage:
    """An invented language in which adjectives agree with nouns in case, so context alone sorts by case."""

    def __init__(self):
        rng = random.Random(0)

        def stems(count):
            return [
                "".join(rng.choice("bdgklłmnprstwż") + rng.choice("aeiouą") for _ in range(2)) + rng.choice("bdkpst")
                for _ in range(count)
            ]

        nouns, verbs, adjectives = stems(60), stems(30), stems(25)
        self.forms = {
            "noun": [[stem + ending for stem in nouns] for ending in ("a", "ę", "om")],
            "verb": [[stem + ending for stem in verbs] for ending in ("uje", "ił", "ać")],
            "adjective": [[stem + ending for stem in adjectives] for ending in ("ny", "ego", "ych")],
        }
        self.tags = {word: part for part, cases in self.forms.items() for words in cases for word in words}
        self.sentences = [self._sentence(rng) for _ in range(4000)]
        self.text = "".join(f"{' '.join(words[:-1]).capitalize()}.\n" for words in self.sentences)

    def _sentence(self, rng):
        def phrase(case):
            adjective = [rng.choice(self.forms["adjective"][case])] * (rng.random() < 0.5)
            return [*adjective, rng.choice(self.forms["noun"][case])]

        tense = rng.randrange(3)
        verb = [["się"], ["by"], ["ma"]][tense] * (rng.random() < 0.7) + [rng.choice(self.forms["verb"][tense])]
        place = [rng.choice(["na", "w", "do"]), *phrase(2)] * (rng.random() < 0.6)
        return [*phrase(0), *verb, *phrase(1), *place, "."]

    def conllu(self, count):
        upos = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ"}

        def row(number, word):
            tag = upos.get(self.tags.get(word), "PUNCT" if word == "." else "ADP")
            return f"{number}\t{word}\t_\t{tag}\t_\t_\t_\t_\t_\t_\n"

        return "".join("".join(row(*item) for item in enumerate(words, 1)) + "\n" for words in self.sentences[:count])


@pytest.fixture(scope="session")
def toy():
    return ToyLanguage()


@pytest.fixture(scope="session")
def toy_folder(toy, tmp_path_factory):
    """corpus.txt, gold.tsv, gold.conllu and a model with six classes."""
    folder = tmp_path_factory.mktemp("toy")
    (folder / "corpus.txt").write_text(toy.text, encoding="utf-8")
    (folder / "gold.tsv").write_text("".join(f"{word}\t{tag}\n" for word, tag in toy.tags.items()), encoding="utf-8")
    (folder / "gold.conllu").write_text(toy.conllu(300), encoding="utf-8")
    cw.induce(folder / "corpus.txt", classes=6).save(folder / "model")
    return folder


@pytest.fixture(scope="session")
def model(toy_folder):
    return cw.load(toy_folder / "model")


@pytest.fixture
def command():
    """Runs `cw` and returns its output. With `fails`, returns the message instead."""

    def run(*arguments, stdin=None, fails=False):
        result = CliRunner().invoke(main, [*map(str, arguments)], input=stdin, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.output if fails else result.stdout

    return run


@pytest.fixture
def read():
    """A corpus as a string for each sentence, with spaces between its forms."""

    def sentences(source, **reading):
        with temporary_store(source, Reading(**reading)) as store:
            tokens = store.read(0, store.size).tolist()
            text = "".join(store.forms[token & FORM] + ("\n" if token & SENTENCE_END else " ") for token in tokens)
        return text.split("\n")[:-1]

    return sentences


@pytest.fixture(scope="session")
def data():
    """Finds real data under CW_DATA_DIR, or skips the test."""

    def find(name):
        path = Path(os.environ.get("CW_DATA_DIR", "missing"), name).resolve()
        if not path.exists():
            pytest.skip(f"needs {name} in CW_DATA_DIR")
        return path

    return find
