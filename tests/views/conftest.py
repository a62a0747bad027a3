import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Fails the test on any console error, dialogue or request to another host."""
    page, faults = browser.new_page(viewport={"width": 1400, "height": 900}), []
    page.set_default_timeout(10_000)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("request", lambda r: r.url.startswith(("file:", "data:", "http://127.0.0.1:")) or faults.append(r.url))
    yield page
    page.close()
    assert faults == []
