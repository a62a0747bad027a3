import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cw.files.outputs import write_text

ROOT = Path(__file__).parents[2]


def shell(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )


def test_help_loads_no_heavy_library():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, cw.cli; print(*sys.modules)"], text=True
    ).split()
    assert not {"numpy", "numba", "pandas", "pydantic"} & set(loaded)


def test_a_closed_pipe_is_quiet(toy_folder):
    done = shell("cw tag model corpus.txt | head -n 1; cw describe model | true", toy_folder)
    assert (done.stdout, done.stderr) == ("# sent_id = 1\n", "")


@pytest.mark.parametrize(
    "line",
    [
        "induce nowhere -o m",
        "tag nowhere",
        "cluster nowhere",
        "cluster .",
        "evaluate nowhere --gold x",
        "classes .",
        "run nowhere.yaml",
        "languages nowhere -o d",
        "senses nowhere --word a",
        "explore nowhere",
        "report .",
    ],
)
def test_a_missing_input_gets_one_line(command, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    assert re.fullmatch(r"error: .*\n", command(*line.split(), fails=True))


@pytest.mark.parametrize(
    "line",
    [
        "cluster out/edges.txt -o out/edges.txt",
        "export out/edges.txt -o out",
        "senses out --word a -o out/edges.txt",
        "report model --gold out/edges.txt -o out/edges.txt",
    ],
)
def test_no_command_overwrites_its_input(command, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    write_text(Path("out/edges.txt"), "a b\n")
    assert "is an input" in command(*line.split(), fails=True)
    assert Path("out/edges.txt").read_text() == "a b\n"


@pytest.mark.parametrize("name", ["induce", "languages"])
def test_a_users_files_in_an_earlier_output_stay(command, toy_folder, tmp_path, name):
    command(name, toy_folder / "corpus.txt", "-o", tmp_path / "out")
    notes = [tmp_path / "out/notes.txt", tmp_path / "out/old/classes.tsv"]
    for file in notes:
        write_text(file, "My own words.")
    command(name, notes[0], "-o", tmp_path / "out")
    assert [file.read_text() for file in notes] == ["My own words."] * 2


def test_a_report_replaces_only_a_page_that_it_does_not_read(command, toy_folder, tmp_path):
    for name in "corpus.txt", "text.html":
        write_text(tmp_path / name, "Mine.")
    report, page = ("report", toy_folder / "model"), tmp_path / "text.html"
    assert "not a page" in command(*report, "-o", tmp_path / "corpus.txt", fails=True)
    assert "is an input" in command(*report, "--text", page, "-o", page, fails=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Mine."] * 2


def test_tagging_a_folder_skips_the_output_in_it(toy, toy_folder, tmp_path):
    (tmp_path / "a.conllu").write_text(toy.conllu(500), encoding="utf-8")
    done = shell(f"cw tag '{toy_folder}/model' . > b.conllu", tmp_path)
    assert "it is the output" in done.stderr
    assert (tmp_path / "b.conllu").read_text(encoding="utf-8").count("\n\n") == 500


def test_export_reads_as_cluster_does_and_names_its_formats(command, tmp_path):
    (tmp_path / "edges").write_bytes("ż,b,1\nb,ż,2\n".encode("cp1250"))
    arguments = "export", tmp_path / "edges", "--encoding", "windows-1250", "--repeated", "sum", "-o"
    command(*arguments, tmp_path / "out")
    assert (tmp_path / "out/edges.txt").read_text() == "1\t2\t3\n2\t1\t3\n"
    assert "graphml" in command(*arguments, tmp_path / "out.gexf", fails=True)


def test_the_tutorials_commands_work(toy, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/novel.txt").write_text(toy.text, encoding="utf-8")
    (tmp_path / "new.txt").write_text(toy.text[:200], encoding="utf-8")
    (tmp_path / "gold.conllu").write_text(toy.conllu(100), encoding="utf-8")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"), re.DOTALL)
    answering = "sed -i.bak 's/,,/,noun,/' questions.csv; cw teach"
    done = shell("\n".join(blocks).replace("cw teach", answering), tmp_path)
    assert done.returncode == 0, done.stderr
    assert "\tNOUN\t_\t_\t_\t_\t_\tClass=" in (tmp_path / "new.conllu").read_text(encoding="utf-8")
    assert "v_measure" in done.stdout
    assert (tmp_path / "results/experiment/report.html").exists()
