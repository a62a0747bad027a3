"""Figures of one clustering."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import NullFormatter

from cw.corpus.spelling import unspell
from cw.model.table import WordTable
from cw.numeric.arrays import Ints
from cw.views.figures import Picture, heat_map
from cw.views.palette import colour, ink

MOST_ROWS = 25


def merging(table: WordTable, levels: Mapping[str, Ints]) -> Picture:
    """`levels` run from fine to coarse, each nested in the next, and end with the table's classes."""
    caption = (
        "A block is a cluster, as wide as its share of the text and named by its commonest word. "
        "It joins the block below it or, if it is grey, is dropped on the way."
    )
    picture, columns = Picture("merging", "How clusters merge", caption), np.array(list(levels.values()))
    words = np.flatnonzero(columns[0] >= 0)
    words = words[np.lexsort(np.where(columns < 0, columns.max() + 1, columns)[:, words])]
    edges = np.append(0, np.cumsum(table.counts[words])) / table.counts[words].sum()
    with picture.drawn(12, 0.5 + 0.62 * len(levels)) as axes:
        for row, labels in enumerate(columns[:, words]):
            starts = np.flatnonzero(np.diff(labels, prepend=-2))
            blocks = [(a, b) for a, b in zip(starts, [*starts[1:], len(words)], strict=True) if labels[a] >= 0]
            fills = [colour(table.classes[words[a]]) for a, _ in blocks]
            spans = [(edges[a], edges[b] - edges[a]) for a, b in blocks]
            lines = [min(300 * width, 0.8) for _, width in spans]
            axes.broken_barh(spans, (row - 0.45, 0.9), facecolors=fills, edgecolor="white", linewidth=lines)
            for (a, b), (left, width), fill in zip(blocks, spans, fills, strict=True):
                if width > 0.012:
                    name = unspell(table.words[words[a:b].min()])[:12]
                    turn = 90 if width < 0.007 * len(name) + 0.004 else 0
                    axes.text(
                        left + width / 2,
                        row,
                        name[: 7 if turn else 12],
                        ha="center",
                        va="center",
                        rotation=turn,
                        color=ink(fill),
                    )
        axes.set_yticks(range(len(levels)), list(levels))
        axes.set(xlim=(0, 1), ylim=(len(levels) - 0.5, -0.5), xticks=[])
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    return picture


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


def parts_of_speech(hits: Ints, class_sizes: Ints, parts: Sequence[str], names: Mapping[int, str]) -> Picture:
    caption = "How many of a class's scored words can be each part of speech. The colour is their share of the class."
    picture = Picture("parts-of-speech", "Classes and parts of speech", caption)
    shown = [label for label in names if label < len(hits) and class_sizes[label]][:MOST_ROWS]
    texts = [[f"{count:,}" if count else "" for count in hits[label]] for label in shown]
    with picture.drawn(3 + 0.9 * len(parts), 0.5 + 0.3 * len(shown)) as axes:
        heat_map(
            axes, hits[shown] / class_sizes[shown, None], texts, [f"{names[label]}   {label}" for label in shown], parts
        )
    return picture
