"""Draws a finished experiment."""

from pathlib import Path

from cw.experiment.jobs import logged
from cw.views.report import report_experiment

with logged(Path(snakemake.log[0])):
    report_experiment(Path(snakemake.output.page).parent)
