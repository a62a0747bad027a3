"""The best path through a trigram model, where each token has only a few candidate states."""

import numpy as np

from cw.numeric.arrays import Flags, Floats, Ints
from cw.numeric.compiled import kernel


@kernel
def viterbi(entries: Ints, ends: Flags, states: Ints, scores: Floats, transitions: Floats) -> Ints:
    """The state of each token.

    Token i has the candidates `states[entries[i]]`, padded with -1, with the log weights
    `scores[entries[i]]`. `ends` flags the last token of each sentence. `transitions[a, b, c]` is the
    log weight of c after a and b; the last state is the boundary.
    """
    width, boundary = states.shape[1], len(transitions) - 1
    path = np.empty(len(entries), np.int32)
    back = np.empty((len(entries), width, width), np.int8)
    best, updated = np.zeros((width, width)), np.zeros((width, width))
    start = 0
    for at in range(len(entries)):
        last = ends[at] or at == len(entries) - 1
        if at == start:
            best[0, 0] = 0
        top, top_j, top_k = -np.inf, 0, 0
        for k in range(width):
            c = states[entries[at], k]
            if c < 0:
                break
            for j in range(width if at > start else 1):
                b = states[entries[at - 1], j] if at > start else boundary
                if b < 0:
                    break
                score, origin = -np.inf, 0
                for i in range(width if at > start + 1 else 1):
                    a = states[entries[at - 2], i] if at > start + 1 else boundary
                    if a < 0:
                        break
                    if best[i, j] + transitions[a, b, c] > score:
                        score, origin = best[i, j] + transitions[a, b, c], i
                updated[j, k], back[at, j, k] = score + scores[entries[at], k], origin
                if last and updated[j, k] + transitions[b, c, boundary] > top:
                    top, top_j, top_k = updated[j, k] + transitions[b, c, boundary], j, k
        best, updated = updated, best
        if last:
            for token in range(at, start - 1, -1):
                path[token] = states[entries[token], top_k]
                top_j, top_k = int(back[token, top_j, top_k]), top_j
            start = at + 1
    return path
