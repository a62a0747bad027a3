from cw.experiment.running import run_job
from cw.experiment.stages.corpus import transitions

run_job(transitions, snakemake)
