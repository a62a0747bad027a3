from cw.experiment.running import run_job

run_job("cw.experiment.stages.corpus:chunks", snakemake)
