from cw.experiment.running import run_job

run_job("cw.views.report:html_report", snakemake)
