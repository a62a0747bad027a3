from cw.experiment.running import run_job
from cw.experiment.stages.models import model

run_job(model, snakemake)
