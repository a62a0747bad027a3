# The methods on sixteen languages of many families. docs/experiments.md credits their data.
# Induction reads the words of all of a language's files, never their tags. The test files are scored.
name: world
corpora:
  Bambara: {corpus: world/bam, gold: world/bam/test}
  Basque: {corpus: world/eu, gold: world/eu/test}
  Chinese: {corpus: world/zh, gold: world/zh/test}
  Finnish: {corpus: world/fi, gold: world/fi/test}
  Hausa: {corpus: world/hau, gold: world/hau/test}
  Hebrew: {corpus: world/he, gold: world/he/test}
  Indonesian: {corpus: world/id, gold: world/id/test}
  Korean: {corpus: world/ko, gold: world/ko/test}
  Shona: {corpus: world/sna, gold: world/sna/test}
  Swahili: {corpus: world/swa, gold: world/swa/test}
  Thai: {corpus: world/th, gold: world/th/test}
  Turkish: {corpus: world/tr, gold: world/tr/test}
  Urdu: {corpus: world/ur, gold: world/ur/test}
  Wolof: {corpus: world/wo, gold: world/wo/test}
  Yoruba: {corpus: world/yor, gold: world/yor/test}
  Zulu: {corpus: world/zul, gold: world/zul/test}
seeds: [0, 1, 2]
min_coverage: 0  # the measures over tokens already count what a method leaves out
experiments:
  - method: paradigm
    classes: 17  # as many as the gold has tags
  - method: unsupos
    classes: 17
  - method: paper
    targets: 2000
    window: 1
    threshold: 300
    strategies: [top]
  # Another tool's classes, from a file for each corpus:
  # - {method: brown, table: "brown/{corpus}/paths"}
