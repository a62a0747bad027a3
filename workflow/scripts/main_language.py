from cw.experiment.running import run_job
from cw.experiment.stages.languages import main_language

run_job(main_language, snakemake)
