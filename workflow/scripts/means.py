from cw.experiment.running import run_job
from cw.experiment.stages.summary import means

run_job(means, snakemake)
