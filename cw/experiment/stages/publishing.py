"""From `work/` to the top of the results folder, where the user keeps files too."""

import shutil
from pathlib import Path

from cw.experiment.results import is_results
from cw.files.outputs import filling

_NOT_RESULTS = shutil.ignore_patterns(".*", "headline.txt")


def publish(out: Path, summaries: list[Path], reports: list[Path], results: str, places: list[str]) -> None:
    folder = Path(results)
    # This job's own folder tells Snakemake which plan the files belong to, so that of an earlier plan must go.
    for earlier in folder.glob("work/publish/[!.]*"):
        shutil.rmtree(earlier)
    with filling(folder, earlier_output=is_results(folder)) as draft:
        for place, *sources in zip(places, summaries, reports, strict=True):
            for source in sources:
                shutil.copytree(source, draft / place, ignore=_NOT_RESULTS, dirs_exist_ok=True)
