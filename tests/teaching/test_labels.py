"""Reading labels, adding to them, and keeping them."""

import shutil

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cw
from cw.teaching.keeping import keep, kept_labels
from cw.teaching.labels import Labels
from cw.teaching.reading import read_labels

WORDS = {"dog": ("NOUN",), "runs": ("VERB", "NOUN"), ";": ("PUNCT",)}
SENTENCES = {("Dogs", "run", "."): ("NOUN", "", "PUNCT"), ("Go", "."): ("VERB", "PUNCT")}


def conllu(upos, xpos="_"):
    def rows(tokens, tags):
        for number, (token, tag) in enumerate(zip(tokens, tags, strict=True), 1):
            yield f"{number}\t{token}\t_\t{upos.format(tag or '_')}\t{xpos.format(tag or '_')}\t_\t_\t_\t_\t_\n"

    return "".join("".join(rows(*item)) + "\n" for item in SENTENCES.items())


@pytest.mark.parametrize(
    "text",
    [
        "dog\tNOUN\nruns\tVERB NOUN\n;\tPUNCT\n",
        '\ufeffMy words;;\r\n;;\r\nWord;Tag;Note\r\ndog;noun;\r\ncat;;later\r\nruns;Verb/Noun;\r\n";";punct;\r\n',
        'count,POS,form\n3,NOUN,dog\n2,VERB,runs\n1,NOUN,runs\n9,?,cat\n1,PUNCT,";"\n',
        "word\ttag\ndog\tNOUN\n\nruns\tverb, noun\ndog\tNOUN\n\n;\tPUNCT\n",
    ],
)
def test_tables_as_people_save_them(file, text):
    assert read_labels(file(text)) == Labels(WORDS)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.conllu", conllu("{}", "other")),
        ("a.conllu", conllu("_", "{}")),
        ("a.txt", "Dogs NOUN\nrun _\n. PUNCT\n\nGo VERB\n. PUNCT\n"),
        ("a.tsv", "Dogs\tnoun\nrun\t_\n.\tpunct\n\nGo\tverb\n.\tpunct\n"),
    ],
)
def test_sentences_may_be_partly_tagged(file, name, text):
    assert read_labels(file(text, name)) == Labels(sentences=SENTENCES)


def test_labels_from_python():
    assert read_labels({"dog": "noun", "runs": ["VERB", "noun"], ";": "PUNCT", "cat": None}) == Labels(WORDS)
    frame = pd.DataFrame({"tag": ["noun", "VERB NOUN", "PUNCT", None], "word": ["dog", "runs", ";", "cat"]})
    assert read_labels(frame) == Labels(WORDS)
    pairs = [[("Dogs", "NOUN"), ("run", None), (".", "punct")], [("Go", "VERB"), (".", "PUNCT")]]
    assert read_labels(iter(pairs)) == Labels(sentences=SENTENCES)
    with pytest.raises(cw.InputError, match="pairs"):
        read_labels([("at", "IN"), ("go", "VB")])


def test_any_tag_set(model):
    tags = {"a": "PRP$", "b": ",", "c": "proper noun", "d": "NN|SG", "e": "Ideo", "f": "IDEO", "g": "n/v"}
    tags |= {"h": "Ｘ", "i": "ée", "j": "e\u0301e"}
    assert model.teach(tags).tags == [",", "Ideo", "NN|SG", "PRP$", "X", "n", "proper_noun", "v", "ée"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "word,tag\ndog,NOUN\ncat,noum\nrun,VERB\n", "a.csv, line 3: is noum a typo for NOUN"),
        ("a.conllu", conllu("{}").replace("VERB", "VREB"), "a.conllu, line 5: is VREB a typo for VERB"),
        ("a.csv", "word,tag\na,subst\nb,subst\nc,subst\nd,sbust\n", "line 5: is sbust a typo for subst"),
    ],
)
def test_a_likely_typo_is_pointed_out(file, caplog, name, text, message):
    read_labels(file(text, name))
    assert message in caplog.text


def test_tags_that_differ_on_purpose_are_no_typos(caplog):
    read_labels({"a": "NN", "b": "NN", "c": "NN", "d": "NNS", "e": "VB"})
    read_labels({"a": "NOUN", "b": "VERB", "c": "IDEOPHONE"})
    assert "typo" not in caplog.text


@pytest.mark.parametrize(
    ("text", "message"), [("word,tag\ndog,\n", "has no labels"), ("word,tag\n,NOUN\n", "line 2: the tag NOUN has no")]
)
def test_a_useless_table_is_refused(file, text, message):
    with pytest.raises(cw.InputError, match=message):
        read_labels(file(text))


def test_a_later_label_corrects_an_earlier_one(model):
    first = model.teach({"Na": "NOUN", "w": "ADP"}).teach([[("do", "VERB"), ("w", "ADV"), ("ma", "AUX")]])
    second = first.teach({"na": "ADP", "DO": "ADP"})
    assert second.labels.words == {"w": ("ADP",), "na": ("ADP",), "DO": ("ADP",)}
    assert second.labels.sentences == {("do", "w", "ma"): ("", "ADV", "AUX")}
    assert first.upos([["na"]]) == [["NOUN"]]
    assert not model.is_taught


AWKWARD = ["=1+1", "'=", "-", '"', '"a', "'", "007", "1.50", "#", ",", ";", "_", "nan", "word", "a b", "'90", "TRUE"]
TOKENS = st.sampled_from(AWKWARD) | st.text("ab'\"=,;1 ", min_size=1).filter(str.strip)
TAGS = st.sampled_from(["NOUN", ",", "''", "-LRB-", "$.", "1", "=", '"'])


@given(st.dictionaries(TOKENS, TAGS, max_size=6), st.lists(st.lists(st.tuples(TOKENS, TAGS | st.none())), max_size=3))
def test_kept_labels_come_back_unchanged(tmp_path_factory, words, sentences):
    labels, folder = Labels(read_labels(words).words, read_labels(sentences).sentences), tmp_path_factory.mktemp("m")
    keep(labels, folder, Labels())
    assert kept_labels(folder) == labels


def test_no_command_loses_labels(command, folder, toy_folder, file):
    command("teach", folder, file("word,tag\nna,ADP\nunseen,NOUN\n"))
    before = (folder / "labels.tsv").read_bytes()
    command("describe", folder, "--classes", 4, "-o", folder)
    command("describe", toy_folder / "model", "-o", folder)
    command("induce", toy_folder / "corpus.txt", "--seed", 1, "-o", folder)
    assert "overwritten" in command("ask", folder, "-o", folder / "labels.tsv", fails=True)
    assert (folder / "labels.tsv").read_bytes() == before
    assert cw.load(folder).upos([["na", "unseen"]]) == [["ADP", "NOUN"]]

    command("describe", folder, "-o", folder.with_name("copy"))
    assert cw.load(folder.with_name("copy")).labels == cw.load(folder).labels


def test_saving_over_another_taught_model_keeps_both_sets(model, folder):
    model.teach({"na": "ADP"}).save(folder)
    model.teach({"ma": "AUX"}).save(folder)
    assert cw.load(folder).labels.words == {"na": ("ADP",), "ma": ("AUX",)}


def test_edits_count_even_while_the_model_is_open(model, folder):
    model.teach({"na": "NOUN", "w": "X", "do": "ADP"}).save(folder)
    opened = cw.load(folder)
    edited = "word;tag;note\nna;adp;I was wrong\ndo;ADP;\n"
    (folder / "labels.tsv").write_text(edited)
    assert cw.load(folder).upos([["na"]]) == [["ADP"]]

    opened.teach({"ma": "AUX"}).save(folder)
    assert cw.load(folder).labels.words == {"na": ("ADP",), "do": ("ADP",), "ma": ("AUX",)}
    assert (folder / "labels.kept-1.tsv").read_text() == edited


def test_a_broken_labels_file_is_named_and_left_alone(folder):
    (folder / "labels.tsv").write_bytes("word\ttag\nsię\tAUX\n".encode("cp1250"))
    with pytest.raises(cw.InputError, match=r"labels.tsv, line 2.*Save it as UTF-8"):
        cw.load(folder)


def test_teaching_into_a_new_folder_leaves_the_old_one(command, folder, file):
    command("teach", folder, file("na\tADP\nma\tAUX\n"), "-o", folder.with_name("new"))
    assert not cw.load(folder).is_taught
    shutil.rmtree(folder)
    assert cw.load(folder.with_name("new")).tags == ["ADP", "AUX"]


def test_induction_never_sees_a_label(command, model, toy_folder, tmp_path, file):
    labels = file("word,tag\nna,VERB\nw,NOUN\n")
    command("induce", toy_folder / "corpus.txt", "--classes", 6, "--labels", labels, "-o", tmp_path / "m")
    assert cw.load(tmp_path / "m").tags == ["NOUN", "VERB"]
    for name in "classes.tsv", "model.json":
        assert (tmp_path / "m" / name).read_bytes() == (toy_folder / "model" / name).read_bytes()
