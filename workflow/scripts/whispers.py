from cw.experiment.running import run_job
from cw.experiment.stages.paper import whispers

run_job(whispers, snakemake)
