# The slides' table of language separation. Give a folder with a file for each language, a sentence a line:
#   snakemake --configfile config/languages.yaml --config corpus=my/folder
name: languages
task: languages
corpus: languages
seeds: [0, 1, 2, 3, 4]
experiments:
  - method: [letters, plain]
    sentences: [100, 200, 500, 1000, 2000]
