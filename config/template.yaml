# Run this with `cw run <this file>`. Paths are relative to the folder that you run it in.

# Results go to results/<name>/.
name: experiment

# Files, folders, globs or archives: plain text, TEI, CoNLL-U, vertical, Leipzig or JSON Lines.
corpus: [corpus]
# encoding: windows-1250   # only for files that are not UTF-8
# format: tokenised        # a sentence a line, with spaces between tokens
# main_language: true      # drop the sentences of other languages

# Gold only scores the classes. Without it, runs are ranked by measures that need none.
# gold: lexicon.tsv        # or morfeusz, lemminflect, or CoNLL-U files

# Several seeds show how stable a result is.
seeds: [0, 1, 2]

# Each entry is a grid, and each list in it is an axis.
experiments:
  - method: paradigm
    classes: [8, 12, 17]
    # share: [0.25, 0.5, 1]  # how much text is enough?

  # - method: paper
  #   features: 200
  #   targets: 10000
  #   window: [1, 2]
  #   threshold: [500, 1000]
  #   strategies: all
