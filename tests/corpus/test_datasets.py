import hashlib
import lzma
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import cw
from cw.corpus import datasets


def novel(server):
    return {"novel.xml": datasets.Remote(f"{server}novel.xml", hashlib.sha256(b"text").hexdigest())}


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets, "cache_folder", lambda name: tmp_path / "cache" / name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/"
        running.shutdown()


def test_a_data_set_is_downloaded_once(server, tmp_path):
    (tmp_path / "novel.xml").write_text("text")
    files = datasets.download("set", novel(server))
    (tmp_path / "novel.xml").unlink()
    assert [file.read_text() for file in datasets.download("set", novel(server))] == ["text"]
    assert files == [tmp_path / "cache/set/novel.xml"]


def test_a_failed_download_says_how_to_supply_the_files(server, tmp_path):
    with pytest.raises(cw.InputError, match="CW_DATA_DIR"):
        datasets.download("set", novel(server))
    (tmp_path / "novel.xml").write_text("changed")
    with pytest.raises(cw.InputError, match="checksum"):
        datasets.download("set", novel(server))
    assert not (tmp_path / "cache/set/novel.xml").exists()


def test_an_incomplete_copy_is_refused(tmp_path, monkeypatch):
    (tmp_path / "eltec-pol").mkdir()
    monkeypatch.setenv("CW_DATA_DIR", str(tmp_path))
    with pytest.raises(cw.InputError, match="lacks 100"):
        datasets.eltec_pol()


def test_a_language_of_the_world_is_fetched_or_found(server, tmp_path, monkeypatch):
    rows = []
    for part in "dev", "test":
        (tmp_path / f"{part}.txt").write_text(part)
        rows.append([hashlib.sha256(part.encode()).hexdigest(), f"swa/swa_x-{part}.txt", f"{part}.txt"])
    monkeypatch.setattr(datasets, "_registry", lambda name: rows)
    monkeypatch.setattr(datasets, "GITHUB", server)
    monkeypatch.setenv("CW_DATA_DIR", str(tmp_path / "data"))
    assert [file.read_text() for file in datasets.DATA_SETS["world/swa"]()] == ["dev", "test"]

    (folder := tmp_path / "data/world/swa").mkdir(parents=True)
    (folder / "swa_x-test.conllu.xz").touch()
    assert datasets.DATA_SETS["world/swa/test"]() == [folder / "swa_x-test.conllu.xz"]
    with pytest.raises(cw.InputError, match=r"lacks swa_x-dev\.txt"):
        datasets.DATA_SETS["world/swa"]()


def test_the_checksums_are_those_of_the_supplied_treebanks(data):
    rows = [row for row in datasets._registry("world") if row[1].endswith("-test.conllu")]
    assert {path.split("/")[0] for _, path, _ in datasets._registry("world")} == set(datasets.WORLD)
    for checksum, path, _ in rows:
        assert hashlib.sha256(lzma.decompress(data(f"world/{path}.xz").read_bytes())).hexdigest() == checksum
