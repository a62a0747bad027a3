import os
from pathlib import Path

import pytest

import cw
from cw.experiment.bundle import BUNDLE
from cw.experiment.config import Experiment
from cw.experiment.plan import Plan
from cw.experiment.provenance import software
from cw.experiment.reference import key_reference
from cw.experiment.yaml_file import read_config

LAST = "html_report", "publish"  # which follow any change


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"corpus.txt": "a b", "list.txt": "a", "gold.tsv": "a\tnoun"}.items():
        Path(name).write_text(text)


def stages(grid=None, **keys):
    paper = {"method": "paper", "function_words": "list.txt"} | (grid or {})
    config = {"name": "x", "corpus": "corpus.txt", "gold": "gold.tsv", "experiments": [paper]} | keys
    return set(Plan(Experiment.of(config)).jobs)


def changed(before, after):
    return sorted(folder.parent.name for folder in after - before if folder.parent.name not in LAST)


def test_a_change_renames_just_what_depends_on_it():
    before = stages()
    assert stages() == before
    assert changed(before, stages({"window": 3})) == ["graph", "scores", "summary", "vectors", "whispers"]
    assert changed(before, stages({"update": "stepwise"})) == ["scores", "summary", "whispers"]
    Path("gold.tsv").write_text("a\tverb")
    assert changed(before, after := stages()) == ["gold", "scores", "summary"]
    Path("list.txt").write_text("b")
    assert changed(after, stages()) == ["graph", "scores", "selection", "summary", "vectors", "whispers"]


def test_new_text_with_the_old_size_and_date_is_noticed():
    before, status = stages(), Path("corpus.txt").stat()
    Path("corpus.txt").write_text("b a")
    os.utime("corpus.txt", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert not before & stages()


def test_new_code_is_noticed(monkeypatch):
    before = stages()
    monkeypatch.setitem(software(), "code", "edited")
    assert not before & stages()


def test_a_finished_graph_serves_on():
    before = stages({"threshold": [500, 1000]})
    (graph,) = (folder for folder in before if folder.parent.name == "graph")
    graph.mkdir(parents=True)
    assert changed(before, stages({"threshold": [500, 700, 1000]})) == ["scores", "summary", "whispers"]
    assert changed(before, after := stages({"threshold": [300, 500, 1000]})) == [
        "graph",
        "scores",
        "summary",
        "whispers",
    ]
    assert graph in after


@pytest.mark.parametrize(
    ("grid", "keys", "message"),
    [
        ({"treshold": 5}, {}, "did you mean `threshold`"),
        ({"window": [1, 0]}, {}, "`window`"),
        ({"window": []}, {}, "empty list"),
        ({"strategies": [["best"]]}, {}, "`strategies`"),
        ({"method": "brown"}, {}, "`method`"),
        ({"function_words": "nowhere.txt"}, {}, "nowhere.txt"),
        ({}, {"seed": 1}, "did you mean `seeds`"),
        ({}, {"name": "../x"}, "`name`"),
        ({}, {"corpus": "nowhere"}, "nowhere"),
        ({}, {"gold": "morfeus"}, "morfeus"),
        ({}, {"rank_by": "purity", "gold": None}, "needs `gold`"),
        ({}, {"rank_by": "v_measure"}, "needs tagged text"),
        ({}, {"rank_by": "agreement"}, "two `seeds`"),
        ({}, {"corpora": {"a": "corpus.txt"}}, "not both"),
        ({}, {"corpus": None, "corpora": {False: "corpus.txt"}}, "in quotes"),
        ({}, {"corpus": None, "corpora": {"../a": "corpus.txt"}}, "names a folder"),
        ({}, {"corpus": None, "corpora": {"a": {"corpus": "corpus.txt", "glod": "x"}}}, "corpus a: .* mean `gold`"),
        ({}, {"corpus": None, "corpora": {"a": {"corpus": "corpus.txt", "seeds": 1}}}, "top level"),
        ({}, {"experiments": [{"table": "nowhere.tsv"}]}, "nowhere.tsv"),
        ({}, {"weights": {"article": 1}}, "article"),
    ],
)
def test_mistakes_are_named(grid, keys, message):
    with pytest.raises(cw.InputError, match=message):
        stages(grid, **keys)


def test_a_repeated_key_is_refused():
    Path("a.yaml").write_text("name: x\nexperiments:\n  - window: 1\n    window: 2\n")
    with pytest.raises(cw.InputError, match="line 4: `window` is given twice"):
        read_config(Path("a.yaml"))


@pytest.mark.parametrize(
    "file", [BUNDLE / "polish.yaml", *sorted(BUNDLE.glob("config/*.yaml"))], ids=lambda file: file.name
)
def test_the_shipped_experiments_can_be_planned(file):
    Path("config").symlink_to(BUNDLE / "config")
    config, files = read_config(file), {"corpus": ["corpus.txt", "list.txt"]}
    local = {"corpora": dict.fromkeys(config["corpora"], files)} if "corpora" in config else files
    plan = Plan(Experiment.of(config | local))
    assert plan.summary.sources


def test_the_reference_of_keys_is_current():
    assert (BUNDLE / "config/README.md").read_text(encoding="utf-8") == key_reference(), "run `make docs`"
