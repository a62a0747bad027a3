from cw.experiment.running import run_job
from cw.experiment.stages.corpus import pairs

run_job(pairs, snakemake)
