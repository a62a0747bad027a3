import os
import shutil
import signal
import subprocess
import sys

import pytest

import cw
from cw.files.outputs import RECORD, filling, replacing, write_text
from cw.files.scratch import scratch


def fill(folder, files, **options):
    with filling(folder, **options) as drafts:
        for name, text in files.items():
            write_text(drafts / name, text)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != RECORD)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


@pytest.mark.parametrize("output", [replacing, filling])
def test_an_output_is_whole_or_absent(tmp_path, output):
    with pytest.raises(KeyboardInterrupt), output(tmp_path / "out") as draft:
        write_text(draft / "file", "half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    write_text(tmp_path / "link", "new")
    assert ((tmp_path / "private").stat().st_mode & 0o777, (tmp_path / "private").read_text()) == (0o600, "new")


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_appended_to(tmp_path, name):
    (tmp_path / "all").write_text("earlier\n")
    with (tmp_path / "all").open("a") as out:
        subprocess.run([sys.executable, "-m", "cw", "cluster", "-", "-o", name], input=b"a b", stdout=out, check=True)
    assert (tmp_path / "all").read_text() == "earlier\nnode\tclass\na\t0\nb\t0\n"


def test_only_cws_own_unedited_files_are_replaced_or_removed(tmp_path):
    fill(tmp_path, {"same": "1", "stale": "1", "edited.tsv": "1", "edited and stale": "1", "sub/own": "1"})
    mine = {"edited.tsv": "mine", "edited and stale": "mine", "sub/added": "mine"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    new = {"same": "2", "edited.tsv": "2", "sub/own": "2"}
    fill(tmp_path, new, earlier_output=True)
    assert contents(tmp_path) == mine | new | {"edited.kept-1.tsv": "mine"}


def test_a_file_in_the_way_stops_the_whole_output(tmp_path):
    (tmp_path / "b").write_text("mine")
    with pytest.raises(cw.InputError, match="in the way"):
        fill(tmp_path, {"a": "1", "b": "1"})
    assert contents(tmp_path) == {"b": "mine"}


def test_a_record_has_no_say_outside_its_folder(tmp_path):
    fill(tmp_path, {"mine": "1"})
    write_text(tmp_path / "out" / RECORD, (tmp_path / RECORD).read_text().replace("mine", "../mine"))
    fill(tmp_path / "out", {"a": "1"})
    assert (tmp_path / "mine").exists()


def test_saving_a_model_leaves_its_folder_in_place(model, toy_folder, tmp_path, monkeypatch):
    folder = shutil.copytree(toy_folder / "model", tmp_path / "model")
    folder.chmod(0o700)
    monkeypatch.chdir(folder)
    (folder / "classes.tsv").write_text("my corrections")
    with (folder / "notes.txt").open("w") as notes:
        model.cut(3).save(".")
        notes.write("written later")
    assert (folder.stat().st_mode & 0o777, cw.load(".").class_count) == (0o700, 3)
    assert (folder / "notes.txt").read_text() == "written later"
    assert (folder / "classes.kept-1.tsv").read_text() == "my corrections"


def test_scratch_is_cleared_only_once_its_owner_on_this_machine_is_dead(tmp_path, monkeypatch):
    script = "import pathlib, cw.files.scratch as s\nwith s.scratch(pathlib.Path(), 'x'): print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}

    def folders_seen():
        with scratch(tmp_path, "x"):
            return len(list(tmp_path.iterdir()))

    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **pipes) as owner:
        owner.stdout.readline()
        assert folders_seen() == 2
        os.kill(owner.pid, signal.SIGKILL)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr("socket.gethostname", lambda: "another machine")
        assert folders_seen() == 2
    assert folders_seen() == 1
