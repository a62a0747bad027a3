import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import cw

EDGES = [(0, 1, 5), (1, 2, 5), (0, 2, 5), (2, 3, 1), (3, 4, 5)]


def matrix(edges=EDGES):
    a, b, weights = np.array(edges).T
    return sp.coo_array((np.tile(weights, 2), (np.append(a, b), np.append(b, a))))


def networkx(kind):
    graph = kind()
    graph.add_weighted_edges_from(EDGES)
    return graph


@pytest.mark.parametrize(
    "graph",
    [
        matrix(),
        sp.csc_matrix(matrix(), dtype=np.float32),
        networkx(nx.Graph).edges(data=True),
        sp.lil_array(matrix() + sp.eye_array(5) * 99),
        np.array(EDGES),
        np.array(EDGES + [(b, a, w) for a, b, w in EDGES] + [(4, 4, 7), (0, 4, 0)], float),
        EDGES,
        pd.DataFrame(EDGES, columns=["Source", "Target", "Weight"])[["Weight", "Source", "Target"]].assign(kind="x"),
        networkx(nx.Graph),
        networkx(nx.MultiDiGraph),
        igraph.Graph.TupleList(EDGES, weights=True),
        pd.DataFrame(EDGES, columns=["person", "friend", "calls"]).reset_index(names="id"),
    ],
)
def test_every_kind_of_graph_gives_the_same_classes(graph):
    assert cw.chinese_whispers(graph).to_dict() == {0: 0, 1: 0, 2: 0, 3: 1, 4: 1}


def test_names_and_nodes_without_edges():
    assert cw.chinese_whispers([("b", "a"), ("null", "null")]).to_dict() == {"a": 0, "b": 0, "null": -1}
    assert cw.chinese_whispers(np.array([[1, 3]])).labels.tolist() == [-1, 0, -1, 0]
    assert cw.chinese_whispers([]).labels.tolist() == cw.chinese_whispers(nx.Graph()).labels.tolist() == []


def test_the_callers_matrix_is_left_alone():
    graph = sp.csr_array(matrix() + sp.eye_array(5))
    before = graph.toarray()
    cw.chinese_whispers(graph, strategy="dist_log", min_weight=2)
    assert (graph.toarray() == before).all()


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (sp.triu(matrix()), "not symmetric"),
        (sp.csr_array((2, 3)), "square"),
        (-matrix(), r"\(0, 1\) has weight -5"),
        (matrix() * np.nan, "weight nan"),
        (np.array([[0, 1, 2], [1, 0, 3]]), "row 1: .* weight 3, but 2 at row 0"),
        (np.array([[0, 1.5]]), "whole numbers"),
        (matrix().toarray(), "csr_array"),
        (pd.DataFrame({"a": ["x", None], "b": ["y", "z"]}), "row 1: a node is missing"),
        (pd.DataFrame({"a": ["x"], "b": ["y"], "distance": [1]}), "similarities"),
        (np.array([[0, 3], [3, 0]]), "adjacency"),
        ([[1, 0.5], [0.5, 1]], "adjacency"),
        ([[0, 1, 1], [1, 0, 0], [1, 0, 0]], "adjacency"),
        (pd.DataFrame([[0, 1, 1], [0, 0, 1], [0, 0, 0]], list("abc"), list("abc")), "adjacency"),
        (matrix() * 1j, "real numbers"),
        ("edges.tsv", "a graph is"),
    ],
)
def test_faulty_graphs_are_refused(graph, message):
    with pytest.raises(cw.InputError, match=message):
        cw.chinese_whispers(graph)


def test_a_few_edges_are_no_adjacency_matrix():
    for edges in [(0, 1), (1, 2)], np.array([(0, 1), (1, 2)]), EDGES[:3]:
        assert cw.chinese_whispers(edges).labels.tolist() == [0, 0, 0]
    assert cw.chinese_whispers([(0, 1), (2, 0)], columns="1,2").labels.tolist() == [0, 0, 0]


@pytest.mark.parametrize("check", [True, False])
@pytest.mark.parametrize("value", [-7, 10**9])
@pytest.mark.parametrize(("kind", "part"), [("csr", "indices"), ("csr", "indptr"), ("csc", "indices"), ("coo", "row")])
def test_no_wild_index_reaches_a_kernel(kind, part, value, check):
    graph = matrix().asformat(kind, copy=True)
    getattr(graph, part)[1] = value
    with pytest.raises(cw.InputError, match="damaged"):
        cw.chinese_whispers(graph, check=check)


def test_numpy_integers_and_no_seed():
    assert len(cw.hyperclusters(EDGES, np.int64(2), seed=np.int32(1), sweeps=np.int64(5))) == 2
    assert cw.chinese_whispers(EDGES, seed=None).labels.tolist() == [0, 0, 0, 1, 1]


@pytest.mark.parametrize(("repeated", "weight"), [("sum", 5), ("max", 3)])
def test_two_weights_combine_on_request(repeated, weight):
    assert cw.chinese_whispers([("a", "b", 2), ("b", "a", 3)], repeated=repeated).votes[0, 1] == weight
