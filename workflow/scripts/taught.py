from cw.experiment.running import run_job
from cw.experiment.stages.models import taught

run_job(taught, snakemake)
