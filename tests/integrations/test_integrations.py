import shutil

import pytest


@pytest.fixture(scope="module")
def taught(model, toy):
    labels = {cases[case][0]: part for part, cases in toy.forms.items() for case in range(3)}
    return model.teach(labels | {".": "PUNCT", "na": "ADP", "ma": "AUX"})


def test_the_spacy_component(taught, toy, tmp_path):
    spacy = pytest.importorskip("spacy")
    import cw.integrations.spacy  # noqa: F401

    taught.save(tmp_path / "model")
    nlp = spacy.blank("xx")
    nlp.add_pipe("cw_tagger", config={"model": str(tmp_path / "model")})
    assert not hasattr(nlp.get_pipe("cw_tagger"), "model"), "spaCy may read it before the saved copy is open"
    nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(tmp_path / "model")
    nlp, sentences = spacy.load(tmp_path / "pipeline"), toy.sentences[:5]

    doc = nlp("\n\n".join(map(" ".join, sentences)))
    tokens = [token for token in doc if not token.is_space]
    tags = [tag for found in taught.upos(sentences) for tag in found]
    assert [token.tag_ for token in tokens] == tags
    assert [token.pos_ for token in tokens] == [tag if tag.isupper() else "" for tag in tags]
    assert [token._.word_class for token in tokens] == [c for found in taught.tag_sentences(sentences) for c in found]

    partly_tagged = spacy.tokens.Doc(nlp.vocab, ["na", "ma"], pos=["X", ""])
    assert [[token.pos_ for token in doc] for doc in nlp.pipe([partly_tagged, ""])] == [["X", "AUX"], []]


def test_the_nltk_tagger(taught, toy, toy_folder, model):
    pytest.importorskip("nltk")
    from cw.integrations.nltk import Tagger

    sentences = toy.sentences[:50]
    tagged = [list(zip(*pair, strict=True)) for pair in zip(sentences, taught.upos(sentences), strict=True)]
    assert Tagger(taught).accuracy(tagged) == 1
    assert Tagger(toy_folder / "model").tag(["."]) == [(".", str(model.class_of(".")))]
