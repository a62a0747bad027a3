"""What a Python caller can give as a corpus."""

import io

import numpy as np
import pandas as pd
import pytest

import cw

SENTENCES = ["Owls hoot .", "Bats do not ."]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("Owls hoot.")
    (tmp_path / "b.so").write_text("Bats do not.")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_names_and_paths_in_any_iterable_are_files(read, folder):
    (folder / "library.so").write_bytes(b"\x7fELF\0\0")
    paths = [folder / "b.so", folder / "a.txt"]
    for source in ["a.txt", "b.so"], ("*.txt", paths[0]), folder.glob("[ab].*"), iter(paths), set(paths), folder:
        assert read(source) == SENTENCES


def test_text_in_memory(read, folder):
    frame = pd.DataFrame({"text": ["Owls hoot.", "Bats do not."]})
    assert read(frame["text"]) == read(np.array(frame["text"])) == read(frame["text"].str[:-1].add(" .").str.split())
    assert read(frame["text"]) == SENTENCES
    assert read(["."]) == ["."]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["a.txt", "my notes.txt"], "my notes.txt: no such file"),
        (pd.DataFrame({"text": ["Owls hoot."]}), "give the column"),
        (["Owls", "hoot", "."], "one list of tokens"),
        ({"Owls hoot.": 1}, "not a dict"),
        (b"Owls hoot.", "not a bytes"),
        (None, "not a NoneType"),
        (pd.Series(["Owls hoot.", None]), "item 1 .* missing"),
        ([["Owls"], "Bats do not."], "mixture"),
        ([[("Owls", "NOUN")]], "list of strings"),
    ],
)
def test_what_is_no_corpus_is_refused(read, folder, source, message):
    with pytest.raises(cw.InputError, match=message):
        read(source)


def test_text_in_memory_has_the_format_given(read):
    assert read(["Dr. Owl hoots. Yes\nNo"], format="lines") == ["Dr . Owl hoots . Yes", "No"]
    assert read(["Dr. Owl", "e.g. so"], format="tokenised") == ["Dr. Owl", "e.g. so"]
    assert read(io.StringIO('{"text": "Żubr śpi."}\n'), format="jsonl", encoding="windows-1250") == ["Żubr śpi ."]
    assert (
        read(["<TEI><text>Owls hoot.</text></TEI>", "<TEI><text>Bats do not.</text></TEI>"], format="tei") == SENTENCES
    )
    assert read(["<TEI><text>", "Owls hoot.</text></TEI>"], format="tei") == SENTENCES[:1]
    with pytest.raises(cw.InputError, match="`format` conllu"):
        read([["Owls"]], format="conllu")
