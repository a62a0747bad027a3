"""Significant co-occurrence, by the log-likelihood ratio of Dunning (1993).

The counts come from `cw.corpus.pairs` (neighbours) or from `by_sentence`.
"""

import numpy as np
import scipy.sparse as sp
from scipy.special import xlogy

from cw.numeric.arrays import Floats, Graph, Ints, Sparse
from cw.numeric.parallel import in_parallel, spans
from cw.whispers.adjacency import keep_entries, row_of_entries

SIGNIFICANT = 3.84  # chi-squared with one degree of freedom, at 5%
LEAST_COUNT = 2
LONGEST_SENTENCE = 100  # in tokens; callers cut longer ones


def log_likelihood(together: Floats, first: Floats, second: Floats, total: float) -> Floats:
    """G² of the 2 x 2 table, or 0 where the pair is no commoner than chance."""
    cells = together, first - together, second - together, total - first - second + together
    margins = first, total - first, second, total - second
    terms = [xlogy(count, np.maximum(count, 1e-9)) for count in (*cells, *margins)]
    ratio = 2 * (sum(terms[:4]) - sum(terms[4:]) + xlogy(total, total))
    return np.where(together * total > first * second, ratio, 0)


def significant(counts: Sparse, rows: Floats, columns: Floats, total: float, least_count: int = LEAST_COUNT) -> Sparse:
    """The log-likelihood of the pairs that are significant and common enough, given the counts of both sides."""
    seen = keep_entries(counts, counts.data >= least_count)
    scores = log_likelihood(seen.data.astype(float), rows[row_of_entries(seen)], columns[seen.indices], total)
    scored = sp.csr_array((scores.astype(np.float32), seen.indices, seen.indptr), shape=seen.shape)
    return keep_entries(scored, scores >= SIGNIFICANT)


def by_sentence(
    sentences: Sparse,
    words: Ints | None = None,
    most: int | None = None,
    occurrences: Sparse | None = None,
    least_count: int = LEAST_COUNT,
    least_lift: float = 0,
) -> Graph:
    """How significantly each of the `words` (by default all) shares sentences with each other word.

    `sentences` is sentences x words, of zeros and ones. `most` keeps only each row's strongest.
    `occurrences` is the transpose of `sentences`, if the caller has it. With `least_lift`, the other word must
    be that many times commoner in a word's sentences than in the rest.
    """
    occurrences = sentences.T.tocsr() if occurrences is None else occurrences
    frequencies, total = np.diff(occurrences.indptr).astype(float), sentences.shape[0]
    wanted = np.arange(sentences.shape[1]) if words is None else words

    def rows(block: slice) -> Sparse:
        counts, own = occurrences[wanted[block]] @ sentences, frequencies[wanted[block]]
        if least_lift:
            inside, elsewhere = own[row_of_entries(counts)], frequencies[counts.indices] - counts.data
            counts = keep_entries(counts, counts.data * (total - inside) >= least_lift * elsewhere * inside)
        scores = significant(counts, own, frequencies, total, least_count)
        scores = keep_entries(scores, wanted[block][row_of_entries(scores)] != scores.indices).sorted_indices()
        return strongest(scores, most) if most else scores

    return sp.vstack(
        [sp.csr_array((0, sentences.shape[1]), dtype=np.float32), *in_parallel(rows, spans(len(wanted), 256))],
        format="csr",
    )


def strongest(scores: Sparse, count: int) -> Sparse:
    """Each row's `count` largest entries."""
    rows = row_of_entries(scores)
    crowded = np.flatnonzero((np.diff(scores.indptr) > count)[rows])
    order = crowded[np.lexsort((-scores.data[crowded], rows[crowded]))]
    kept = np.ones(scores.nnz, bool)
    kept[order] = crowded - scores.indptr[rows[crowded]] < count
    return keep_entries(scores, kept)
