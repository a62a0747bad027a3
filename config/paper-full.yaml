# All eight configurations of the paper, with the derivatives of its section 6.3.
name: paper-full
corpus: eltec-pol
gold: morfeusz
seeds: [0, 1, 2, 3, 4]
experiments:
  - {method: paper, strategies: all, features: 110, targets: 4200, window: 3, threshold: 150}   # 1
  - {method: paper, strategies: all, features: 200, targets: 4200, window: 2, threshold: 150}   # 2
  - {method: paper, strategies: all, features: 110, targets: 10000, window: 2, threshold: 150}  # 3
  - {method: paper, strategies: all, features: 200, targets: 10000, window: 3, threshold: 300}  # 6
  # 7, 5 and 4, with their derivatives
  - &derived
    method: paper
    features: [200, 370]
    targets: 10000
    window: [1, 2, 3]
    threshold: [150, 500, 1000, 2000]
    function_words: [null, config/polish-function-words.txt]
    strategies: all
  # 8. Threshold 150 is left out: it gives over 200 million edges.
  - <<: *derived
    targets: 25000
    window: 3
    threshold: [500, 1000, 2000]
