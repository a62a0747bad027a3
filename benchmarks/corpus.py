"""Induction and tagging of a large corpus, beside Brown clustering and ClusterCat."""

import os
from functools import partial
from pathlib import Path

import cw
from benchmarks.generating import write_tokenised
from benchmarks.measuring import CW, Cost, alternating, call, environment, peer, process, releases, row
from benchmarks.peers import PROGRAMS
from cw.corpus.files import find_files
from cw.corpus.formats import lines_of
from cw.corpus.reading import Reading

ROUNDS = 3


def corpus(folder: Path) -> None:
    tokens = write_tokenised("eltec-pol", folder / "text")
    _inducing(folder)
    _tagging(folder / "tei", tokens, folder)
    novel = find_files(["eltec-pol"])[15]
    cold = os.environ | {"NUMBA_CACHE_DIR": str(folder / "numba")}
    row("cw induce, one novel, first run", process(*CW, "induce", novel, "-o", folder / "small", env=cold))
    row("cw induce, one novel", process(*CW, "induce", novel, "-o", folder / "small", repeats=3))
    row("cw --help", process(*CW, "--help", repeats=5))
    row("cw senses, one word", process(*CW, "senses", "eltec-pol", "--word", "zamek"))


def _inducing(folder: Path) -> None:
    paragraphs = (line for file in find_files(["eltec-pol"]) for line in lines_of(file, Reading()))
    (folder / "plain.txt").write_text("\n\n".join(paragraphs), encoding="utf-8")
    commands = {
        "cw induce, TEI": [*CW, "induce", "eltec-pol", "-o", "tei", "--classes", 17],
        "cw induce, plain text": [*CW, "induce", "plain.txt", "-o", "plain", "--classes", 17],
    }
    if earlier := releases().get("earlier"):
        commands["the earlier release, TEI"] = [earlier, "-m", "cw", "induce", "eltec-pol", "-o", "earlier"]
    for variable, (arguments, _) in PROGRAMS.items():
        if program := peer(variable):
            commands[Path(program).name] = [program, *arguments]
    costs: dict[str, Cost] = {}

    def run(name: str) -> None:
        costs[name] = process(*commands[name], cwd=folder, env=environment(str(commands[name][0])))

    times = alternating({name: partial(run, name) for name in commands}, ROUNDS)
    for name, own in times.items():
        row(name, own, f"{costs[name].megabytes:,.0f} MB", f"{own.median / times['cw induce, TEI'].median:.1f}x")


def _tagging(model: Path, tokens: int, folder: Path) -> None:
    (folder / "sentence.txt").write_text("Ala ma kota.")
    row("cw tag, one sentence", process(*CW, "tag", model, folder / "sentence.txt", repeats=3))
    tagging = process(*CW, "tag", model, "eltec-pol")
    row("cw tag, raw text", tagging, f"{tokens / tagging.seconds:,.0f} tokens/s")
    sentences = [line.split() for line in lines_of(folder / "text", Reading(format="tokenised"))][:100_000]
    rows = ("".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(words, 1)) + "\n" for words in sentences)
    (folder / "text.conllu").write_text("".join(rows), encoding="utf-8")
    tagging, size = process(*CW, "tag", model, folder / "text.conllu"), sum(map(len, sentences))
    row(f"cw tag, {size:,} tokens of CoNLL-U", tagging, f"{size / tagging.seconds:,.0f} tokens/s")
    seconds, _ = call(lambda: cw.load(model).tag_sentences(sentences), 2)
    row("Model.tag_sentences", f"{seconds:.2f} s", f"{size / seconds:,.0f} tokens/s")
