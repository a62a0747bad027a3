from cw.experiment.running import run_job
from cw.experiment.stages.languages import separation

run_job(separation, snakemake)
