from cw.experiment.running import run_job
from cw.experiment.stages.paper import vectors

run_job(vectors, snakemake)
