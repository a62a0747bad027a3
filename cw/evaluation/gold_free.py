"""What classes tell about neighbouring words and about spelling, in bits. Neither needs gold."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from cw.numeric.arrays import Ints, Sparse
from cw.numeric.information import information, joint_entropy
from cw.numeric.labels import indicator


def likelihoods(clusterings: Iterable[Ints], bigrams: Sparse) -> Iterator[float]:
    """For each clustering, what a token's class tells about the next one's.

    The rows of `bigrams` are the clustered words, then all other words together, then the sentence boundary.
    """
    # A clustering's classes are mostly unions of an earlier one's, whose small table then serves again.
    finer_states = finer_bigrams = None
    for classes in clusterings:
        states = np.append(classes + 2, [1, 0])  # 0 is the boundary, and 1 is for words without a class
        merging: Ints | None = None if finer_states is None else _merging(finer_states, states)
        if merging is None:
            finer_states, finer_bigrams = states, _contract(bigrams, states)
        yield information(finer_bigrams if merging is None else _contract(finer_bigrams, merging))


def spellings(clusterings: Iterable[Ints], words: Sequence[str]) -> Iterator[float]:
    """For each clustering, what a word's class tells about its first letter, plus what it tells about its last.

    Small classes seem to tell much by chance, so only what they tell beyond shuffled letters counts.
    """
    ends = [np.unique([ord(word[place]) for word in words], return_inverse=True)[1] for place in (0, -1)]
    order = np.random.default_rng(0).permutation(len(words))
    pairs = [(letters, letters[order]) for letters in ends]
    for classes in clusterings:
        bits = sum(joint_entropy(classes, shuffled) - joint_entropy(classes, letters) for letters, shuffled in pairs)
        yield max(bits, 0.0)


def _merging(finer: Ints, coarser: Ints) -> Ints | None:
    """The coarser class of each finer class, if each lies within one."""
    merging = np.zeros(finer.max() + 1, np.int32)
    merging[finer] = coarser
    return merging if np.array_equal(merging[finer], coarser) else None


def _contract(bigrams: Sparse, labels: Ints) -> Sparse:
    members = indicator(labels)
    return members.T.tocsr() @ bigrams @ members
