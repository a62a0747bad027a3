from cw.experiment.running import run_job
from cw.experiment.stages.models import cuts

run_job(cuts, snakemake)
