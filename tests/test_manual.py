"""The manual's examples run, its links lead somewhere, and what is generated is current."""

import re
import shutil
from pathlib import Path

import networkx
import pytest

import cw
from tools import api, keywords

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs(code, toy, model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("texts/novel.txt").write_text(toy.text, encoding="utf-8")
    model.teach({"na": "ADP", ".": "PUNCT"}).save("model")
    shutil.unpack_archive(ROOT / "tests/released/0.1.0.tar.xz", filter="data")
    Path("results/frozen").rename("results/mine")
    names = {"cw": cw, "graph": networkx.karate_club_graph()}
    exec(code, names)
    assert len(names) > 3, "the example defines nothing"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_generated_files_are_current():
    assert api.TARGET.read_text(encoding="utf-8") == api.reference(), "run `make docs`"
    assert keywords.TARGET.read_text(encoding="utf-8") == keywords.keywords(), "run `make docs`"


def test_every_public_name_is_listed_and_has_an_example():
    assert dir(cw) == sorted(["InputError", *cw._HOMES])
    assert [name for name in cw._HOMES if ">>>" not in getattr(cw, name).__doc__] == []
