from cw.experiment.running import run_job
from cw.experiment.stages.senses import pseudowords

run_job(pseudowords, snakemake)
