from cw.experiment.running import run_job
from cw.experiment.stages.corpus import chunks

run_job(chunks, snakemake)
