# Word senses, scored with pseudo-words. For English text of your own:
#   snakemake --configfile config/senses.yaml --config name=senses-en corpus=my/novels gold=lemminflect
name: senses
task: senses
corpus: eltec-pol
gold: morfeusz
seeds: [0, 1, 2]
experiments:
  - method: [profiles, plain]
    band: [1000, 300, 100]
