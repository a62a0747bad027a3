"""The report, in a headless browser."""

import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import cw
from cw.views import summary_table, sweep_figures

HOSTILE = ["</script><img/src=x/onerror=alert(1)>", "=1+1", "$x_{$", "<!--"]
TO_HEBREW = str.maketrans("abcdegijklmnoprstuwyząćęłż", "אבגדהוזחטיכלמנסעפצקרשתךםןף")


def run(folder, **config):
    (folder / "toy.yaml").write_text(json.dumps({"name": "toy"} | config))
    done = subprocess.run([sys.executable, "-m", "cw", "run", "toy.yaml"], cwd=folder, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return folder / "results/toy", done.stdout


@pytest.fixture(scope="module")
def sweep(toy, toy_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    lines = [" ".join([*words, HOSTILE[number % 4]]) for number, words in enumerate(toy.sentences)]
    (folder / "corpus.tok").write_text("\n".join(lines), encoding="utf-8")
    sequences = [["top", "top"], ["top", "dist_log"]]
    paper = {"method": "paper", "features": 30, "window": 1, "threshold": [200, 10**7], "strategies": sequences}
    grids = [{"classes": [5, 7]}, paper]
    return run(folder, corpus="corpus.tok", gold=str(toy_folder / "gold.tsv"), experiments=grids)[0]


@pytest.fixture(scope="module")
def study(toy, toy_folder, tmp_path_factory):
    """Two corpora with treebanks, one of them right to left and with labels, and another tool's classes for each."""
    folder, corpora = tmp_path_factory.mktemp("study"), {}
    for name, letters in {"latin": {}, "hebrew": TO_HEBREW}.items():
        paths = "".join(f"{len(part):b}\t{word}\t1\n" for word, part in toy.tags.items())
        text = "".join(f"{' '.join(words)}\n" for words in toy.sentences)
        for suffix, content in {"tok": text, "conllu": toy.conllu(300), "paths": paths}.items():
            (folder / f"{name}.{suffix}").write_text(content.translate(letters), encoding="utf-8")
        corpora[name] = {"corpus": f"{name}.tok", "gold": f"{name}.conllu"}
    rows = [line.split("\t") for line in toy.conllu(20).splitlines() if line]
    (folder / "labels.tsv").write_text("word\ttag\n" + "".join(f"{r[1]}\t{r[3]}\n" for r in rows), encoding="utf-8")
    corpora["latin"]["labels"] = "labels.tsv"
    grids = [{"classes": 6}, {"method": "other", "table": "{corpus}.paths"}]
    return run(folder, corpora=corpora, seeds=[0, 1], experiments=grids)


def show(page, folder):
    page.goto((folder / "report.html").as_uri())


def column(page, name):
    place = page.locator("#summary th").all_inner_texts().index(name)
    return page.locator(f"#summary td:nth-child({place + 1})").all_inner_texts()


def look_up(page, query):
    page.fill("#word", query)
    return page.inner_text("#found")


def test_words_stay_text_and_every_figure_is_drawn(page, sweep):
    show(page, sweep)
    assert all(word in page.inner_text("#classes") for word in [*HOSTILE, "noun", "verb"])
    assert page.eval_on_selector_all("img", "all => all.map(image => image.naturalWidth > 0)") == [True] * 7
    assert page.locator(".sentence").count() == 5
    assert f"{HOSTILE[0]} occurs 1,000 times" in look_up(page, HOSTILE[0])
    assert "0.488" not in page.inner_text(".cards")  # the gold is not Polish


def test_the_filter_takes_conditions_letters_sequences_and_shown_values(page, sweep):
    show(page, sweep)
    best = column(page, "f_beta")[0]
    counts = {"paradigm": 2, "paper level=2": 4, "s = 200": 3, "coverage<0.5": 3, "paper coverage>=0.5": 3}
    counts |= {'strategies="top top"': 2, "strategies=top": 2, "method!=paper": 2, "classes=7": 1, "level<=1": 2}
    for query, count in counts.items():
        page.fill("#filter", query)
        assert len(column(page, "method")) == count, query
    for query in best, f"f_beta={best}":
        page.fill("#filter", query)
        assert best in column(page, "f_beta")
    page.fill("#filter", "constructor>1")
    assert page.inner_text("#shown") == "There is no column constructor."
    page.fill("#filter", "")
    page.select_option("#sequence", "top dist_log")
    assert column(page, "strategies") == ["top dist_log"] * 2


def test_the_table_sorts_by_keyboard_marks_poor_coverage_and_survives_back(page, sweep):
    show(page, sweep)
    assert column(page, "eligible") == ["yes"] * 5 + ["no"] * 3
    assert page.locator(".ineligible").count() == 3
    page.fill("#filter", "paradigm")
    for order in ["7", "5"], ["5", "7"]:
        page.get_by_role("button", name="classes", exact=True).press("Enter")
        assert column(page, "classes") == order
    page.goto("data:text/html,elsewhere")
    page.go_back()
    page.locator("#shown", has_text="2 of 2" if page.input_value("#filter") else "8 of 8").wait_for()


def test_a_figure_is_rounded_once():
    rows = pd.DataFrame({"f_beta": [0.514501], "threshold": [1e7]})
    assert [cells["texts"] for cells in summary_table.page_table(rows, ["threshold"])["columns"]] == [
        ["0.515"],
        ["10000000"],
    ]
    assert "0.515" in summary_table.latex(rows, ["threshold"])


def test_the_heat_map_has_every_column_and_no_winner_that_covers_too_little():
    settings = {"targets": 10, "window": 1, "features": 5, "function_words": None}
    runs = {"f_beta": [0.9, 0.4], "coverage": [0.01, 0.8], "eligible": [False, True]}
    rows = pd.concat([pd.DataFrame(runs | settings | {"threshold": s}) for s in range(100, 118)], ignore_index=True)
    svg = sweep_figures._parameters(rows.sort_values("f_beta", ascending=False), "f_beta").svg.decode()
    assert "s = 117" in svg
    assert (svg.count(">0.40<"), svg.count(">0.90<")) == (18, 0)


def test_on_a_phone_figures_scroll_and_the_page_does_not(page, sweep):
    page.set_viewport_size({"width": 390, "height": 800})
    show(page, sweep)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert min(page.eval_on_selector_all("img", "all => all.map(image => image.width / image.naturalWidth)")) > 0.9


def test_a_study_compares_corpora_and_tools(page, command, study):
    folder, printed = study
    results = cw.Results(folder)
    assert results.scores.groupby(["corpus", "method"]).size().tolist() == [1, 2, 1, 2]
    assert results.scores["run"].is_unique
    table = pd.read_csv(folder / "comparison.tsv", sep="\t", index_col="corpus")
    assert table.loc["(mean)"].tolist() == pytest.approx(table.loc[["latin", "hebrew"]].mean().tolist(), abs=1e-6)
    other = results.scores.query("corpus == 'latin' and method == 'other'").iloc[0]
    alone = cw.evaluate(folder.parents[1] / "latin.paths", folder.parents[1] / "latin.conllu")
    assert table.loc["latin", "other"] == other["v_measure"] == pytest.approx(alone["v_measure"], abs=1e-6)
    assert "V-measure, as means over seeds" in printed
    assert "(mean)" in (folder / "figures/corpora-v_measure.tex").read_text(encoding="utf-8")
    assert command("classes", folder, "--run", other["run"]).count("\n") > 300
    assert "corpora/latin" in command("tag", folder, stdin="na", fails=True)

    show(page, folder)
    assert f"{other['v_measure']:.3f}" in page.locator(".comparison").first.inner_text()
    page.get_by_role("link", name="hebrew").first.click()
    assert page.locator(".card").first.inner_text().startswith("V-measure")
    assert "The gold's coverage" in page.inner_text(".cards")
    assert {"NOUN", "VERB", "ADJ"} <= set(page.locator("#classes .named b").all_inner_texts())
    first, second = (page.locator(".sentence .chip").nth(place).bounding_box() for place in (0, 1))
    assert first["x"] > second["x"]
    latex = (folder / "corpora/hebrew/figures/summary.tex").read_text(encoding="utf-8")
    assert r"method & v\_measure & v\_measure\_sd" in latex
    assert r"gold\_coverage" in latex


def test_labels_give_a_winner_named_tags(page, command, study):
    folder = study[0] / "corpora/latin"
    show(page, folder)
    assert page.locator(".card").first.inner_text().startswith("Accuracy")
    assert page.get_by_alt_text("Named tags against the gold").count() == 1
    assert {"NOUN", "VERB", "PUNCT"} <= set(page.locator(".sentence sub").all_inner_texts())

    arguments = "evaluate", folder, "--gold", study[0].parents[1] / "latin.conllu"
    scores = json.loads(command(*arguments, "--json"))
    cells = pd.DataFrame(scores["confusion"])
    assert scores["accuracy"] == sum(cells.loc[tag, tag] for tag in cells) / cells.sum(axis=None).sum() > 0.8
    assert "gold \\ given" in command(*arguments)


def test_search_reads_a_query_as_the_corpus_was_read(page, command, toy, tmp_path):
    extra = "Mr. Ash said don't go to İstanbul... l'homme saw a gar\xadden, isn't it.\n"
    (tmp_path / "corpus.txt").write_text(toy.text + extra, encoding="utf-8")
    few = {"method": "paper", "targets": 100, "features": 30, "strategies": ["top"]}
    cw.induce(tmp_path / "corpus.txt", **few).save(tmp_path / "model")
    command("report", tmp_path / "model")
    show(page, tmp_path / "model")
    for query in "...", "don't", "DON’T", "Mr.", "İstanbul", "gar\xadden", "l'homme", ",", "[comma]", "to go":
        assert " occurs " in look_up(page, query), query
        assert "not in the corpus" not in page.inner_text("#found"), query
    assert look_up(page, "garden") == "garden occurs once but has no class."
    for query in "constructor", "__proto__x", "gardens":
        assert "is not in the corpus." in look_up(page, query)
    assert "% of the text" in page.inner_text(".card.warning")


def test_a_file_that_took_the_corpus_s_name_stays_out_of_the_page(page, command, toy_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(toy_folder / "corpus.txt", ".")
    command("induce", "corpus.txt", "-o", "model")
    (tmp_path / "model/report.html").write_text("my own notes")
    (tmp_path / "corpus.txt").write_text("My password is swordfish, and I tell it to nobody at all.\n" * 9)
    command("report", "model")
    show(page, tmp_path / "model")
    assert "swordfish" not in page.content()
    assert "corpus.txt is no longer the file" in page.inner_text("#no-sentences")
    assert (tmp_path / "model/report.kept-1.html").read_text() == "my own notes"

    command("report", "model", "--text", "corpus.txt")
    assert "swordfish" in (tmp_path / "model/report.html").read_text(encoding="utf-8")
    assert len(list(tmp_path.glob("model/*.kept-*"))) == 1
    assert cw.load("model").class_count > 1
