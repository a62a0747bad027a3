"""Induction and tagging through the command line and the API, beside Brown clustering and ClusterCat."""

import os
import sys
from pathlib import Path

import cw
from benchmarks.generating import write_tokenised
from benchmarks.measuring import CW, call, peer, process, row
from cw.corpus.files import find_files
from cw.corpus.formats import lines_of
from cw.corpus.reading import Reading


def corpus(folder: Path) -> None:
    model, tokenised, novels = folder / "model", folder / "tokenised.txt", find_files(["eltec-pol"])
    row("cw --help", process(*CW, "--help", repeats=5))
    cold = os.environ | {"NUMBA_CACHE_DIR": str(folder / "numba")}
    row("cw induce, one novel, first run", process(*CW, "induce", novels[15], "-o", model, env=cold))
    row("cw induce, one novel", process(*CW, "induce", novels[15], "-o", model, repeats=3))
    ours = process(*CW, "induce", "eltec-pol", "-o", model, "--classes", 17, repeats=3)
    row("cw induce eltec-pol", ours)
    row("cw.induce, eltec-pol", process(sys.executable, "-c", "import cw; cw.induce('eltec-pol')"))

    tokens = write_tokenised("eltec-pol", tokenised)
    peers = {
        "WCLUSTER": ["--text", tokenised, "--c", 17, "--output_dir", folder / "brown"],
        "CLUSTERCAT": ["--in", tokenised, "--out", folder / "classes", "--classes", 17, "--threads", 2],
    }
    for variable, arguments in peers.items():
        if program := peer(variable):
            theirs = process(program, *arguments, cwd=folder, repeats=2)
            row(Path(program).name, theirs, f"{theirs.seconds / ours.seconds:.1f}x ours")

    (folder / "sentence.txt").write_text("Ala ma kota.")
    row("cw tag, one sentence", process(*CW, "tag", model, folder / "sentence.txt", repeats=5))
    tagging = process(*CW, "tag", model, "eltec-pol")
    row("cw tag, raw text", tagging, f"{tokens / tagging.seconds:,.0f} tokens/s")
    sentences = [line.split() for line in lines_of(tokenised, Reading(format="tokenised"))][:200_000]
    rows = ("".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(words, 1)) + "\n" for words in sentences)
    (folder / "text.conllu").write_text("".join(rows), encoding="utf-8")
    tagging, size = process(*CW, "tag", model, folder / "text.conllu"), sum(map(len, sentences))
    row("cw tag, CoNLL-U", tagging, f"{size / tagging.seconds:,.0f} tokens/s")
    seconds, _ = call(lambda: cw.load(model).tag_sentences(sentences), 2)
    row("Model.tag_sentences", f"{seconds:.2f} s", f"{size / seconds:,.0f} tokens/s")
    row("cw senses, one word", process(*CW, "senses", "eltec-pol", "--word", "zamek"))
