"""One tree above the fine classes, so that any number of classes is a cut.

Each class has *views*: how its tokens spread over the classes to their left, over those to their
right, and so on. Merging a and b loses information in each view (their Jensen-Shannon divergence,
in tokens). We always merge the pair with the least

    (information lost - attraction) / H(a, b) ** SIZE_DISCOUNT

where H is the information needed to tell a from b. Contexts alone would sort an inflected language
by case and gender. Two things prevent that: classes that share stems attract, and the tree is built
several times, with contexts named by a coarse cut of the one before, in which agreement is invisible.
"""

from collections.abc import Sequence

import numpy as np

from cw.numeric.arrays import Floats, Ints, Sparse
from cw.numeric.information import information
from cw.numeric.labels import indicator
from cw.numeric.memory import check_fits

#: At 0 small classes are absorbed first, as in Brown clustering; at 1 only likeness counts.
SIZE_DISCOUNT = 0.5
#: How many classes name the contexts in each pass. The first pass uses the largest fine classes.
CONTEXTS = (40, 24, 16)
COARSE_LEVELS = range(8, 21)
KEPT_INFORMATION = 0.85


def build_tree(bigrams: Floats, views: Sequence[Floats] = (), attraction: Floats | None = None) -> Ints:
    """The merges in order, each as (kept class, absorbed class).

    `bigrams` counts pairs of classes, the commonest first and the boundary last. Each view is classes
    x anything, with rows that sum to the view's weight. `attraction` is symmetric, in tokens.
    """
    classes = len(bigrams) - 1
    check_fits(32.0 * classes**2, f"a tree over {classes:,} classes", "use settings that give fewer")
    sizes = bigrams[:classes].sum(axis=1).clip(1)
    pull = np.zeros((classes, classes)) if attraction is None else attraction
    merges = None
    for count in CONTEXTS:
        names = np.minimum(np.arange(classes), count) if merges is None else cut(merges, count)
        contexts = indicator(np.append(names, names.max() + 1))
        sides = [side[:classes] @ contexts + 1e-9 for side in (bigrams, bigrams.T)]
        shares = np.column_stack([*(side / side.sum(axis=1, keepdims=True) for side in sides), *views])
        merges = _agglomerate(shares * sizes[:, None], sizes.copy(), pull.copy())
    assert merges is not None
    return merges


def cut(merges: Ints, classes: int) -> Ints:
    """Each fine class's class, numbered from 0, when `classes` of them are left."""
    labels = np.arange(len(merges) + 1)
    for kept, absorbed in merges[: max(len(labels) - classes, 0)][::-1].tolist():
        labels[absorbed] = labels[kept]
    return np.unique(labels, return_inverse=True)[1]


def paths(merges: Ints, sizes: Ints | Floats) -> list[str]:
    """Each fine class's way down from the root, with 0 for the larger branch and 1 for the smaller."""
    sizes, kept_is_larger = sizes.astype(float), []
    for kept, absorbed in merges.tolist():
        kept_is_larger.append(sizes[kept] >= sizes[absorbed])
        sizes[kept] += sizes[absorbed]
    bits = [""] * (len(merges) + 1)
    for (kept, absorbed), larger in zip(merges[::-1].tolist(), kept_is_larger[::-1], strict=True):
        bits[kept], bits[absorbed] = bits[kept] + "10"[int(larger)], bits[kept] + "01"[int(larger)]
    return [path or "0" for path in bits]


def coarse_level(merges: Ints, bigrams: Sparse) -> int:
    """The fewest classes whose sequence keeps most of the information that a detailed tag set's has."""

    def information_at(classes: int) -> float:
        labels = cut(merges, classes)
        members = indicator(np.append(labels, labels.max() + 1))
        return information(members.T.tocsr() @ bigrams @ members)

    enough = KEPT_INFORMATION * information_at(COARSE_LEVELS.stop)
    level = next((classes for classes in COARSE_LEVELS if information_at(classes) >= enough), COARSE_LEVELS[-1])
    return min(level, len(merges) + 1)


def _agglomerate(views: Floats, sizes: Floats, attraction: Floats) -> Ints:
    count, weight = len(sizes), views[0].sum() / sizes[0]
    views += 1e-9
    own = _concentration(views)
    costs = np.full((count, count), np.inf)
    alive = np.ones(count, bool)

    def price(a: int, others: Ints) -> None:
        together = sizes[a] + sizes[others]
        apart = sizes[a] * np.log(together / sizes[a]) + sizes[others] * np.log(together / sizes[others])
        shared = _concentration(views[others] + views[a]) - own[others] - own[a]
        loss = weight * apart - shared - attraction[a, others]
        # A gain is taken by the token, or the largest classes would snap up all that they attract at all.
        costs[a, others] = costs[others, a] = loss / apart ** np.where(loss > 0, SIZE_DISCOUNT, 1)

    for a in range(count):
        price(a, np.arange(a))
    partners = costs.argmin(axis=1)
    merges = np.empty((count - 1, 2), np.int32)
    for step in range(count - 1):
        kept = int(costs[np.arange(count), partners].argmin())
        merges[step] = kept, (absorbed := partners[kept])
        for totals in views, sizes, attraction, attraction.T:
            totals[kept] += totals[absorbed]
        own[kept] = _concentration(views[kept])
        alive[absorbed], costs[absorbed], costs[:, absorbed] = False, np.inf, np.inf
        price(kept, np.flatnonzero(alive & (np.arange(count) != kept)))
        outbid = costs[kept] < costs[np.arange(count), partners]
        stale = alive & (outbid | (partners == kept) | (partners == absorbed))
        partners[stale] = costs[stale].argmin(axis=1)
    return merges


def _concentration(views: Floats) -> Floats:
    """The sum of x ln x over each row."""
    return np.asarray(np.einsum("...i,...i", views, np.log(views)))
