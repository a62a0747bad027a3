import json
import subprocess
import sys

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import v_measure_score

import cw
from cw.corpus.spelling import spell
from cw.evaluation.applications import language_scores, pseudoword_counts
from cw.evaluation.gold import load_gold
from cw.evaluation.measures import extent, token_scores, v_measure, word_scores
from cw.evaluation.naming import makeups
from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import Scoring
from cw.model.table import WordTable
from cw.numeric.information import information


def test_the_papers_score_worked_out():
    #                   N  N  NV V  V  N  -  N
    classes = np.array([0, 0, 0, 1, 1, 2, 3, -1])
    gold = np.array([[1, 1, 1, 0, 0, 1, 0, 1], [0, 0, 1, 1, 1, 0, 0, 0], [0] * 8], bool).T
    scores = word_scores(classes, gold, {"noun": 0.6, "verb": 0.3, "adverb": 0.1}, 0.5)
    # Class 0 is nouns (P 1, R 3/4), 2 is nouns (P 1, R 1/4), 1 is verbs (P 1, R 2/3), and 3 stays unmarked.
    assert scores["f_beta"] == pytest.approx(0.6 * (15 / 16 + 5 / 8) / 2 + 0.3 * 10 / 11)
    assert scores["f2"] == pytest.approx(0.6 * (15 / 19 + 5 / 17) / 2 + 0.3 * 5 / 7)
    assert (scores["purity"], scores["noun_recall"], scores["adverb_f"]) == (6 / 7, 3 / 4, 0)
    assert scores["gold_coverage"] == 6 / 7
    assert scores["known_purity"] == pytest.approx(scores["purity"] * 7 / 6)
    expected = {"words": 7, "clusters": 4, "coverage": 7 / 8, "token_coverage": 0.35, "largest_share": 3 / 7}
    assert extent(classes, np.ones(8, int), 20) == expected


def test_no_words_score_nothing():
    assert set(word_scores(np.array([-1, -1]), np.ones((2, 1), bool), {"noun": 1}, 0.5).values()) == {0}


def test_token_scores_worked_out():
    scores = token_scores(np.array([0, 0, 1, 1, 1, -1]), np.array([0, 0, 0, 0, 1, 1]))
    assert (scores["many_to_one"], scores["one_to_one"]) == (5 / 6, 3 / 6)


@given(st.lists(st.tuples(st.integers(-1, 5), st.integers(0, 3)), min_size=1))
def test_v_measure_is_scikit_learns(pairs):
    first, second = np.array(pairs).T
    assert v_measure(first, second) == pytest.approx(v_measure_score(first, second), abs=1e-9)


def test_information_of_alternating_and_independent_classes():
    assert information(sp.csr_array([[0, 5], [5, 0]])) == 1
    assert information(sp.csr_array([[1, 2], [2, 4]])) == pytest.approx(0)


def test_application_scores_worked_out():
    precision, recall = language_scores(np.array([1, 1, 1, 0, -1, 0]), np.array([0, 0, 1, 1, 1, 2]))
    assert (precision[0], recall[0], recall.sum() in (1 + 1 / 3, 2)) == (2 / 3, 1, True)
    origins = np.array([[1] * 5 + [0] * 5, [0] * 5 + [1] * 5], bool)
    assert pseudoword_counts(np.array([0, 0, 0, 0, 1, 0, 1, 2, -1, -1]), origins) == (3, 1, 1)


@pytest.mark.parametrize(
    "text",
    [
        'kot\tnoun\nnull\tNOUN\nnull\tVERB\n"\tPUNCT\nśpi\tverb\n',
        'My lexicon;;\r\nWord;Tag;Share\r\n;;\r\n"Kot";"Noun";0,5\r\nNULL;NOUN|VERB;1\r\nŚpi;Verb;1\r\n',
        "id,tag,word\n1,noun,kot\n2,noun,null\n3,verb,null\n4,verb,śpi\n",
        "lemma,form,pos\nkoty,kot,subst:sg\nnullać,null,ger:sg|inf:perf\nspać,śpi,fin\n",
        "kot,noun\nnull,noun,verb\nśpi,verb\n",
        "#!DICT-ID x\nkot\tkot\tsubst:sg:nom:m2\tpospolita\n"
        "null\tnull\tger:sg\t\nnull\tnull\tinf\t\nśpi\tspać\tfin:sg\t\n",
    ],
)
def test_lexicons_as_people_save_them(tmp_path, text):
    (tmp_path / "gold").write_bytes(text.encode())
    parts = load_gold([tmp_path / "gold"], Scoring()).parts_of_speech(["kot", "null", "śpi", "inny"], Scoring())
    assert parts[:, :2].tolist() == [[False, True], [True, True], [True, False], [False, False]]


@pytest.mark.parametrize(
    ("text", "message"), [("cat\tNOUN\n", "knows only 0"), ("kot\tXX\n", "tag_mapping"), ("\n", "no rows")]
)
def test_unusable_gold_is_an_error(tmp_path, text, message):
    (tmp_path / "gold").write_text(text)
    with pytest.raises(cw.InputError, match=message):
        load_gold([tmp_path / "gold"], Scoring()).parts_of_speech(["kot"], Scoring())


def test_morfeusz_readings_and_both_mappings():
    pytest.importorskip("morfeusz2")
    gold = load_gold(["morfeusz"], Scoring())
    assert (gold.tags("straciłem"), gold.tags("żebyś"), gold.tags("[comma]")) == ({"praet"}, {"comp"}, {"interp"})
    assert gold.parts_of_speech(["czytaniu"], Scoring())[0, :2].tolist() == [False, True]
    assert gold.parts_of_speech(["czytaniu"], Scoring(tag_mapping="nkjp"))[0, 0]


@given(
    st.lists(
        st.sampled_from(["null", '"', "#", "=1+1", "[comma]", ",", "word", "class", "a;b", "7", '"x"', '""']),
        min_size=1,
        unique=True,
    )
)
def test_word_tables_read_back(tmp_path, tokens):
    table = WordTable(spell(tokens), np.arange(len(tokens)) % 3, np.arange(len(tokens), 0, -1))
    (tmp_path / "classes.tsv").write_text(table.tsv(), encoding="utf-8")
    assert WordTable.read(tmp_path / "classes.tsv").tsv() == table.tsv()


@pytest.mark.parametrize("row", ["{word}\t{tag}", "{path}\t{word}\t5", "{word},{tag}"])
def test_other_tools_classes_are_scored(command, toy, toy_folder, tmp_path, row):
    paths = {"noun": "00", "verb": "01", "adjective": "1"}
    lines = (row.format(word=word, tag=tag, path=paths[tag]) for word, tag in toy.tags.items())
    (tmp_path / "classes").write_text("\n".join(lines), encoding="utf-8")
    golds = toy_folder / "gold.tsv", toy_folder / "gold.conllu"
    scores = json.loads(command("evaluate", tmp_path / "classes", "--json", "--gold", *golds))
    assert scores["f_beta"] == pytest.approx(0.248 + 0.459 + 0.179)
    assert scores["purity"] == 1 > scores["many_to_one"] > 0.8


def test_a_table_without_counts_is_scored_whole(toy, toy_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("cw.experiment.evaluate.TARGETS", 10)
    rows = "".join(f"{word},{-1 if tag == 'verb' else tag}\n" for word, tag in toy.tags.items())
    (tmp_path / "classes").write_text(f"Word,Cluster ID\n{rows}", encoding="utf-8")
    scores = cw.evaluate(tmp_path / "classes", toy_folder / "gold.tsv", weights={"noun": 3, "verb": 1})
    assert (scores["words"], scores["clusters"], scores["f_beta"]) == (255, 2, 0.75)
    assert "token_coverage" not in scores


def test_perfect_classes_score_fully_on_some_of_the_papers_parts(toy, toy_folder, tmp_path):
    (tmp_path / "classes").write_text("".join(f"{word}\t{tag}\n" for word, tag in toy.tags.items()), encoding="utf-8")
    scores = cw.evaluate(tmp_path / "classes", toy_folder / "gold.tsv", tag_mapping={"noun": "noun", "verb": "verb"})
    assert scores["f_beta"] == pytest.approx(0.999)  # the sum of the paper's weights


def test_a_table_of_ten_columns_is_not_taken_for_conllu(toy, toy_folder, tmp_path):
    rows = [("word", "class"), ("1", "numeral"), *toy.tags.items()]
    (tmp_path / "wide").write_text("".join("\t".join([*row, *"abcdefgh"]) + "\n" for row in rows), encoding="utf-8")
    assert cw.evaluate(tmp_path / "wide", toy_folder / "gold.tsv")["noun_f"] == 1


def test_tagged_text_is_no_table_of_classes(toy, toy_folder, tmp_path):
    (tmp_path / "tagged").write_text(toy.conllu(20), encoding="utf-8")
    with pytest.raises(cw.InputError, match="CoNLL-U"):
        cw.evaluate(tmp_path / "tagged", toy_folder / "gold.tsv")


@pytest.mark.parametrize("mapping", ["penn", "[noun]", "7", "{}"])
def test_a_wrong_mapping_is_named(command, toy_folder, mapping):
    arguments = toy_folder / "model", "--gold", toy_folder / "gold.tsv", "--tag-mapping", mapping
    assert "--tag-mapping" in command("evaluate", *arguments, fails=True)


def test_induction_imports_no_gold():
    code = "import sys, cw.model.induction, cw.applications.languages, cw.applications.senses; print(*sys.modules)"
    assert "cw.evaluation" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_a_lexicon_with_only_a_header_is_an_error(tmp_path):
    (tmp_path / "classes.tsv").write_text("kot\t0\npies\t0\n")
    (tmp_path / "gold.csv").write_text("word,tag\n")
    with pytest.raises(cw.InputError, match="a header and no words"):
        cw.evaluate(tmp_path / "classes.tsv", tmp_path / "gold.csv")


def test_an_edited_word_table_may_have_phrases_and_empty_classes(tmp_path):
    (tmp_path / "classes.tsv").write_text("word\tclass\tcount\nnowy jork\t0\t9\nkot\t\t8\npies\t0\t7\n")
    table = WordTable.read(tmp_path / "classes.tsv")
    assert (table.words, table.classes.tolist()) == (["nowy_jork", "kot", "pies"], [0, -1, 0])


@pytest.mark.parametrize("tags", [("NN", "VVFIN", "ADJA"), ("NN", "VBZ", "JJ"), ("noun", "verb", "ideophone")])
def test_a_tag_set_that_is_mapped_in_part_is_scored_by_its_own_tags(toy, tmp_path, tags, caplog):
    own = dict(zip(["noun", "verb", "adjective"], tags, strict=True))
    rows = "".join(f"{word}\t{own[part]}\n" for word, part in toy.tags.items())
    (tmp_path / "gold.tsv").write_text(rows, encoding="utf-8")
    assert cw.evaluate(tmp_path / "gold.tsv", tmp_path / "gold.tsv")["f_beta"] == pytest.approx(1)
    assert "tag set of its own" in caplog.text
    with pytest.raises(cw.InputError, match="tag_mapping"):
        cw.evaluate(tmp_path / "gold.tsv", tmp_path / "gold.tsv", weights={"noun": 1})


def test_on_arm_morfeusz_is_not_blamed_on_a_missing_extra(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    monkeypatch.setitem(sys.modules, "morfeusz2", None)
    with pytest.raises(cw.InputError, match="no package for Linux on aarch64"):
        load_gold(["morfeusz"], Scoring())


def test_jobs_need_no_module_that_windows_lacks():
    """psutil needs `resource` only on Linux, so it is imported first."""
    code = (
        "import sys, psutil; sys.modules['resource'] = None; import cw.experiment.workflow; "
        "from cw.experiment.running import _peak_memory; assert _peak_memory() == ''"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_token_and_its_tag_on_each_line_is_a_treebank(toy, toy_folder, model, tmp_path):
    rows = [line.split("\t") for line in toy.conllu(300).splitlines()]
    (tmp_path / "test.txt").write_text("".join(" ".join(row[1:4:2]) + "\n" for row in rows), encoding="utf-8")
    assert cw.evaluate(model, tmp_path / "test.txt") == cw.evaluate(model, toy_folder / "gold.conllu")


def test_a_model_is_scored_by_the_column_that_has_its_tags(toy, model, tmp_path):
    own = {"NOUN": "NN", "VERB": "VB", "ADJ": "JJ", "ADP": "IN", "PUNCT": "FS"}
    text = toy.conllu(300)
    for upos, xpos in own.items():
        text = text.replace(f"\t{upos}\t_", f"\t{upos}\t{xpos}")
    (tmp_path / "gold.conllu").write_text(text, encoding="utf-8")
    rows = [line.split("\t") for line in text.splitlines() if line]
    for column in 3, 4:
        taught = model.teach({row[1]: row[column] for row in rows})
        assert cw.evaluate(taught, tmp_path / "gold.conllu")["accuracy"] == 1
    assert "accuracy" not in cw.evaluate(model.teach({"na": "preposition"}), tmp_path / "gold.conllu")


def test_a_lexicons_columns_can_be_named(command, toy, toy_folder, tmp_path):
    rows = "".join(f"{tag}|verb|{word}\n" for word, tag in toy.tags.items())
    (tmp_path / "gold.txt").write_text(rows, encoding="utf-8")
    arguments = "evaluate", toy_folder / "model/classes.tsv", "--gold"
    named = "--gold-columns", "3,1", "--gold-delimiter", "|"
    assert command(*arguments, tmp_path / "gold.txt", *named) == command(*arguments, toy_folder / "gold.tsv")
    assert "--gold-" in command(*arguments, tmp_path / "gold.txt", "--gold-columns", "8,9", fails=True)


def test_a_class_is_named_only_after_a_tag_that_fits_its_words_and_its_tokens(tmp_path):
    gold = {
        "of": "",
        "up": "ADV",
        "off": "ADV",
        "ran": "praet",
        "runs": "fin",
        "cat": "NOUN",
        "dog": "NOUN",
        "go": "fin",
    }
    (tmp_path / "gold.tsv").write_text("word\ttag\n" + "".join(f"{word}\t{tag}\n" for word, tag in gold.items() if tag))
    table = WordTable(list(gold), np.array([0, 0, 0, 1, 1, 2, 2, 2]), np.array([90, 9, 9, 8, 8, 7, 7, 1]))
    reference = Reference.of(load_gold([tmp_path / "gold.tsv"], Scoring()), table.words, Scoring())
    assert [makeup.name for makeup in makeups(reference, table, 8).values()] == ["mixed", "verb", "NOUN"]
