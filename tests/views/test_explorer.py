"""The explorer, in a headless browser."""

import http.client
import threading
from contextlib import ExitStack
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from cw.views.explorer import STORED, Explorer
from cw.views.matching import counterparts, moved
from cw.views.server import Server
from cw.views.subject import Subject, open_subject
from cw.whispers.inputs import as_graph

HOSTILE = ["</script><img/src=x/onerror=alert(1)>", "=1+1", "$x_{$", "<!--"]


def cliques():
    """40 cliques of ten nodes in a chain; the first clique has the hostile names."""
    names = HOSTILE + [f"N{number}" for number in range(4, 400)]
    inside = [
        (names[a], names[b], 5) for start in range(0, 400, 10) for a, b in combinations(range(start, start + 10), 2)
    ]
    between = [(names[start - 1], names[start], 5) for start in range(10, 400, 10)]
    return Subject("cliques", as_graph(inside + between, True, "error"))


def stop(server):
    server.shutdown()
    server.server_close()


@pytest.fixture
def serve():
    with ExitStack() as running:

        def start(subject, port=0):
            server = Server(Explorer(subject).site(), port)
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            running.callback(stop, server)
            return server

        yield start


def wait_for(page, selector, text):
    page.locator(selector, has_text=text).wait_for()


def find(page, name):
    page.fill("#search", name)
    page.press("#search", "Enter")


def saved(page, kind):
    with page.expect_download() as saving:
        page.click(f"#save-{kind}")
    return saving.value.suggested_filename, saving.value.path().read_text(encoding="utf-8")


def point_at(page, number):
    disc = page.evaluate("async n => (await import('./explorer.js')).graph.discs[n]", number)
    box = page.locator("#graph").bounding_box()
    page.mouse.move(box["x"] + disc["x"], box["y"] + disc["y"])
    return disc


def test_drawing_sweeps_and_saving(page, serve):
    page.goto(serve(cliques()).address)
    wait_for(page, "#caption", "40 classes")
    point_at(page, 0)
    page.mouse.down()
    page.mouse.up()
    wait_for(page, "#caption", "Class 0: 10 nodes")

    find(page, "n9")
    wait_for(page, "#caption", "N9, in class 0: 10 neighbours")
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
    page.click("#cluster")
    wait_for(page, "#caption", "N9, without a class")
    find(page, HOSTILE[0])
    wait_for(page, "#caption", HOSTILE[0])
    _, text = saved(page, "csv")
    assert "\n'=1+1," in text
    assert "\nN9,-1" in text
    page.select_option("[name=mutation]", "dec")
    page.click("#cluster")
    wait_for(page, "#error", "mutation_rate")


def test_back_and_reload_keep_to_the_walk(page, serve):
    page.goto(serve(cliques()).address)
    page.get_by_role("link", name="Class 3", exact=True).click()
    wait_for(page, "#caption", "Class 3: 10 nodes")
    find(page, "N15")
    wait_for(page, "#caption", "N15")
    page.reload()
    wait_for(page, "#caption", "N15")
    for caption in "Class 3: 10 nodes", "40 classes":
        page.go_back()
        wait_for(page, "#caption", caption)
    page.go_forward()
    wait_for(page, "#caption", "Class 3: 10 nodes")


def test_lists_are_complete_and_fit_a_phone(page, serve):
    page.set_viewport_size({"width": 390, "height": 800})
    star = Subject("star", as_graph([("hub", f"leaf{number}", number + 0.5) for number in range(600)], True, "error"))
    page.goto(f"{serve(star).address}#kind=node&target=hub")
    page.click("#more")
    page.locator("#more").wait_for(state="hidden")
    rows = page.locator("#list tbody tr").all_inner_texts()
    assert (len(rows), rows[0].split(), rows[-1].split()) == (600, ["leaf599", "0", "599.5"], ["leaf0", "0", "0.5"])
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_seeds_get_their_own_names_files_and_moves(page, serve):
    ring = Subject("ring", as_graph([(f"n{number}", f"n{(number + 1) % 60}") for number in range(60)], True, "error"))
    page.goto(serve(ring).address)
    wait_for(page, "#caption", "The whole graph")
    first, requests = saved(page, "tsv"), []
    page.route("**/cluster", lambda route: requests.append(route))  # holds the request back
    page.fill("[name=seed]", "1")
    page.dblclick("#cluster")
    wait_for(page, "#busy", "Clustering")
    assert len(requests) == 1
    requests[0].continue_()
    page.wait_for_url("**seed*")
    assert page.locator("#result option").all_inner_texts() == ["seed 0", "seed 1"]
    second = saved(page, "tsv")
    assert (first[0], second[0]) == ("ring-seed-0.tsv", "ring-seed-1.tsv")

    old, new = (np.array([int(row.split()[1]) for row in text.splitlines()[1:]]) for _, text in (first, second))
    colours = page.evaluate("async () => (await import('./explorer.js')).graph.view.nodes.map(node => node.colour)")
    changed = np.count_nonzero(colours != old)
    assert 0 < changed == moved(new, old).sum()
    page.select_option("#against", label="seed 0")
    wait_for(page, "#caption", f"{changed} of 60 nodes moved since seed 0")


def test_classes_are_matched_by_what_they_share():
    old, new = np.array([0, 0, 0, 1, 1, 1, 1, -1]), np.array([1, 1, 0, 0, 0, 0, 2, -1])
    assert counterparts(new, old).tolist() == [1, 0, 4]
    assert np.flatnonzero(moved(new, old)).tolist() == [2, 6]


def test_a_stopped_or_restarted_server_is_told_and_nothing_is_saved(browser, serve):
    page, server, downloads = browser.new_page(), serve(cliques()), []  # a refused connection is a console error
    page.on("download", lambda download: downloads.append(download))
    page.goto(server.address)
    wait_for(page, "#caption", "40 classes")
    page.fill("[name=seed]", "5")
    page.click("#cluster")
    page.wait_for_url("**seed*")
    stop(server)
    page.click("#save-tsv")
    wait_for(page, "#error", "has stopped")
    serve(Subject("other", as_graph([("a", "b")], True, "error")), server.server_port)
    page.click("#save-tsv")
    wait_for(page, "#error", "was restarted")
    assert downloads == []
    page.click("#reload")
    wait_for(page, "#caption", "The whole graph")
    assert page.locator("#result option:checked").inner_text() == "seed 5"
    page.close()


def test_a_models_rarer_words_are_found_and_saved(page, serve, model, tmp_path):
    replace(model, vectors=model.vectors[:100]).save(tmp_path / "model")
    page.goto(serve(open_subject(tmp_path / "model")).address)
    wait_for(page, "#caption", "6 classes")
    find(page, ".")
    wait_for(page, "#caption", f"., in class {model.class_of('.')}")
    find(page, model.words[-1].upper())
    wait_for(page, "#caption", f"{model.words[-1]}, in class {model.classes[-1]}, is too rare")
    assert model.words[-1] in page.inner_text("#list")
    find(page, "zzz")
    wait_for(page, "#error", "zzz is not in the corpus")
    assert page.input_value("#result") == STORED
    rows = [row.split("\t") for row in saved(page, "tsv")[1].splitlines()[1:]]
    assert rows == [[word, str(label)] for word, label in zip(model.words, model.classes, strict=True)]


@pytest.mark.parametrize("headers", [{"Host": "elsewhere.example"}, {"Sec-Fetch-Site": "cross-site"}])
def test_other_sites_cannot_read_the_graph(serve, headers):
    server = serve(cliques())
    assert server.server_address[0] == "127.0.0.1"
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request("GET", "/state", headers=headers)
    assert connection.getresponse().status == 403
