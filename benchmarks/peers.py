"""Brown clustering's and ClusterCat's token scores in the sixteen languages."""

from pathlib import Path

from benchmarks.generating import write_tokenised
from benchmarks.held_out import CLASSES, reference, scores_of, shown
from benchmarks.measuring import peer, process, row
from benchmarks.treebanks import WORLD, Study
from cw.model.table import WordTable

#: Each program's variable, its arguments for the tokenised file `text`, and the table that it writes.
PROGRAMS = {
    "WCLUSTER": (["--text", "text", "--c", CLASSES, "--output_dir", "brown"], "brown/paths"),
    "CLUSTERCAT": (["--in", "text", "--out", "classes", "--classes", CLASSES, "--threads", 2], "classes"),
}


def peers(folder: Path) -> None:
    programs = {path: usage for variable, usage in PROGRAMS.items() if (path := peer(variable))}
    for study in (Study(language, "world") for language in WORLD):
        write_tokenised(study.text(), folder / "text")
        for program, (arguments, output) in programs.items():
            process(program, *arguments, cwd=folder)
            table = folder / output  # ClusterCat cuts long words, even inside a letter
            table.write_text(table.read_text(encoding="utf-8", errors="ignore"), encoding="utf-8")
            scores = scores_of(reference(study, "test"), WordTable.read(table))
            row(study.language, Path(program).name, shown(scores))
