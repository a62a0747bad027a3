"""What the examples in docstrings can use without defining it."""

import shutil

import pytest

import cw


@pytest.fixture(scope="session")
def example_model():
    nouns = ["dog", "cat", "owl", "moth", "fox", "hen", "bee", "pig", "ant", "cow", "elk", "ram"]
    verbs = ["sees", "hears", "eats", "likes", "fears", "finds", "bites", "meets"]
    pairs = [(one, other) for one in nouns for other in nouns]
    text = [
        f"{article} {one} {verb} {article} {other}.".capitalize()
        for one, other in pairs
        for verb in verbs
        for article in ("the", "a")
    ]
    return cw.induce(text, classes=4)


@pytest.fixture(autouse=True)
def example_names(request, doctest_namespace):
    """`cw`, a small `model`, and a finished experiment in `results/example`."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update(cw=cw, model=request.getfixturevalue("example_model"))
        folder = request.getfixturevalue("tmp_path")
        shutil.unpack_archive(request.config.rootpath / "tests/released/0.1.0.tar.xz", folder, filter="data")
        (folder / "results/frozen").rename(folder / "results/example")
        request.getfixturevalue("monkeypatch").chdir(folder)
