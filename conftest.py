"""What the examples in docstrings can use without defining it."""

import shutil

import pytest

import cw


@pytest.fixture(scope="session")
def example_model():
    nouns, verbs = ["dog", "cat", "owl", "moth"], ["sees", "hears", "eats"]
    phrases = [f"{article} {noun}" for article in ("the", "a") for noun in nouns]
    return cw.induce(
        [f"{one} {verb} {other}.".capitalize() for one in phrases for verb in verbs for other in phrases], classes=4
    )


@pytest.fixture(autouse=True)
def example_names(request, doctest_namespace):
    """`cw`, a small `model`, and a finished experiment in `results/example`."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update(cw=cw, model=request.getfixturevalue("example_model"))
        folder = request.getfixturevalue("tmp_path")
        shutil.unpack_archive(request.config.rootpath / "tests/released/0.1.0.tar.xz", folder, filter="data")
        (folder / "results/frozen").rename(folder / "results/example")
        request.getfixturevalue("monkeypatch").chdir(folder)
