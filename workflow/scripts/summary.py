from cw.experiment.running import run_job
from cw.experiment.stages.summary import summary

run_job(summary, snakemake)
