usage:
  mandatory-flags:
    desc: Install the package first, with `pip install '.[all]'`, and name your experiment file.
    flags: --configfile config/demo.yaml
  software-stack-deployment:
    conda: false
    apptainer: false
    apptainer+conda: false
  report: true
