# For `--software-deployment-method conda`. Jobs import `cw` itself from the Python that runs Snakemake.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11
