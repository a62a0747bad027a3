# snakemake --configfile polish.yaml --workflow-profile profiles/slurm
# Needs snakemake-executor-plugin-slurm (the `slurm` extra), and a folder that all nodes share.
executor: slurm
jobs: 100
retries: 2               # each retry asks for twice the memory
latency-wait: 60
rerun-incomplete: true
rerun-triggers: [mtime]
default-resources:
  runtime: 120           # minutes
  # slurm_partition: short
  # slurm_account: my-project
