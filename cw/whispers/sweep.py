"""The inner loop of Chinese Whispers.

Indices and labels are unsigned, which spares numba a test for negative indices at every edge.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from cw.numeric.arrays import Flags, Floats, Ints
from cw.numeric.compiled import kernel

LOOKAHEAD = 4  # nodes between asking for a row and needing it
CACHED_NODES = 50_000  # in a smaller graph, asking ahead only costs time
CACHE_LINE = 16  # 32-bit items


@kernel
def sweep(
    indptr: Ints,
    indices: Ints,
    votes: Floats,
    order: Ints,
    seen: Ints,
    labels: Ints,
    awake: Flags,
    totals: Floats,
    least_share: float,
    mutants: Ints,
    salt: np.uint64,
    wake: bool,
) -> tuple[int, int]:
    """Let each awake node in `order` take the strongest class among its neighbours.

    Classes are read from `seen` and written to `labels`; for continuous updates these are one array.
    `totals` is zeroed scratch space, an item a class. `mutants` is empty, or holds for each node the
    class it takes after its vote, or -1. A node sleeps until a neighbour's change could alter its vote.
    Returns how many nodes changed, and how many of those did so for more than a tie.
    """
    candidates = np.empty(len(totals) + 1, np.uint32)
    changed = improved = 0
    for position in range(len(order)):
        # The order is random, so on a large graph each step below would wait for memory.
        if len(labels) > CACHED_NODES and position + 4 * LOOKAHEAD < len(order):
            _prefetch(indptr, order[position + 4 * LOOKAHEAD])
            _prefetch(awake, order[position + 4 * LOOKAHEAD])
            later, soon, following = order[position + 2 * LOOKAHEAD], order[position + LOOKAHEAD], order[position + 1]
            if awake[later]:
                _prefetch(seen, later)
                for edge in range(indptr[later], indptr[later + 1] + np.uint64(CACHE_LINE - 1), np.uint64(CACHE_LINE)):
                    _prefetch(indices, edge)
                    _prefetch(votes, edge)
            if awake[soon]:
                for edge in range(indptr[soon], indptr[soon + 1]):
                    _prefetch(seen, indices[edge])
            if awake[following]:
                for edge in range(indptr[following], indptr[following + 1]):
                    _prefetch(totals, seen[indices[edge]])
        node = order[position]
        if not awake[node]:
            continue

        found, best, everything = np.uint64(0), 0.0, 0.0
        for edge in range(indptr[node], indptr[node + 1]):
            label = seen[indices[edge]]
            total = totals[label]
            candidates[found] = label
            found += np.uint64(total == 0)  # a branch here would be mispredicted half the time
            totals[label] = total = total + votes[edge]
            best, everything = max(best, total), everything + votes[edge]

        current = winner = seen[node]
        own, tied = totals[current], np.uint64(0)
        for place in range(found):
            label = candidates[place]
            candidates[tied] = label
            tied += np.uint64(totals[label] == best)
            totals[label] = 0
        if best > least_share * everything:
            winner = candidates[_draw(salt + np.uint64(node), tied)]
        if len(mutants) and mutants[node] >= 0:
            winner = np.uint32(mutants[node])

        awake[node] = tied > 1 or not wake
        if winner != current:
            labels[node] = winner
            changed += 1
            improved += own < best
            if wake:
                for edge in range(indptr[node], indptr[node + 1]):
                    # A neighbour in the winning class has only gained.
                    awake[indices[edge]] |= seen[indices[edge]] != winner
    return changed, improved


@kernel
def shuffle(order: Ints, salt: np.uint64) -> None:
    """Fisher-Yates, several times faster than NumPy's on large arrays."""
    for last in range(len(order) - 1, 0, -1):
        other = _draw(salt + np.uint64(last), np.uint64(last + 1))
        order[last], order[other] = order[other], order[last]


@kernel
def _draw(bits: np.uint64, bound: np.uint64) -> np.uint64:
    """A number below `bound`, by SplitMix64. Draws that depend on no state make skipping a sleeping node harmless."""
    bits *= np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return (bits >> np.uint64(32)) * bound >> np.uint64(32)


def _prefetch_code(typing_context: Any, array: Any, index: Any) -> Any:
    """Ask the processor to load array[index] into its cache. An index out of bounds is harmless."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        offset = context.cast(builder, arguments[1], index, types.intp)
        address = builder.bitcast(builder.gep(data, [offset]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] + [cgutils.int32_t] * 3)
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        # On large graphs, loading into the second level measures a third faster than into the first.
        read, second_level, data_cache = map(cgutils.int32_t, (0, 2, 1))
        builder.call(function, [address, read, second_level, data_cache])

    return types.void(array, index), generate


_prefetch: Any = intrinsic(_prefetch_code)
