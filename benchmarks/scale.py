"""Generated corpora of 100, 200 and 1,000 million words. Needs up to 20 GB of temporary disk."""

import json
import os
import sys
from pathlib import Path

from benchmarks.generating import write_grown
from benchmarks.measuring import CW, process, row
from benchmarks.workflow import stages

_TO_STORE = """
import sys, cw.corpus.shards as shards, cw.corpus.reading as reading
with shards.temporary_store(sys.argv[1], reading.Reading()): pass
"""


def scale(folder: Path) -> None:
    text = folder / "generated.txt"
    write_grown(text, 200_000_000)
    row("wc -w, 200M words", process("wc", "-w", text, repeats=2, env=os.environ | {"LC_ALL": "C.UTF-8"}))
    row("token store, 200M words", process(sys.executable, "-c", _TO_STORE, text, repeats=2))
    grid = {"method": "paper", "features": 200, "targets": 25_000, "window": 3, "threshold": 500, "strategies": "all"}
    (folder / "eight.yaml").write_text(json.dumps({"name": "eight", "corpus": text.name, "experiments": [grid]}))
    row("configuration 8, 200M words", process(*CW, "run", "eight.yaml", cwd=folder))
    stages(folder / "results/eight")
    for millions in 100, 1000:
        write_grown(text, millions * 10**6)
        cost = process(*CW, "induce", text, "-o", folder / "model")
        words = (folder / "model/classes.tsv").read_bytes().count(b"\n") - 1
        row(f"cw induce, {millions:,}M words", cost, f"{words:,} distinct")
