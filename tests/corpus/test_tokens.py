import textwrap
import unicodedata

import numpy as np
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import cw
from cw.corpus import shards, store
from cw.corpus.interning import NEWLINE, Interner
from cw.corpus.pairs import Pairs
from cw.corpus.passages import Layout, Passage
from cw.corpus.patterns import token_pattern
from cw.corpus.reading import Reading
from cw.corpus.shards import store_of, temporary_store, write_chunks, write_store
from cw.corpus.spelling import clean, plain_spaces, spell, spell_listed, unspell
from cw.corpus.splitting import Splitter
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary

TEXT = st.lists(
    st.sampled_from([*"aŻb .!,\"'-\n\xa0\xad1", "\u0301", "ह", "ि", "null", "[comma]", "=1+1"]), max_size=60
).map("".join)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Ala ma kota. Kot ma Alę.", ["Ala ma kota .", "Kot ma Alę ."]),
        ("— Tak! — zawołał. — Nie.", ["— Tak ! — zawołał .", "— Nie ."]),
        ('He said "Go." Then, e.g. here', ['He said " Go . "', "Then , e . g . here"]),
        ("wrapped in\nMid sentence\n \nA heading", ["wrapped in Mid sentence", "A heading"]),
        ("one .\ntwo .", ["one .", "two ."]),
        (
            "l'homme qu’il John's I'll м'ясо well-known 3.14 so... so--so",
            ["l' homme qu’ il John 's I 'll м'ясо well-known 3.14 so ... so -- so"],
        ),
        ("हिन्दी भाषा। यह", ["हिन्दी भाषा ।", "यह"]),
        (unicodedata.normalize("NFD", "\ufeffza\xadżó\u200błć\xa0gęś\x01"), ["zażółć gęś"]),
    ],
)
def test_tokens_and_sentences(read, text, sentences):
    assert read([text], apostrophe="elision") == sentences


@given(TEXT)
def test_tokens_are_the_patterns_matches(read, text):
    settled = {"apostrophe": "elision", "whole_words": []}
    text = text.replace("\n", " ")
    expected = regex.findall(token_pattern(Reading(**settled)), clean(plain_spaces(text)))
    assert " ".join(read([text], format="text", **settled)).split() == expected


@given(TEXT, st.integers(1, 9))
def test_it_does_not_matter_where_blocks_end(text, size):
    def tokens(parts):
        with store_of([("", [Passage(part, Layout.RUNNING) for part in parts])], Reading()) as found:
            return found.forms, found.read(0, found.size).tolist()

    assert tokens([text * 3]) == tokens([(text * 3)[at : at + size] for at in range(0, 3 * len(text), size)])


def test_the_interner_numbers_like_a_dictionary():
    interner, known = Interner(), {}
    for seed in range(3):
        words = [f"ż{number}" for number in np.random.default_rng(seed).integers(20_000, size=15_000)]
        expected = [known.setdefault(word, len(known)) for word in words]
        assert interner.intern(f"{' '.join(words)}\n".encode()).tolist() == [*expected, NEWLINE]
    assert interner.lines().decode().split() == list(known)


@given(st.lists(st.text("ab\x01ż😀", min_size=1, max_size=15) | st.sampled_from(["a" * 12, "a" * 13, "a" * 40])))
def test_strings_of_any_length_are_numbered_and_sorted(words):
    interner, distinct = Interner(), list(dict.fromkeys(words))
    assert interner.intern(" ".join(words).encode()).tolist() == [distinct.index(word) for word in words]
    assert interner.picked(interner.order()).decoded() == sorted(distinct)


@given(TEXT)
def test_the_short_cut_for_many_chunks_changes_nothing(text):
    splitter, lines = Splitter(Reading()), "".join(f"{chunk}\n" for chunk in [*text.split(), "x.."])
    assert splitter.split(lines * 600, bool).split() == splitter.split(lines, bool).split() * 600


def test_a_wrap_is_no_boundary(read, toy):
    paragraph = toy.text[:5000].replace("\n", " ")
    assert read([textwrap.fill(paragraph, 37)]) == read([paragraph])


def test_spelling():
    tokens = ["Żółw", ",", '"', "[comma]", "=1+1", "L’", "10 000", "„"]
    words = ["żółw", "[comma]", "[quote]", "[[comma]]", "=1+1", "l'", "10_000", "„"]
    assert spell(tokens) == spell_listed(words) == words
    assert [unspell(word) for word in words[1:4]] == tokens[1:4]


def test_limits_and_patterns(read):
    with pytest.raises(cw.InputError, match="max_token_length"):
        read(["x" * 200_000])
    assert len(read(["x" * 200_000], max_token_length=300_000)[0]) == 200_000
    assert read(["a-b, c"], token_pattern=r"\w+") == ["a b c"]
    for pattern in "(a)", "(":
        with pytest.raises(cw.InputError, match="token_pattern"):
            read(["a b"], token_pattern=pattern)


def store_in(folder, files, reading=Reading(), jobs=1):  # noqa: B008
    parts = [folder / f"job{job}" for job in range(jobs)]
    for job, part in enumerate(parts):
        write_chunks(files, part, reading, job, jobs)
    write_store(parts, folder / "store", reading)
    return TokenStore(folder / "store")


def test_counts_and_pairs_of_a_small_corpus():
    with temporary_store(["Ala ma kota. Kota ma Ala."], Reading()) as tokens:
        vocabulary = Vocabulary.count(tokens)
        pairs = Pairs.count(tokens, vocabulary)
    assert vocabulary.words == ["[period]", "ala", "kota", "ma"]
    assert vocabulary.counts.tolist() == [2, 2, 2, 2]
    assert (vocabulary.capitalised.tolist(), vocabulary.uncapitalised.tolist()) == ([0, 1, 0, 0], [0, 0, 1, 2])
    expected = [[0, 0, 0, 0, 2], [1, 0, 0, 1, 0], [1, 0, 0, 1, 0], [0, 1, 1, 0, 0], [0, 1, 1, 0, 0]]
    assert pairs.right.toarray().tolist() == expected


def test_sampled_pairs_estimate_the_exact_ones(toy, monkeypatch):
    with temporary_store([toy.text, "Rzadkie słowo"], Reading()) as tokens:
        vocabulary = Vocabulary.count(tokens)
        exact = Pairs.count(tokens, vocabulary).right
        monkeypatch.setattr("cw.corpus.pairs.EXACT_TOKENS", tokens.size // 4)
        sampled = Pairs.count(tokens, vocabulary).right
    assert sampled.nnz < exact.nnz / 2
    np.testing.assert_allclose(sampled.sum(axis=1)[:4], exact.sum(axis=1)[:4], rtol=0.15)
    assert sampled[vocabulary.number["rzadkie"], vocabulary.number["słowo"]] == 1


@pytest.mark.parametrize(("kind", "end"), [("text", "! \r\n"), ("lines", "\n")])
def test_large_files_are_cut_whatever_their_lines_end_with(tmp_path, monkeypatch, kind, end):
    (tmp_path / "a.txt").write_bytes(f"Ala ma kota{end}".encode() * 10_000)
    monkeypatch.setattr(shards, "PIECE_BYTES", 16_000)
    write_chunks([tmp_path / "a.txt"], tmp_path / "chunks", Reading(format=kind), 0, 2)
    write_store([tmp_path / "chunks"], tmp_path / "half", Reading())
    assert 15_000 <= TokenStore(tmp_path / "half").size <= 22_000


def test_shards_and_pieces_give_the_tokens_of_one_reading(toy, tmp_path, monkeypatch):
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    files[0].write_text(toy.text.replace("a.\n", "a\n"), encoding="utf-8")
    files[1].write_text("Inny tekst", encoding="utf-8")
    whole = store_in(tmp_path / "whole", files)
    monkeypatch.setattr(shards, "PIECE_BYTES", 16_000)
    monkeypatch.setattr(shards, "THREAD_BYTES", 16_000)
    monkeypatch.setattr(store, "BLOCK_TOKENS", 1000)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    split = store_in(tmp_path, files, jobs=3)
    assert len(list(tmp_path.glob("job*/*"))) == 6
    assert split.reading == whole.reading
    assert split.forms == whole.forms
    assert np.concatenate(list(split.blocks())).tolist() == whole.read(0, whole.size).tolist()

    files[0].write_bytes(files[0].read_bytes() * 8 + b"\xb3")
    with pytest.raises(cw.InputError, match="line 32001"):
        write_chunks(files, tmp_path / "faulty", Reading(), 2, 3)


def test_a_share_is_the_start_of_the_corpus(tmp_path):
    (tmp_path / "a.txt").write_text("b a b c d e")
    store_in(tmp_path, [tmp_path / "a.txt"])
    assert Vocabulary.count(TokenStore(tmp_path / "store", 0.5)).words == ["b", "a"]
