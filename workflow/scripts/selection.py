from cw.experiment.running import run_job
from cw.experiment.stages.paper import selection

run_job(selection, snakemake)
