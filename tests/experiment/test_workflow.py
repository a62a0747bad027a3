"""The whole workflow, by its results."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest

import cw
from cw.experiment.bundle import BUNDLE, SNAKEFILE
from cw.experiment.results import model_folder
from cw.files.outputs import RECORD

CW = [sys.executable, "-m", "cw"]
PAPER = {
    "method": "paper",
    "features": 30,
    "window": 1,
    "threshold": [200, 10**7],
    "strategies": [["top", "top"], ["top", "dist_log"]],
}
EXPERIMENT = {
    "name": "toy",
    "corpus": "{text} ż.txt",
    "gold": "gold.tsv",
    "seeds": [0, 1],
    "experiments": [PAPER, {"classes": [3, 6]}],
}
RESULTS = "scores.tsv", "summary.tsv", "classes.tsv"


def prepare(folder, toy_folder, **keys):
    folder.mkdir(exist_ok=True)
    shutil.copy(toy_folder / "corpus.txt", folder / "{text} ż.txt")
    shutil.copy(toy_folder / "gold.tsv", folder)
    (folder / "toy.yaml").write_text(json.dumps(EXPERIMENT | keys))
    return folder


def run(folder, *options, fails=False, **environment):
    done = subprocess.run(
        [*CW, "run", "toy.yaml", *options], cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert bool(done.returncode) == fails, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def table(folder, name):
    return pd.read_csv(folder / "results/toy" / name, sep="\t")


@pytest.fixture(scope="module")
def finished(toy_folder, tmp_path_factory):
    folder = prepare(tmp_path_factory.mktemp("a run"), toy_folder)
    return folder, run(folder, PYTHONHASHSEED="1")


def test_the_results(finished, command, toy_folder):
    folder, printed = finished
    scores, summary = table(folder, "scores.tsv"), table(folder, "summary.tsv")
    assert len(scores) == scores["run"].nunique() == 2 * (2 * 3 + 2) == 2 * len(summary)
    assert (scores[scores["threshold"] == 10**7][["words", "f_beta"]] == 0).all(axis=None)
    assert summary["f_beta"].is_monotonic_decreasing
    best = summary.iloc[0]
    assert (best["method"], best["classes"]) == ("paradigm", 6)
    assert best["f_beta"] == pytest.approx(scores[scores["classes"] == 6]["f_beta"].mean(), abs=1e-5)
    first_seed = best["runs"].split()[0]
    assert command("classes", folder / "results/toy", "--run", first_seed) == (
        toy_folder / "model/classes.tsv"
    ).read_text(encoding="utf-8")
    assert command("classes", folder / "results/toy") == (folder / "results/toy/classes.tsv").read_text(
        encoding="utf-8"
    )
    assert "Results are in results/toy/" in printed
    assert "using those as the 10000 targets" in printed
    record = json.loads((folder / "results/toy/provenance.json").read_bytes())
    assert (record["gold"], list(record["inputs"])) == ("gold.tsv", ["{text} ż.txt", "gold.tsv"])
    assert {"summary.csv", "summary.tex", "merging.svg", "parameters.svg"} < {
        file.name for file in (folder / "results/toy/figures").iterdir()
    }


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in run(finished[0])


def test_a_runs_graph_can_be_exported(finished, command, tmp_path):
    paper = table(finished[0], "scores.tsv").query("threshold == 200").iloc[0]
    command("export", finished[0] / "results/toy", "--run", paper["run"], "-o", tmp_path)
    assert pd.read_csv(tmp_path / "edges.txt", sep="\t", header=None)[2].min() >= 200


def test_a_killed_run_finishes_with_the_same_bytes(finished, toy_folder, tmp_path):
    prepare(tmp_path, toy_folder, shards=2)
    killed = subprocess.Popen([*CW, "run", "toy.yaml"], cwd=tmp_path, start_new_session=True, stderr=subprocess.DEVNULL)
    while not any(tmp_path.glob("results/toy/work/model/.*partial*")) and killed.poll() is None:
        time.sleep(0.01)
    os.killpg(killed.pid, signal.SIGKILL)
    killed.wait()
    assert "Clearing the lock" in run(tmp_path, "--cores", "1", PYTHONHASHSEED="2")
    for name in RESULTS:
        assert (tmp_path / "results/toy" / name).read_bytes() == (finished[0] / "results/toy" / name).read_bytes()


def test_going_back_to_earlier_settings_brings_their_results_back(finished, toy_folder, tmp_path):
    folder = shutil.copytree(finished[0], tmp_path / "copy")
    results = folder / "results/toy"
    mine = {"figures/mine.svg": "a drawing", "figures/sizes.svg": "retouched", "summary.tsv": "edited", "notes": "!"}
    for name, text in mine.items():
        (results / name).write_text(text)
    run(prepare(folder, toy_folder, gold=None, experiments=[PAPER], min_coverage=0.9))
    assert "f_beta" not in table(folder, "scores.tsv")
    assert len(table(folder, "classes.tsv")) > 300
    run(prepare(folder, toy_folder))
    assert table(folder, "scores.tsv").equals(table(finished[0], "scores.tsv"))
    kept = "figures/mine.svg", "figures/sizes.kept-1.svg", "summary.kept-1.tsv", "notes"
    assert [(results / name).read_text() for name in kept] == list(mine.values())
    assert len(list(results.rglob("*.kept-*"))) == 2


def test_a_first_run_refuses_a_file_in_its_way_before_any_job(toy_folder, tmp_path):
    (tmp_path / "results/toy").mkdir(parents=True)
    (tmp_path / "results/toy/scores.tsv").write_text("mine")
    assert "scores.tsv is in the way" in run(prepare(tmp_path, toy_folder), fails=True)
    assert (tmp_path / "results/toy/scores.tsv").read_text() == "mine"
    assert not (tmp_path / "results/toy/logs").exists()


def test_results_without_a_record_of_checksums_run_again(finished, tmp_path):
    results = shutil.copytree(finished[0], tmp_path / "copy") / "results/toy"
    (results / RECORD).unlink()
    shutil.rmtree(results / "work/publish")
    (results / "scores.tsv").write_text("perhaps edited")
    run(tmp_path / "copy")
    assert (results / "scores.kept-1.tsv").read_text() == "perhaps edited"
    assert table(tmp_path / "copy", "scores.tsv").equals(table(finished[0], "scores.tsv"))


def test_any_run_is_a_model_and_a_data_frame(finished, command, toy_folder):
    results = cw.Results(finished[0] / "results/toy")
    assert cw.load(results.folder).table.tsv() == results.table().tsv()
    assert "Class=" in command("tag", results.folder, stdin="Na do.")
    without_model = results.scores.query("threshold == 200")["run"].iloc[0]
    classes, model = results.classes(without_model).query("word != '[crlf]'"), results.model(without_model)
    pairs = {(label, model.class_of(word)) for word, label in zip(classes["word"], classes["class"], strict=True)}
    assert len(pairs) == classes["class"].nunique() == model.class_count
    for path in toy_folder / "model", toy_folder / "gold.tsv":
        assert "--run chooses among" in command("explore", path, "--run", without_model, fails=True)


def test_labels_that_were_taught_to_a_winner_outlast_it(finished, toy, toy_folder, tmp_path):
    folder = shutil.copytree(finished[0], tmp_path / "copy")
    results = folder / "results/toy"
    cw.load(results).teach({"na": "ADP", toy.forms["noun"][0][0]: "NOUN"}).save(model_folder(results))
    assert cw.load(results).upos([["na"]]) == [["ADP"]]
    run(prepare(folder, toy_folder, experiments=[{"classes": 3}]))
    assert (cw.load(results).class_count, cw.load(results).tags) == (3, ["ADP", "NOUN"])


def test_a_failure_ends_with_its_cause(toy_folder, tmp_path):
    (prepare(tmp_path, toy_folder) / "{text} ż.txt").write_text("")
    assert "error: the corpus is empty" in run(tmp_path, fails=True)[-400:]
    assert (
        run(prepare(tmp_path, toy_folder, sedes=1), fails=True).splitlines()[-1]
        == "error: unknown key `sedes`; did you mean `seeds`?"
    )


def test_token_scores_shares_and_a_method_that_finds_nothing(toy_folder, tmp_path):
    grids = [{"classes": 6, "share": 0.5}, {"method": "shared_neighbours", "share": 0.5}]
    run(
        prepare(
            tmp_path, toy_folder, gold=str(toy_folder / "gold.conllu"), seeds=0, experiments=grids, main_language=True
        )
    )
    found, nothing = table(tmp_path, "summary.tsv").to_dict("records")
    assert found["many_to_one"] > 0.9
    assert nothing["words"] == 0


def test_the_languages_task(toy, toy_folder, tmp_path):
    (tmp_path / "other.txt").write_text(toy.text[::-1].translate(str.maketrans("aeiouk", "αειουκ")), encoding="utf-8")
    run(prepare(tmp_path, toy_folder, task="languages", corpus="*.txt", gold=None, experiments=[{"sentences": 100}]))
    assert table(tmp_path, "summary.tsv")["recall"].tolist() == [1, 1, 1]


def test_the_senses_task(toy_folder, tmp_path):
    run(prepare(tmp_path, toy_folder, task="senses", experiments=[{"band": 30, "pairs": 2}]))
    assert table(tmp_path, "summary.tsv")["part_of_speech"].tolist() == ["verb", "noun", "adjective"]


def snakemake(folder, *options, fails=False):
    done = subprocess.run(
        [sys.executable, "-m", "snakemake", *map(str, options)], cwd=folder, capture_output=True, text=True
    )
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_it_passes_the_lint_and_makes_snakemakes_report(finished, tmp_path):
    lint = snakemake(finished[0], "-s", BUNDLE / "Snakefile", "--lint", "--configfile", "toy.yaml", fails=True)
    # Jobs run in the environment that cw is installed in, so rules name none of their own.
    titles = {line.strip(" *:") for line in lint.splitlines() if line.lstrip().startswith("*")}
    assert titles == {"Specify a conda environment or container for each rule."}
    run(finished[0], "--report", str(tmp_path / "report.html"))
    assert "merging" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_it_works_as_a_module(toy_folder, tmp_path):
    config = EXPERIMENT | {"seeds": 0, "experiments": [{"classes": 6}]}
    lines = [
        "module words:",
        f"    snakefile: {str(SNAKEFILE)!r}",
        "    config: config",
        "use rule * from words as words_*",
    ]
    (tmp_path / "Snakefile").write_text("\n".join(lines) + "\n")
    snakemake(prepare(tmp_path, toy_folder, **config), "--cores", 2, "--configfile", "toy.yaml")
    assert (tmp_path / "results/toy/classes.tsv").read_bytes() == (toy_folder / "model/classes.tsv").read_bytes()
