from cw.experiment.running import run_job
from cw.experiment.stages.scoring import scores

run_job(scores, snakemake)
