import random

import numpy as np
import pytest

import cw
from benchmarks.treebanks import world_sentences
from cw.applications.languages import main_language
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.evaluation.applications import language_scores


@pytest.fixture(scope="module")
def mixture(toy):
    """300 lines of the toy language and 100 of another, which is the same in Greek letters."""
    letters = "".join(sorted(set(toy.text.lower()) - set(" .\n")))
    greek = str.maketrans(letters, "".join(chr(ord("α") + i) for i in range(len(letters))))
    lines = toy.text.splitlines()
    return lines[:300] + [line.lower().translate(greek) for line in lines[300:400]]


def test_each_line_gets_a_row_and_a_file(command, mixture, tmp_path):
    lines = ["", "12.5", *mixture, "这是中文", " ".join(mixture[:300] * 20)]
    (tmp_path / "mixed.txt").write_text("\n".join(lines), encoding="utf-8")
    for _ in range(2):
        command("languages", tmp_path / "mixed.txt", "-o", tmp_path / "out")
    rows = [line.split("\t") for line in (tmp_path / "out/sentences.tsv").read_text().splitlines()[1:]]
    assert [row[0] for row in rows] == [str(number + 1) for number in range(len(lines))]
    assert [row[1] for row in rows] == ["unknown"] * 2 + ["lang1"] * 300 + ["lang2"] * 100 + ["unknown", "lang1"]
    assert (tmp_path / "out/lang2.txt").read_text(encoding="utf-8").splitlines() == mixture[300:]
    assert "is an input" in command("languages", tmp_path / "out/lang1.txt", "-o", tmp_path / "out", fails=True)


@pytest.mark.parametrize("lines", ["A line.", 7, [["a", "b"]], ["A line.", float("nan")]])
def test_only_lines_are_separated(lines):
    with pytest.raises(cw.InputError, match="lines"):
        cw.separate_languages(lines)


def test_the_main_language_is_kept(mixture):
    with temporary_store(mixture, Reading()) as store:
        assert store.text(np.concatenate(list(main_language(store)))) == " ".join(mixture[:300])


@pytest.mark.parametrize(
    ("names", "size", "method", "least"),
    [
        ("nl et en fr de is it", 100, "letters", 0.98),
        ("pl cs sk sl hr", 1000, "letters", 0.97),
        ("pl", 3000, "letters", 0.99),
        ("nl et en fr de is it", 500, "plain", 0.7),
    ],
)
def test_real_languages(data, names, size, method, least):
    rng = random.Random(0)
    lines = [
        line
        for name in names.split()
        for line in rng.sample(data(f"languages/{name}.txt").read_text(encoding="utf-8").splitlines(), size)
    ]
    found = cw.separate_languages(lines, method=method)
    assert len(found.words) == len(names.split())
    assert language_scores(found.languages, np.arange(len(lines)) // size)[1].mean() >= least


@pytest.mark.parametrize("method", ["profiles", "plain"])
def test_two_topics_are_two_senses(command, tmp_path, method):
    rng = random.Random(0)
    topics = [[f"{name}{letter}" for letter in "abcdefghijkl"] for name in ("river", "money", "x", "y", "z", "w")]
    lines = [" ".join(rng.sample(topics[n % 6], 6) + ["Bank"] * (n % 6 < 2)) + " ." for n in range(900)]
    found, missing = cw.find_senses(lines, ["bank", "absent"], method=method)
    assert sorted(sorted(sense.words) for sense in found.senses) == [topics[1], topics[0]]
    assert len(found.occurrences) == 300
    assert all(found.senses[sense].words[0][:5] in text for text, sense in found.occurrences)
    assert missing.senses == missing.occurrences == []
    output = command(
        "senses", "-", "--word", "bank", "--method", method, "-o", tmp_path / "uses.tsv", stdin="\n".join(lines)
    )
    assert "2 senses in 300 sentences" in output
    assert len((tmp_path / "uses.tsv").read_text().splitlines()) == 301
    piped = command("senses", "-", "--word", "bank", "--method", method, "-o", "-", stdin="\n".join(lines))
    assert piped == (tmp_path / "uses.tsv").read_text()


def test_a_word_with_one_topic_has_one_sense():
    rng = random.Random(0)
    topics = [[f"{name}{first}{last}" for first in "abcdefgh" for last in "abcdefghij"] for name in "uvwxyz"]
    lines = [" ".join(rng.sample(topics[n % 6], 8) + ["bank"] * (n % 6 == 0)) + " ." for n in range(1800)]
    (found,) = cw.find_senses(lines, "bank")
    assert [sorted(sense.words) for sense in found.senses] == [topics[0]]


@pytest.mark.parametrize("names", ["zh", "th", "ko", "he ur ko zh th", "swa sna zul"])
def test_languages_in_any_script(data, names):
    rng = random.Random(0)
    lines = [line for name in names.split() for line in rng.sample(world_sentences(data(f"world/{name}")), 300)]
    found = cw.separate_languages(lines)
    assert len(found.words) == len(names.split())
    assert language_scores(found.languages, np.arange(len(lines)) // 300)[1].mean() >= 0.98
