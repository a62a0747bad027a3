from cw.experiment.running import run_job
from cw.experiment.stages.scoring import gold

run_job(gold, snakemake)
