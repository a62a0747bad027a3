from cw.experiment.running import run_job
from cw.views.report import html_report

run_job(html_report, snakemake)
