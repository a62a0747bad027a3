from cw.experiment.running import run_job
from cw.experiment.stages.publishing import publish

run_job(publish, snakemake)
