from cw.experiment.running import run_job
from cw.experiment.stages.paper import graph

run_job(graph, snakemake)
