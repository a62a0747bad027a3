"""The report and the explorer, in headless Chromium."""

import http.client
import json
import subprocess
import sys
import threading
from itertools import combinations

import pytest

import cw
from cw.views.explorer import Explorer
from cw.views.server import serve
from cw.views.subject import Subject

HOSTILE = ["</script><img/src=x/onerror=alert(1)>", "=1+1", "$x_{$", "<!--"]


def wait_for(page, selector, text):
    page.locator(selector, has_text=text).wait_for()


def test_an_experiments_report(page, toy, toy_folder, tmp_path):
    lines = [" ".join([*words, HOSTILE[number % 4]]) for number, words in enumerate(toy.sentences)]
    (tmp_path / "corpus.tok").write_text("\n".join(lines), encoding="utf-8")
    grids = [{"classes": [5, 7]}, {"method": "paper", "features": 30, "strategies": ["top", "top"]}]
    config = {"name": "toy", "corpus": "corpus.tok", "gold": str(toy_folder / "gold.tsv"), "experiments": grids}
    (tmp_path / "toy.yaml").write_text(json.dumps(config))
    subprocess.run([sys.executable, "-m", "cw", "run", "toy.yaml"], cwd=tmp_path, check=True)
    page.goto((tmp_path / "results/toy/report.html").as_uri())

    assert all(word in page.inner_text("#classes") for word in [*HOSTILE, "noun", "verb"])
    assert page.eval_on_selector_all("img", "all => all.map(image => image.naturalWidth > 0)") == [True] * 7
    assert page.locator(".sentence").count() == 5
    page.fill("#word", HOSTILE[0])
    assert f"{HOSTILE[0]} occurs 1,000 times" in page.inner_text("#found")
    page.fill("#filter", "paradigm")
    assert page.locator("#summary tbody tr").count() == 2
    for first in "7", "5":
        page.locator("#summary th", has_text="clusters").click()
        assert first in page.locator("#summary tbody tr").first.inner_text().split("\t")
    page.fill("#filter", "paper level=2")
    assert page.locator("#summary tbody tr").count() == 1


def test_a_models_report(page, command, toy_folder, tmp_path):
    command("report", toy_folder / "model", "-o", tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    assert page.locator("#classes .chip").all_inner_texts() == list("012345")
    page.fill("#word", ".")
    assert "occurs 4,000 times" in page.inner_text("#found")


@pytest.fixture
def server():
    """Serves 40 cliques of ten nodes in a chain; the first clique has the hostile names."""
    names = HOSTILE + [f"n{number}" for number in range(4, 400)]
    edges = [
        (names[a], names[b], 5) for start in range(0, 400, 10) for a, b in combinations(range(start, start + 10), 2)
    ]
    edges += [(names[start - 1], names[start], 5) for start in range(10, 400, 10)]
    from cw.whispers.inputs import as_graph

    with serve(Explorer(Subject("cliques", as_graph(edges, True, "error")))) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def point_at(page, number):
    disc = page.evaluate("async n => (await import('./explorer.js')).graph.discs[n]", number)
    box = page.locator("#graph").bounding_box()
    page.mouse.move(box["x"] + disc["x"], box["y"] + disc["y"])
    return disc


def test_the_explorer(page, server):
    page.goto(f"http://127.0.0.1:{server.server_port}/")
    wait_for(page, "#caption", "40 classes")
    point_at(page, 0)
    page.mouse.down()
    page.mouse.up()
    wait_for(page, "#caption", "Class 0: 10 nodes")

    page.fill("#search", "n9")
    page.press("#search", "Enter")
    wait_for(page, "#caption", "neighbourhood of n9: 11 nodes")
    before = point_at(page, 0)
    assert "90% of its votes" in page.inner_text("#tip")
    picture = page.locator("#graph").screenshot()
    page.uncheck("#labels")
    assert page.locator("#graph").screenshot() != picture
    page.fill("#node-size", "12")
    far = point_at(page, 5)
    page.mouse.move(900, 800)
    page.mouse.wheel(0, 200)
    page.wait_for_timeout(100)
    assert point_at(page, 0)["radius"] == 2 * before["radius"]
    assert point_at(page, 5)["y"] != far["y"]

    page.click("#step")
    wait_for(page, "#sweep", "classes in view: 11")
    page.click("#play")
    wait_for(page, "#sweep", "classes in view: 2")

    page.fill("[name=max_degree]", "9")
    page.click("#options button")
    wait_for(page, "#legend", "max_degree 9")
    page.fill("#search", HOSTILE[0])
    page.press("#search", "Enter")
    wait_for(page, "#caption", HOSTILE[0])
    with page.expect_download() as saving:
        page.click("#save-csv")
    saved = saving.value.path().read_text(encoding="utf-8")
    assert "\n'=1+1," in saved
    assert "\nn9,-1" in saved
    page.select_option("[name=mutation]", "dec")
    page.click("#options button")
    wait_for(page, "#error", "mutation_rate")


@pytest.mark.parametrize("headers", [{"Host": "elsewhere.example"}, {"Sec-Fetch-Site": "cross-site"}])
def test_other_sites_cannot_read_the_graph(server, headers):
    assert server.server_address[0] == "127.0.0.1"
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request("GET", "/state", headers=headers)
    assert connection.getresponse().status == 403


def test_a_models_stored_classes_come_first(toy_folder):
    from cw.views.subject import open_subject

    explorer = Explorer(open_subject(toy_folder / "model"))
    assert explorer.table(0, "tsv").splitlines()[1] == f"[period]\t{cw.load(toy_folder / 'model').class_of('.')}"
    assert len(explorer.view(0)["nodes"]) == 6
