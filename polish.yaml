# Degórski's final configurations, and our default method beside them. The keys are in config/README.md.
name: polish
corpus: eltec-pol
gold: morfeusz
seeds: [0, 1, 2, 3, 4]
experiments:
  # Configurations 7, 5 and 4
  - &paper
    method: paper
    features: [200, 370]
    targets: 10000
    window: [1, 2, 3]
    threshold: [500, 1000, 2000]
    function_words: [null, config/polish-function-words.txt]
    strategies: all
  # Configuration 8
  - <<: *paper
    targets: 25000
    window: 3
  - method: paradigm
    classes: [8, 17]
