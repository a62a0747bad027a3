from cw.experiment.running import run_job
from cw.experiment.stages.models import table

run_job(table, snakemake)
