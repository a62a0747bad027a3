"""Asking, learning and tagging."""

import csv
import io
import shutil
import subprocess
import sys
from itertools import chain
from pathlib import Path

import numpy as np
import pytest

import cw
from cw.teaching import learner
from cw.teaching.learner import NOISE
from cw.teaching.likeness import TERMS, likeness
from cw.teaching.questions import LEAST_DOUBT, OWN_VARIANCE, Planner, panel


def accuracy(model, sentences, upos_of):
    tagged = zip(chain(*sentences), chain(*model.upos(sentences)), strict=True)
    return np.mean([tag == upos_of(token) for token, tag in tagged])


def test_a_few_answers_tag_a_language(taught, toy, upos_of):
    assert accuracy(taught, toy.sentences, upos_of) > 0.98
    assert taught.estimated_accuracy() > 0.8
    assert taught.upos([["Zuzuzny", "zuzuza", "zuzuzuje", "zuzuzę", "."], []]) == [
        ["ADJ", "NOUN", "VERB", "NOUN", "PUNCT"],
        [],
    ]
    assert next(iter(taught.class_tags()[taught.class_of(toy.forms["verb"][0][0])])) == "VERB"


def test_so_do_a_few_sentences(model, toy, upos_of):
    labels = [[(token, upos_of(token)) for token in sentence] for sentence in toy.sentences[:10]]
    assert accuracy(model.teach(labels), toy.sentences, upos_of) > 0.97


def test_a_labelled_word_gets_only_its_own_tags(taught, toy, monkeypatch):
    monkeypatch.setattr(learner, "MOST_EXAMPLES", 8)
    sentence = [*toy.sentences[0], "Absent"]
    odd = taught.teach({sentence[0]: "X", "absent": ["SYM", "INTJ"]})
    tags = odd.upos([sentence])[0]
    assert tags[0] == "X"
    assert tags[-1] in ("SYM", "INTJ")


def test_context_chooses_among_a_words_tags(taught, toy):
    noun, verb, thing = toy.forms["noun"][0][0], toy.forms["verb"][0][0], toy.forms["noun"][1][0]
    either = taught.teach({"tok": ["NOUN", "VERB"]})
    as_noun, as_verb = either.upos([["tok", verb, thing, "."], [noun, "się", "tok", thing, "."]])
    assert (as_noun[0], as_verb[2]) == ("NOUN", "VERB")


def test_a_labelled_token_keeps_its_tag_in_its_sentence(taught, toy):
    sentence = toy.sentences[0]
    corrected = taught.teach({sentence[0]: "NOUN"}).teach([[(sentence[0], "X"), *((w, None) for w in sentence[1:])]])
    assert corrected.upos([sentence])[0][0] == "X"
    assert corrected.upos([sentence[:-1]])[0][0] == "NOUN"
    assert corrected.confidence([sentence])[0][0] == 1


def test_tags_do_not_depend_on_how_sentences_are_batched(taught, toy):
    sentences = [[word.title() for word in sentence] + ["qqq", ""] for sentence in toy.sentences[:30]]
    assert [taught.upos([sentence])[0] for sentence in sentences] == taught.cut(3).upos(sentences)


def test_mistakes_in_use_are_explained(model, taught):
    with pytest.raises(cw.InputError, match="teach it first"):
        model.upos([["na"]])
    with pytest.raises(cw.InputError, match="lists of tokens"):
        taught.upos(["raw text"])


@pytest.mark.parametrize("name", ["paradigm", "unsupos"])
def test_a_format_1_model_can_be_taught(command, tmp_path, file, name):
    shutil.unpack_archive(Path(__file__).parents[1] / "released/0.1.0.tar.xz", tmp_path, filter="data")
    old = cw.load(tmp_path / name)
    asked = [row.split("\t")[0] for row in command("ask", tmp_path / name, "-n", 30).splitlines()[1:]]
    command("teach", tmp_path / name, file("".join(f"{word}\tc{old.cut(5).class_of(word)}\n" for word in asked)))
    classed = old.classes >= 0
    agree = np.array(cw.load(tmp_path / name).word_tags) == np.char.add("c", old.cut(5).classes.astype(str))
    assert np.average(agree[classed], weights=old.counts[classed]) > 0.85


def test_questions_are_new_words_as_they_are_written(model, taught):
    assert "." in model.ask(10)
    everything = taught.ask(10_000)
    assert sorted(model.spell([*everything, *taught.labels.words])) == sorted(model.words)
    assert sorted(model.ask(9, among=["Na", "[period]", "W", "w", "Absent", ""])) == [".", "Absent", "Na", "w"]
    assert model.ask(0) == model.ask(5, among=[]) == []


def test_the_plan_is_that_of_the_textbook_formula(taught):
    known = taught.learner
    planner = Planner(known.profiler, taught.words)
    everyone = known.profiler.of(taught.words)
    prior = likeness(everyone, everyone).astype(float)
    stakes = taught.counts * (1 - known.guess(likeness(everyone, known.profiles)).max(axis=1) + LEAST_DOUBT)
    seen = [taught.numbers[word] for word in known.examples]
    for word in planner.questions(known, 5):
        stakes[seen] = 0
        noisy = prior[np.ix_(seen, seen)] + NOISE * np.eye(len(seen))
        covariance = prior - prior[:, seen] @ np.linalg.solve(noisy, prior[seen])
        gains = (covariance + OWN_VARIANCE * np.eye(len(prior))) ** 2 @ stakes / (covariance.diagonal() + NOISE)
        gains[seen] = 0
        seen.append(taught.numbers[word])
        assert gains[seen[-1]] == pytest.approx(gains.max(), rel=1e-3)


def test_likeness_follows_its_formula(model):
    profiles = model.learner.profiler.of([*model.words[:9], "absent", "7"])

    def distance(aspect, a, b):
        a, b = profiles[aspect][a], profiles[aspect][b]
        return np.square(a - b).sum() if a.dtype.kind == "f" else (a != b).sum()

    def slow(a, b):
        return sum(w * np.exp(-sum(r * distance(name, a, b) for name, r in rates.items())) for w, rates in TERMS)

    assert np.allclose(likeness(profiles, profiles), [[slow(a, b) for b in range(11)] for a in range(11)], atol=1e-4)


def test_a_panel_stands_for_all_tokens():
    counts = (50_000 / np.arange(1, 20_001)).astype(int)
    numbers, tokens = panel(counts, 500)
    assert len(numbers) == pytest.approx(500, abs=2)
    assert tokens[numbers >= 5000].sum() == pytest.approx(counts[5000:].sum(), rel=0.03)


@pytest.mark.parametrize(("name", "delimiter"), [("q.csv", ","), ("q.tsv", "\t")])
def test_questions_stay_text_and_come_back_unchanged(command, folder, tmp_path, file, name, delimiter):
    words, table = ["=1+1", "-", '"', "007", "1/2", "'=", "na", ";", ","], tmp_path / name
    command("ask", folder, "--among", file("\n".join(words), "words.txt"), "-o", table)
    header, *rows = csv.reader(io.StringIO(table.read_text("utf-8-sig")), delimiter=delimiter)
    assert header[:2] == ["word", "tag"]
    assert not any(cell.startswith(("=", "-", "+", "@", "00", "1/")) for row in rows for cell in row)
    assert next(row for row in rows if row[0] == "na")[-1].count("[na]") == 3

    with table.open("w", encoding="utf-8", newline="") as saved:
        csv.writer(saved, delimiter=";").writerows([header, *([row[0], "x", *row[2:]] for row in rows)])
    assert "teach them first" in command("ask", folder, "-o", table, fails=True)
    command("teach", folder, table)
    assert sorted(cw.load(folder).labels.words) == sorted(words)
    command("ask", folder, "-o", table)


def test_a_text_limits_the_questions_and_adds_examples(command, folder, file):
    rows = command("ask", folder, "--among", file("Na zuzuzom.", "a.txt"), file("W na.", "b.txt")).splitlines()[1:]
    assert {row.split("\t")[0] for row in rows} == {"na", "zuzuzom", "w", "."}
    assert "zuzuzom\t\t\t0\tNa [zuzuzom]." in rows


def rows_of(output):
    return [line.split("\t") for line in output.splitlines() if line[:1].isdigit()]


def test_tagged_text_passes_the_ud_validator(command, taught, toy, folder, file):
    pytest.importorskip("udtools")
    taught.teach({"ma": "my tag"}).save(folder)
    text = file(toy.text[:900] + '\n\nZa\u0301b "ma", 3\u00a0000 (#)\ufeff _', "text.txt")
    output = command("tag", folder, text, file(toy.conllu(2).rstrip(), "a.conllu"), "--confidence")
    validate = [Path(sys.executable).with_name("udvalidate"), "--lang", "ud", "--level", "1"]
    subprocess.run([*validate, file(output, "out.conllu")], check=True)
    assert {(row[3], row[4]) for row in rows_of(output) if row[1] == "ma"} >= {("_", "my_tag")}
    assert rows_of(output)[0][9].startswith("Class=")
    assert 0.5 < float(rows_of(output)[0][9].partition("Confidence=")[2]) <= 1


def test_tags_that_the_input_has_are_kept(command, model, folder):
    model.teach({"na": "ADP", "w": "ADP"}).save(folder)
    given = "1\tna\t_\tX\tx\t_\t_\t_\t_\t_\n2-3\tww\t_\t_\t_\t_\t_\t_\t_\t_\n2\tw\t_\t_\tx\t_\t_\t_\t_\tA=1\n"
    rows = rows_of(command("tag", folder, "--confidence", stdin=given))
    assert [row[3:5] for row in rows] == [["X", "x"], ["_", "_"], ["ADP", "x"]]
    assert ["Confidence" in row[9] for row in rows] == [False, False, True]


def test_another_tag_set_goes_to_xpos(command, model, folder):
    model.teach({"na": "IN", "ma": "MD", "by": "adv"}).save(folder)
    rows = rows_of(command("tag", folder, stdin="na ma by"))
    assert [row[3:5] for row in rows] == [["_", "IN"], ["_", "MD"], ["ADV", "ADV"]]


def test_conllu_plus_and_inner_byte_order_marks(command, model, folder):
    model.teach({"na": "ADP"}).save(folder)
    header = "# global.columns = ID MISC FORM UPOS MY:NOTE\n"
    output = command("tag", folder, stdin=f"{header}1\t_\t\ufeffna\t_\t*\n\n\ufeff# more\n1\t_\tna\tX\t*\n")
    misc = f"Class={model.tag_sentences([['na']])[0][0]}"
    assert output == f"{header}1\t{misc}\tna\tADP\t*\n\n# more\n1\t{misc}\tna\tX\t*\n\n"
    assert "no MISC" in command("tag", folder, stdin="# global.columns = ID FORM\n1\tna\n", fails=True)
