import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import cw
from cw.corpus import datasets

CHECKSUMS = {"novel.xml": hashlib.sha256(b"text").hexdigest()}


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
    files = datasets.download("set", server, CHECKSUMS)
    (tmp_path / "novel.xml").unlink()
    assert [file.read_text() for file in datasets.download("set", server, CHECKSUMS)] == ["text"]
    assert files == [tmp_path / "cache/set/novel.xml"]


def test_a_failed_download_says_how_to_supply_the_files(server, tmp_path):
    with pytest.raises(cw.InputError, match="CW_DATA_DIR"):
        datasets.download("set", server, CHECKSUMS)
    (tmp_path / "novel.xml").write_text("changed")
    with pytest.raises(cw.InputError, match="checksum"):
        datasets.download("set", server, CHECKSUMS)
    assert not (tmp_path / "cache/set/novel.xml").exists()


def test_an_incomplete_copy_is_refused(tmp_path, monkeypatch):
    (tmp_path / "eltec-pol").mkdir()
    monkeypatch.setenv("CW_DATA_DIR", str(tmp_path))
    with pytest.raises(cw.InputError, match="lacks 100"):
        datasets.eltec_pol()
