"""Entropy and mutual information, in bits, from counts."""

import numpy as np

from cw.numeric.arrays import Floats, Ints, Sparse


def information(bigrams: Sparse) -> float:
    """Bits a token by which a class-bigram model's log-likelihood exceeds a unigram model's."""
    return max(entropy(bigrams.sum(axis=0)) + entropy(bigrams.sum(axis=1)) - entropy(bigrams.data), 0.0)


def entropy(counts: Ints | Floats) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log2(shares)).sum())
