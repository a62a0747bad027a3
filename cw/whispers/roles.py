"""The columns of a table of edges."""

from cw.files.columns import Role

#: In a heading, these words say that a smaller number binds closer.
_DISTANCES = {
    "dist", "dists", "distance", "distances", "dissimilarity", "divergence", "difference", "diff", "length", "cost",
    "km", "miles", "metres", "meters", "euclidean", "levenshtein", "hamming", "rmsd", "pvalue", "pval", "evalue",
}  # fmt: skip


def _objection(heading: str) -> str | None:
    words = heading.replace("_value", "value").split("_")
    if _DISTANCES.isdisjoint(words) or not {"similarity", "sim", "inverse"}.isdisjoint(words):
        return None
    return "holds distances, where similarities are needed: convert it so that a larger weight binds closer"


def _always(cells: object) -> bool:
    """Any text can name a node, and the reader gives the line of a weight that is no number."""
    return True


SOURCE = Role(
    "source",
    ("source", "from", "src", "node1", "node_1", "node_a", "word1", "id1", "w1_id", "u", "head", "start"),
    fits=_always,
)
TARGET = Role(
    "target",
    ("target", "to", "dst", "node2", "node_2", "node_b", "word2", "id2", "w2_id", "v", "tail", "end"),
    fits=_always,
)
WEIGHT = Role(
    "weight",
    ("weight", "weights", "similarity", "sim", "sig", "score", "strength", "count", "value", "w"),
    required=False,
    fits=_always,
    takes_the_rest=True,
    objection=_objection,
)
EDGE = SOURCE, TARGET, WEIGHT
