"""Entropy and mutual information, in bits, from counts."""

import numpy as np

from cw.numeric.arrays import Floats, Ints, Sparse


def information(bigrams: Sparse) -> float:
    """Bits a token by which a class-bigram model's log-likelihood exceeds a unigram model's."""
    return max(entropy(bigrams.sum(axis=0)) + entropy(bigrams.sum(axis=1)) - entropy(bigrams.data), 0.0)


def entropy(counts: Ints | Floats) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log2(shares)).sum())


def joint_entropy(first: Ints, second: Ints) -> float:
    """Of two labellings of the same things, in which -1 is a label like any other."""
    width = int(second.max()) + 2
    pairs = first.astype(np.int64) * width + second + (width + 1)
    return entropy(np.bincount(pairs) if pairs.max() < 4 * len(pairs) else np.unique_counts(pairs).counts)
