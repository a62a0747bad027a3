"""The labelling page, in headless Chromium, and its server."""

import http.client
import json
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

import cw
from cw.views import labelling
from cw.views.labelling import Labelling
from cw.views.server import Server

MARKUP = "<img/src=x/onerror=alert(1)>"


@pytest.fixture
def folder(toy_folder, tmp_path):
    return shutil.copytree(toy_folder / "model", tmp_path / "model")


@contextmanager
def command_running(folder, port=0):
    """Ends with a kill, so only what is on the disk survives."""
    command = [sys.executable, "-m", "cw", "label", folder, "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(word for word in process.stdout.readline().split() if word.startswith("http"))
        finally:
            process.kill()


@contextmanager
def serving(folder, tags=()):
    with Server(Labelling(folder, tags).site()) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def settled(page):
    """The word in question, once the page has its answer."""
    page.locator("body[aria-busy=false]").wait_for()
    return page.inner_text("#word")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return settled(page)


def look_up(page, word):
    page.keyboard.press("/")
    page.keyboard.insert_text(word)
    return press(page, "Enter")


def test_a_session_with_a_restart(page, folder, toy):
    def labels():
        return cw.load(folder).labels

    with command_running(folder) as address:
        page.goto(address)
        first = settled(page)
        assert {cell.lower() for cell in page.locator("#uses td:nth-child(2)").all_inner_texts()} == {first}
        second = press(page, "n")
        assert labels().words == {first: ("NOUN",)}
        assert "NOUN 100%" in page.inner_text("#guess")
        assert press(page, " ") not in (first, second)
        assert press(page, "Backspace") == second
        assert press(page, "Backspace") == first
        assert not labels()
        press(page, "Shift+V", "a")
        assert look_up(page, "NA") == "na"
        press(page, "o")

    with command_running(folder, urlsplit(address).port):
        guessed = settled(page)
        press(page, "Enter")  # the page goes on without a reload
        assert list(labels().words.items())[:2] == [(first, ("VERB", "ADJ")), ("na", ("ADP",))]
        assert guessed in labels().words
        assert "3 labelled · estimated accuracy" in page.inner_text("#progress")

        page.click("[data-view=passage]")
        page.locator(".token").nth(1).click()
        press(page, "x")
        assert page.locator(".token.own").all_inner_texts() == [f"{toy.sentences[0][1]}\nX"]
        assert list(labels().tokens()) == [(toy.sentences[0][1], "X")]

        page.click("[data-view=classes]")
        page.locator("fieldset legend").first.click()
        ticked = [box.get_attribute("value") for box in page.locator(".chosen :checked").all()]
        page.locator(".chosen :checked").first.click()
        press(page, "m")
        assert [word for word, tags in labels().words.items() if tags == ("PROPN",)] == ticked[1:]
        press(page, "Backspace")
        assert len(labels().words) == 3


def test_right_to_left_text_markup_and_own_tags(page, tmp_path):
    cw.induce([["IBM", "הכלב", "הגדול", "רץ", "מהר", "אל", "הבית", "שלנו", "."], [MARKUP, "."]] * 20).save(tmp_path)
    with serving(tmp_path, ["Thing", "Deed"]) as server:
        page.goto(server.address)
        settled(page)
        look_up(page, "הכלב")
        before, word, after = (cell.bounding_box()["x"] for cell in page.locator("#uses td").all()[:3])
        assert before > word > after
        page.evaluate(
            "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'א', code: 'KeyT', bubbles: true}))"
        )
        settled(page)
        assert look_up(page, MARKUP) == MARKUP
        page.keyboard.press("+")
        page.keyboard.insert_text(MARKUP)
        press(page, "Enter")
        assert page.locator("#tags b").all_inner_texts() == ["Thing", "Deed", MARKUP]
        for view in "classes", "passage":
            page.click(f"[data-view={view}]")
            settled(page)
            assert MARKUP in page.inner_text(f"#{view}")
        first, second = (token.bounding_box()["x"] for token in page.locator(".token").all()[:2])
        assert first > second
    assert cw.load(tmp_path).labels.words["הכלב"] == ("Thing",)


def test_only_the_page_itself_may_write(folder):
    def status(**headers):
        connection = http.client.HTTPConnection(*server.server_address)
        body = json.dumps({"word": "na", "tags": ["ADP"]})
        connection.request("POST", "/answer", body, {"Content-Type": "application/json"} | headers)
        return connection.getresponse().status

    with serving(folder) as server:
        assert server.server_address[0] == "127.0.0.1"
        foreign = {
            "Origin": "null",
            "Host": "other.example",
            "Sec-Fetch-Site": "same-site",
            "Content-Type": "text/plain",
        }
        assert {status(**{name: value}) for name, value in foreign.items()} == {403}
        assert not cw.load(folder).is_taught
        assert status(Origin=server.address[:-1]) == 200
        assert cw.load(folder).is_taught


def test_labels_added_elsewhere_meanwhile_survive(folder):
    session = Labelling(folder)
    session.answer("na", ["ADP"])
    cw.load(folder).teach({"ma": "AUX"}).save(folder)
    with pytest.raises(cw.InputError, match="nothing to undo"):
        session.undo()
    session.answer("w", ["ADP"])
    assert list(cw.load(folder).labels.words) == ["na", "ma", "w"]
    assert not list(folder.glob("*kept*"))


def test_slow_learning_does_not_hold_up_the_next_question(folder, monkeypatch):
    session, release = Labelling(folder), threading.Event()
    monkeypatch.setattr(labelling, "estimated_accuracy", lambda learner: release.wait(20))
    first = session.next()["question"]["word"]
    state = session.answer(first, ["X"])
    release.set()
    assert state["question"]["word"] != first
    assert state["accuracy"] is None
