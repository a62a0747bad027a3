"""Figures of one clustering."""

import textwrap
from collections import Counter
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter

from cw.corpus.spelling import unspell
from cw.evaluation.confusion import Confusion
from cw.evaluation.naming import Makeup
from cw.model.table import WordTable
from cw.numeric.arrays import Ints
from cw.views.figures import Picture, heat_map
from cw.views.palette import colour, ink

MOST_ROWS = 40
MOST_TAGS = 20
_LEFT_TO_RIGHT = "\u200e"  # keeps a class's number to the right of words in any script


def merging(table: WordTable, levels: Mapping[str, Ints]) -> Picture:
    """`levels` run from fine to coarse, each nested in the next, and end with the table's classes."""
    caption = (
        "A block is a cluster, as wide as its share of the text and named by its commonest word. "
        "It joins the block below it or, if it is grey, is dropped on the way."
    )
    picture, classes = Picture("merging", "How clusters merge", caption), np.array(list(levels.values()))
    words = np.flatnonzero(classes[0] >= 0)
    # Sorted by class, coarsest level first and dropped words last, the words of every cluster stand side by side.
    dropped_last = np.where(classes < 0, classes.max() + 1, classes)
    words = words[np.lexsort(dropped_last[:, words])]
    edges = np.append(0, np.cumsum(table.counts[words])) / table.counts[words].sum()
    with picture.drawn(11.5, 0.5 + 0.62 * len(levels)) as axes:
        for row, labels in enumerate(classes[:, words]):
            starts = np.flatnonzero(np.diff(labels, prepend=-2))
            blocks = [(a, b) for a, b in zip(starts, [*starts[1:], len(words)], strict=True) if labels[a] >= 0]
            fills = [colour(table.classes[words[a]]) for a, _ in blocks]
            spans = [(edges[a], edges[b] - edges[a]) for a, b in blocks]
            lines = [min(300 * width, 0.8) for _, width in spans]
            axes.broken_barh(spans, (row - 0.45, 0.9), facecolors=fills, edgecolor="white", linewidth=lines)
            for (a, b), span, fill in zip(blocks, spans, fills, strict=True):
                _name_block(axes, unspell(table.words[words[a:b].min()]), *span, row, fill)
        axes.set_yticks(range(len(levels)), list(levels))
        axes.set(xlim=(0, 1), ylim=(len(levels) - 0.5, -0.5), xticks=[])
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    return picture


def _name_block(axes: Axes, word: str, left: float, width: float, row: int, fill: str) -> None:
    """Across the block if the word fits, or else upright if a line does. Widths are shares of the figure's."""
    letter, line = 0.007, 0.012
    fits_across = width >= letter * (len(word[:12]) + 0.5)
    if width > line:
        text, rotation = (word[:12], 0) if fits_across else (word[:7], 90)
        axes.text(left + width / 2, row, text, ha="center", va="center", rotation=rotation, color=ink(fill))


def sizes(levels: Mapping[str, Ints]) -> Picture:
    picture = Picture("sizes", "Cluster sizes", "The clusters of each level, from the largest to the smallest.")
    with picture.drawn(7, 3.2) as axes:
        for number, (name, labels) in enumerate(levels.items()):
            counts = np.sort(np.unique_counts(labels[labels >= 0]).counts)[::-1]
            axes.loglog(
                np.arange(1, len(counts) + 1), counts, "os^Dv"[number % 5] + "-", ms=3, color=colour(number), label=name
            )
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_formatter("{x:,.0f}")
            axis.set_minor_formatter(NullFormatter())
        axes.set(xlabel="rank", ylabel="words")
        axes.legend()
    return picture


def parts_of_speech(makeups: Mapping[int, Makeup], names: Mapping[int, str], by_tokens: bool) -> Picture:
    counted = "tokens in the gold have" if by_tokens else "scored words can have"
    caption = f"How many of a class's {counted} each tag. The colour is their share of the class."
    picture = Picture("parts-of-speech", "Classes and the gold's tags", caption)
    totals: Counter[str] = Counter()
    for makeup in makeups.values():
        totals.update(makeup.tags)
    tags = [tag for tag, _ in totals.most_common(MOST_TAGS)]
    shown = [label for label in names if label in makeups][:MOST_ROWS]
    if len(shown) < len(makeups) or len(tags) < len(totals):
        picture.caption += f" Shown are {len(shown)} of {len(makeups)} classes, and {len(tags)} of {len(totals)} tags."
    counts = np.array([[makeups[label].tags.get(tag, 0) for tag in tags] for label in shown])
    class_sizes = np.array([[makeups[label].size] for label in shown])
    rows = [f"{_LEFT_TO_RIGHT}{names[label]}{_LEFT_TO_RIGHT}   {label}" for label in shown]
    with picture.drawn(3 + 0.52 * max(len(tags), 6), 0.7 + 0.28 * len(shown)) as axes:
        heat_map(axes, counts / class_sizes, _texts(counts), rows, [textwrap.fill(tag, 7) for tag in tags])
    return picture


def confusion(found: Confusion) -> Picture:
    caption = "Rows are the gold's tags, and columns the model's. The colour is a cell's share of its row."
    picture = Picture("confusion", "Named tags against the gold", caption)
    tags, counts = found.tags[:MOST_ROWS], found.counts[:MOST_ROWS, :MOST_ROWS]
    if len(tags) < len(found.tags):
        picture.caption += f" Shown are the {len(tags)} commonest of {len(found.tags)} tags."
    with picture.drawn(1.2 + 0.55 * len(tags), 0.6 + 0.28 * len(tags)) as axes:
        heat_map(axes, counts / counts.sum(axis=1, keepdims=True).clip(1), _texts(counts), tags, tags)
    return picture


def _texts(counts: Ints) -> list[list[str]]:
    return [[f"{count:,}" if count else "" for count in row] for row in counts.tolist()]
