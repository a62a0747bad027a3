"""Runs the function of `cw.experiment.stages` that the plan names for this job."""

from pathlib import Path

from cw.experiment.jobs import logged, run_job

with logged(Path(snakemake.log[0])):
    run_job(**snakemake.params.job)
