from cw.experiment.running import run_job
from cw.experiment.stages.corpus import counts

run_job(counts, snakemake)
