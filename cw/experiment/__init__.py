"""Parameter grids, and the stages that the Snakemake workflow runs for them."""
