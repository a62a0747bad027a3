import numpy as np

import cw
from cw.corpus.counted import Corpus
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.teaching import sample
from cw.teaching.sample import Sample


def draw(sentences, *seeds):
    with temporary_store(sentences, Reading()) as store:
        corpus = Corpus.count(store)
        return [Sample.draw(corpus, seed) for seed in seeds]


def sentences_of(drawn):
    return [drawn.sentence(number) for number in range(len(drawn))]


def test_a_small_corpus_is_kept_whole(toy):
    assert sentences_of(*draw(toy.sentences, 0)) == toy.sentences


def test_a_large_one_gives_whole_sentences_that_cover_its_words(toy, monkeypatch):
    monkeypatch.setattr(sample, "PASSAGE_TOKENS", 100)
    monkeypatch.setattr(sample, "KEPT_PASSAGES", 5)
    first, again, other = draw(toy.sentences, 0, 0, 1)
    assert sentences_of(first) == sentences_of(again) != sentences_of(other)
    assert set(map(tuple, sentences_of(first))) < set(map(tuple, toy.sentences))
    assert set(first.forms) == {token for sentence in toy.sentences for token in sentence}
    assert np.bincount(first.words).min() >= sample.EXAMPLES

    monkeypatch.setattr(sample, "MOST_EXAMPLE_TOKENS", 300)
    assert len(draw(toy.sentences, 0)[0].tokens) < 900


def test_endless_sentences_are_cut():
    assert max(map(len, sentences_of(*draw([["a", "b"] * 3000], 0)))) == sample.LONGEST_SENTENCE


def test_examples_are_spaced_as_written():
    (drawn,) = draw(["One (two), three. Four two"], 0)
    assert drawn.uses(drawn.words[2], 5) == [("One (", "two", "), three."), ("Four ", "two", "")]


def test_a_model_can_be_shared_without_its_sentences(model, folder):
    model.without_sentences().save(folder)
    assert (len(model.sample), len(cw.load(folder).sample)) == (4000, 0)
