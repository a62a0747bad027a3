name: owls
corpus: [a.txt]
seeds: [0, 1]
abbreviations: [Dr]
weights: {noun: 0.5}
experiments:
  - {method: paper, window: [1, 2]}
  - {classes: 8}
