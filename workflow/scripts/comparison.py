from cw.experiment.running import run_job
from cw.experiment.stages.summary import comparison

run_job(comparison, snakemake)
