import shutil

import pytest


@pytest.fixture
def folder(toy_folder, tmp_path):
    """A model folder that the test may change."""
    return shutil.copytree(toy_folder / "model", tmp_path / "model")


@pytest.fixture(scope="session")
def upos_of(toy):
    """The right tag of any word of the toy language."""
    names = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ"}
    small = {".": "PUNCT", "się": "AUX", "by": "AUX", "ma": "AUX"}
    return lambda word: names.get(toy.tags.get(word.lower())) or small.get(word, "ADP")


@pytest.fixture(scope="session")
def taught(model, upos_of):
    return model.teach({word: upos_of(word) for word in model.ask(25)})


@pytest.fixture
def file(tmp_path):
    def write(text, name="labels.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write
