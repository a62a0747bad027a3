"""What users stored with a release opens whole in this one.

Each archive here was made by the release that it is named after, from invented text: models, a results folder, and
in `expected/` what that release read from them. Never make an archive again; add one for each new format.
"""

import json
import shutil
from pathlib import Path

import pytest

import cw

MODELS = ["paradigm", "unsupos"]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("0.1.0.tar.xz"), tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)


def expected(name):
    return Path("expected", name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("saved_again", [False, True])
def test_a_model_keeps_its_words_classes_tree_and_tagger(stored, command, name, saved_again):
    if saved_again:
        cw.load(name).save(name)
    model, tree = cw.load(name), json.loads(expected(f"{name}.json"))
    assert model.table.tsv() == expected(f"{name}.tsv")
    assert model.fine.tolist() == tree["fine"]
    assert {count: model.cut(int(count)).classes.tolist() for count in tree["cuts"]} == tree["cuts"]
    assert command("tag", name, "new.txt") == expected(f"{name}.conllu")


def test_results_keep_every_clustering(stored, command):
    runs = [file.stem for file in Path("expected").glob("r*.tsv")]
    assert len(runs) == 6
    for run in runs:
        assert command("classes", "results/frozen", "--run", run) == expected(f"{run}.tsv")
        command("export", "results/frozen", "--run", run, "-o", f"{run}.graphml")
    assert cw.evaluate("results/frozen", "gold.tsv")["f_beta"] == pytest.approx(0.803, abs=5e-4)
