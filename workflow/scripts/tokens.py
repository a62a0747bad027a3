from cw.experiment.running import run_job
from cw.experiment.stages.corpus import tokens

run_job(tokens, snakemake)
