import json
import shutil
import unicodedata
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

import cw


def main_classes(model, toy):
    return {
        part: np.bincount([model.class_of(word) for words in cases for word in words])
        for part, cases in toy.forms.items()
    }


def test_parts_of_speech_are_found_across_cases(model, toy):
    found = main_classes(model, toy)
    assert all(counts.max() > 0.95 * counts.sum() for counts in found.values())
    assert len({counts.argmax() for counts in found.values()}) == 3
    assert model.classes.min() == 0


def test_numpy_integers_can_be_saved(toy, tmp_path):
    cw.induce(toy.sentences, classes=np.int64(5), seed=np.int64(1)).save(tmp_path / "model")
    assert cw.load(tmp_path / "model").class_count == 5


def test_a_list_is_not_tagged_as_one_token(model):
    with pytest.raises(cw.InputError, match="tag_sentences"):
        model.tag(["One sentence."])


def test_without_word_forms_spelling_cannot_matter(toy):
    # An extra last letter keeps the alphabetical order of equally common words, and ruins every ending.
    disguise = {word: word + "!" * (number % 5) for number, word in enumerate(toy.tags)}
    disguised = [[disguise.get(word, word) for word in words] for words in toy.sentences]
    plain, other = (cw.induce(text, classes=6, word_forms=False) for text in (toy.sentences, disguised))
    assert plain.classes.tolist() == other.classes.tolist()


def test_cuts_are_nested(model):
    fine, coarse = model.cut(20).classes, model.cut(4).classes
    assert len(set(zip(fine, coarse, strict=True))) == len(set(fine)) == 20
    assert model.cut(10**6).class_count == model.fine.max() + 1


def test_unknown_words_are_guessed_from_form_and_context(model, toy):
    noun, verb = toy.forms["noun"][0][0], toy.forms["verb"][0][0]
    expected = [model.class_of(word) for word in (noun, "się", verb, noun, ".")]
    assert [label for _, label in model.tag(f"{noun} się frobnuje xyzzykę.")[0]] == expected
    assert [labels.tolist() for labels in model.tag_sentences([[], [noun, "się", "qqq", "qqq", "."]])] == [[], expected]


def test_an_ambiguous_word_is_decided_in_context(toy, monkeypatch):
    monkeypatch.setattr("cw.tagging.training.MOST_STATES", 6)  # as in real text, fewer than the fine classes
    noun, verb, thing = toy.forms["noun"][0][0], toy.forms["verb"][0][0], toy.forms["noun"][1][0]
    both = [
        ["both" if word in (*toy.forms["noun"][0][1:2], *toy.forms["verb"][0][1:2]) else word for word in words]
        for words in toy.sentences
    ]
    model = cw.induce(both, classes=6, singletons=0)
    as_noun, as_verb = model.tag_sentences([["both", "się", verb, thing, "."], [noun, "się", "both", thing, "."]])
    assert (as_noun[0], as_verb[2]) == (model.class_of(noun), model.class_of(verb))
    assert set(list(model.membership("both"))[:2]) == {as_noun[0], as_verb[2]}


def test_similar_words_and_descriptions(model, toy, toy_folder, command):
    word = toy.forms["adjective"][1][0]
    assert {other for other, _ in model.similar(word.upper(), 5)} < set(toy.forms["adjective"][1])
    assert {"-ego", "-go", "-o"} & set(model.describe()[model.class_of(word)].endings)
    assert f"class {model.class_of(word)}" in command("similar", toy_folder / "model", word)
    assert "not in the corpus" in command("similar", toy_folder / "model", "qqq", fails=True)


def test_raw_text_becomes_conllu(command, model, toy_folder):
    labels = [label for sentence in model.tag("Na #, się.\n\nDo") for _, label in sentence]
    rows = [
        f"{n}\t{form}" + "\t_" * 7 + f"\tClass={label}"
        for n, form, label in zip("123451", ["Na", "#", ",", "się", ".", "Do"], labels, strict=True)
    ]
    first = [rows[0], rows[1] + "|SpaceAfter=No", rows[2], rows[3] + "|SpaceAfter=No", rows[4]]
    expected = ["# sent_id = 1", "# text = Na #, się.", *first, "", "# sent_id = 2", "# text = Do", rows[5], "", ""]
    assert command("tag", toy_folder / "model", stdin="Na #, się.\n\nDo").split("\n") == expected
    assert command("tag", toy_folder / "model", stdin="") == ""


def test_conllu_is_otherwise_unchanged(command, model, toy_folder):
    rest = "\t_" * 7
    text = f"# text = x\n1-2\tnado{rest}\t_\n1\tna{rest}\tNote=1{{}}\n2\t10 000{rest}\t{{}}\n2.1\tgap{rest}\t_\n\n"
    first, second = model.tag_sentences([["na", "10 000"]])[0]
    tagged = command("tag", toy_folder / "model", stdin=text.format("", "_"))
    assert (
        tagged
        == text.format(f"|Class={first}", f"Class={second}")
        == command("tag", toy_folder / "model", stdin=tagged)
    )


def test_a_file_as_windows_saves_it_gives_the_same_model(command, toy, toy_folder, tmp_path):
    messy = (
        unicodedata.normalize("NFD", toy.text).replace("\n", "\r\n").replace("ta", "t\xada").replace(" w ", " w\xa0")
    )
    (tmp_path / "messy.txt").write_bytes(messy.encode("utf-16"))
    command("induce", tmp_path / "messy.txt", "-o", tmp_path / "model", "--classes", 6)
    assert (tmp_path / "model/classes.tsv").read_bytes() == (toy_folder / "model/classes.tsv").read_bytes()


@pytest.mark.parametrize(
    "text", ["a", "a b", ". . .", "Ala ma kota. Kot ma Alę. " * 9, " ".join(map(str, range(900)))], ids=len
)
def test_tiny_corpora_give_every_word_a_class(text, tmp_path):
    cw.induce([text]).save(tmp_path / "model")
    model = cw.load(tmp_path / "model")
    assert model.classes.min() == 0
    assert len(model.tag("x y")[0]) == 2


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "unsupos", "skip": 20},
        {"method": "shared_neighbours", "skip": 0, "shared": 2},
        {"method": "paper", "strategies": ["top"], "window": 1},
    ],
)
def test_the_other_methods_give_pure_classes_and_a_tagger(toy, toy_folder, tmp_path, settings):
    cw.induce(toy_folder / "corpus.txt", **settings).save(tmp_path / "model")
    scores = cw.evaluate(tmp_path / "model", [toy_folder / "gold.tsv", toy_folder / "gold.conllu"])
    assert scores["purity"] > 0.8
    assert scores["many_to_one"] > 0.5


def test_a_failure_leaves_the_old_model_and_other_folders_alone(command, toy_folder, tmp_path, monkeypatch):
    shutil.copytree(toy_folder / "model", tmp_path / "model")
    assert "empty" in command("induce", "-", "-o", tmp_path / "model", stdin="", fails=True)

    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(np, "savez", full_disk)
    assert "No space" in command("induce", "-", "-o", tmp_path / "model", stdin="a b", fails=True)
    assert cw.load(tmp_path / "model").class_count == 6
    assert [entry.name for entry in tmp_path.iterdir()] == ["model"]
    (tmp_path / "model.json").write_text("{}")
    assert "not a model" in command("induce", "-", "-o", tmp_path, stdin="a b", fails=True)


def test_damaged_and_newer_models_are_refused(toy_folder, tmp_path):
    folder = shutil.copytree(toy_folder / "model", tmp_path / "model")
    whole = (folder / "model.npz").read_bytes()
    np.savez(tmp_path / "pickled.npz", words=np.array([print], object))
    for damaged in (
        b"",
        whole[:-50],
        whole[:2000] + b"changed" + whole[2007:],
        (tmp_path / "pickled.npz").read_bytes(),
    ):
        (folder / "model.npz").write_bytes(damaged)
        with pytest.raises(cw.InputError, match="damaged"):
            cw.load(folder)
    (folder / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(cw.InputError, match="from a newer"):
        cw.load(folder)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("neighbors=3", "did you mean `neighbours`"),
        ("rounds=0", "`rounds`"),
        ("update=x", "update"),
        ("classes=abc", "unknown key"),
        ("whispers=3", "`whispers`"),
        ("x", "KEY=VALUE"),
    ],
)
def test_wrong_settings_are_named(command, tmp_path, setting, message):
    assert message in command("induce", "-", "-o", tmp_path / "m", "--set", setting, stdin="a b", fails=True)


def test_no_seed_takes_a_new_one_that_repeats_the_model(toy):
    model = cw.induce(toy.sentences[:500], seed=None)
    assert model.origin["seed"] != cw.induce(toy.sentences[:500], seed=None).origin["seed"]
    assert cw.induce(toy.sentences[:500], seed=model.origin["seed"]).fine.tolist() == model.fine.tolist()


def test_paths_are_the_tree_with_words_as_written(model, toy_folder, command):
    rows = [line.split("\t") for line in command("export", toy_folder / "model", "--paths").splitlines()]
    path_of = {word: path for path, word, _ in rows}
    assert model.paths() == "".join("\t".join(row) + "\n" for row in rows)
    assert "." in path_of and len(path_of) == len(model.words)
    paths = [path_of.get(word, path_of["."]) for word in model.words]
    assert len(set(zip(paths, model.fine, strict=True))) == len(set(paths)) == len(set(model.fine))
    assert len(set(zip([path[0] for path in paths], model.cut(2).classes, strict=True))) == 2


def test_a_notebook_gets_escaped_words_and_a_frame():
    model = cw.induce([["<script>", "a&b", "x"]] * 5)
    assert "&lt;script&gt;" in model._repr_html_()
    assert "<script>" not in model._repr_html_()
    assert model.to_frame().set_index("word")["count"].to_dict() == {"<script>": 5, "a&b": 5, "x": 5}


def test_one_sentence_a_call_gives_what_all_at_once_do(toy, toy_folder, monkeypatch):
    monkeypatch.setattr("cw.tagging.decoder.MOST_CACHED_FORMS", 400)  # so that the cache starts anew on the way
    sentences = [[f"{word.title()}x" if len(word) % 3 else word for word in words] for words in toy.sentences[:1500]]
    together, model = cw.load(toy_folder / "model").tag_sentences(sentences), cw.load(toy_folder / "model")
    assert [model.tag_sentences([words])[0].tolist() for words in sentences] == [own.tolist() for own in together]


def mixes_no_parts_of_speech(model, toy, written=lambda word: word):
    parts_of_class = defaultdict(set)
    for word, part in toy.tags.items():
        parts_of_class[model.class_of(written(word))].add(part)
    return all(len(parts) == 1 for parts in parts_of_class.values())


def test_boilerplate_does_no_harm(toy):
    licence = [["wszelkie", "prawa", "zastrzeżone", "przez", "wydawcę", "."]] * 5000
    assert mixes_no_parts_of_speech(cw.induce(toy.sentences + licence, classes=8), toy)


def test_prefixes_serve_as_suffixes_do(toy):
    model = cw.induce([[word[::-1] for word in words] for words in toy.sentences], classes=6)
    assert mixes_no_parts_of_speech(model, toy, lambda word: word[::-1])
    adjectives = model.describe()[model.class_of(toy.forms["adjective"][1][0][::-1])]
    assert {"oge-", "og-", "o-"} & set(adjectives.beginnings)


@pytest.mark.parametrize("container", [tuple, iter, np.array, pd.Series])
def test_a_sentence_can_be_any_sequence_of_strings(model, toy, container):
    sentences, taught = toy.sentences[:2], model.teach({"na": "ADP", ".": "PUNCT"})
    for tagging in taught.tag_sentences, taught.upos, taught.confidence:
        mixed = tagging([sentences[0], container(sentences[1])])
        assert [*map(list, mixed)] == [*map(list, tagging(sentences))]
        for wrong in [["na", None]], [7], ["na"]:
            with pytest.raises(cw.InputError, match="token"):
                tagging(wrong)


def test_beginnings_count_without_endings(toy):
    model = cw.induce([[word[::-1] for word in words] for words in toy.sentences], classes=20, endings=False)
    verbs = {model.class_of(word[::-1]) for word in toy.forms["verb"][0]}
    assert model.class_of("ejuqqq") in verbs
    assert model.class_of("ogeqqq") not in verbs


def test_one_label_promises_little(model):
    taught = model.teach({"na": "ADP"})
    assert max(taught.estimated_accuracy(), *taught.confidence([["się", "."]])[0]) < 0.2
