import gzip
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

import cw
from cw.graphs.formats.registry import FORMATS
from cw.model.table import WordTable

GML = """Creator "a test"
graph
[
  node [ id 7 label "a" ] node [ id 8 label "ż" ] node [ id 9 label "c c" ]
  edge [ source 7 target 8 value 2e-01 ] edge [ source 8 target 7 value 0.2 ] edge [ source 8 target 9 value 3 ]
]"""
GRAPHML = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="w" for="edge" attr.name="Weight" attr.type="double"><default>3</default></key>
<graph edgedefault="directed"><node id="a"/><node id="ż"/><node id="c c"/>
<edge source="a" target="ż"><data key="w">0.2</data></edge><edge source="ż" target="c c"/></graph></graphml>"""
VERTICES = '% a test\n*Vertices 3\n1 "a" 0.1 0.2\n2 ż\n3 "c c"\n'
MATRIX = "%%MatrixMarket matrix coordinate {}\n3 3 2\n2 1 {}\n3 2 {}\n"


@pytest.fixture
def read_text(tmp_path):
    def read(text, name="graph", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return cw.read_graph(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("saved", [str, lambda text: gzip.compress(text.replace("\n", "\r\n").encode("utf-16"))])
@pytest.mark.parametrize(
    "text",
    [GML, GRAPHML, f"{VERTICES}*Arcs\n1 2 0.2 c Red\n*Edges\n2 3 3\n", f"{VERTICES}*matrix\n0 .2 0\n.2 0 3\n0 3 0"],
)
def test_formats_are_recognised_by_their_start(read_text, text, saved):
    graph, nodes = read_text(saved(text))
    assert nodes == ["a", "ż", "c c"]
    assert graph.toarray().tolist() == [[0, 0.2, 0], [0.2, 0, 3], [0, 3, 0]]


def test_pajek_needs_no_labels_and_takes_lists(read_text):
    graph, nodes = read_text("*Vertices 4\n*Edgeslist\n1 2 3\n")
    assert (nodes, graph.sum(axis=1).tolist()) == (["1", "2", "3", "4"], [2, 1, 1, 0])


def test_nodes_that_share_a_label_stay_apart(read_text):
    assert read_text(GML.replace("ż", "a")).nodes == [7, 8, 9]
    assert list(read_text(VERTICES.replace("ż", "a")).nodes) == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GML.replace("value", "length"), "distances"),
        (GML[:-9], "graph: "),
        (GRAPHML[:-9], "graph: "),
        ('<?xml version="1.0"?><gexf/>', "not GraphML"),
        (f"{VERTICES}*Edges\n1 4\n", "line 7: expected a vertex from 1 to 3"),
        (f"{VERTICES}*Edges\n1\n", "line 7: a number is missing"),
        (MATRIX.format("complex hermitian", "1 5", "1 5"), "real numbers"),
        (MATRIX.format("real symmetric", 1, "2,5"), "line 4: .* only finite numbers"),
        (MATRIX.format("real symmetric", 1, "2.\1\0"), "line 4: .* only finite numbers"),
        (MATRIX.format("real general", 1, 2), r"\(1, 2\) is 0 but \(2, 1\) is 1; .* `repeated`"),
    ],
)
def test_faults_are_named(read_text, text, message):
    with pytest.raises(cw.InputError, match=message):
        read_text(text)


def test_a_directed_matrix_is_joined_on_request(command, tmp_path):
    (tmp_path / "G.MTX").write_text(MATRIX.format("real general", 1, 2))
    assert "set --repeated to" in command("cluster", tmp_path / "G.MTX", fails=True)
    assert command("cluster", tmp_path / "G.MTX", "--repeated", "max") == "node\tclass\n1\t0\n2\t0\n3\t0\n"


def test_a_saved_matrix_with_a_wild_index_is_refused(tmp_path):
    matrix = sp.csc_array(np.ones((3, 3)))
    matrix.indices[0] = 10**9
    sp.save_npz(tmp_path / "g.npz", matrix)
    with pytest.raises(cw.InputError, match="index 1000000000"):
        cw.read_graph(tmp_path / "g.npz")


def test_an_exported_graph_clusters_as_before(command, tmp_path):
    nx.write_edgelist(nx.gnm_random_graph(150, 200, seed=0), tmp_path / "edges", data=False)
    before = command("cluster", tmp_path / "edges")
    command("export", tmp_path / "edges", "-o", tmp_path / "g.graphml")
    assert command("cluster", tmp_path / "g.graphml") == before

    command("export", tmp_path / "edges", "-o", tmp_path)
    command("cluster", "-i", tmp_path / "nodes.txt", tmp_path / "edges.txt", "-o", tmp_path / "out")
    classes = [line.split("\t")[1] for line in before.splitlines()[1:]]
    again = [line.split("\t")[2] for line in (tmp_path / "out").read_text().splitlines()]
    assert len(set(zip(classes, again, strict=True))) == len(set(classes)) == len(set(again))


def test_the_users_files_survive_an_export_and_a_clustering(command, tmp_path):
    (tmp_path / "graph").write_text("a b\n")
    for name in "edges.txt", "out.read":
        (tmp_path / name).write_text("mine")
    assert "in the way" in command("export", tmp_path / "graph", "-o", tmp_path, fails=True)
    for _ in range(2):
        command("export", tmp_path / "graph", "-o", tmp_path / "java")
    java = "cluster", "-i", tmp_path / "java/nodes.txt", tmp_path / "java/edges.txt", "-o"
    assert "in the way" in command(*java, tmp_path / "out", fails=True)
    for _ in range(2):
        command(*java, tmp_path / "other")
    assert (tmp_path / "edges.txt").read_text() == (tmp_path / "out.read").read_text() == "mine"
    assert not list(tmp_path.glob("*kept*"))


def test_a_models_paths(command, model, toy_folder, tmp_path):
    command("export", toy_folder / "model", "--paths", "-o", tmp_path / "paths")
    written = (tmp_path / "paths").read_text(encoding="utf-8")
    assert command("export", toy_folder / "model", "--paths") == written == model.paths()
    assert "a model's folder" in command("export", toy_folder / "gold.tsv", "--paths", fails=True)


def test_the_manual_lists_each_format():
    manual = (Path(__file__).parents[2] / "docs/graphs.md").read_text(encoding="utf-8")
    for name, known in FORMATS.items():
        assert f"| `{name}` | {known.description} |" in manual


def test_a_spreadsheets_total_is_no_row(tmp_path):
    rows = "name,x,y\nowl,1.5,0.5\nbat,0.5,2.5\ncat,0.1,0.2\n"
    for last, nodes in ("Total,2.1,3.2", 3), ("total,0.3,0.4", 4):
        (tmp_path / "vectors.csv").write_text(rows + last)
        assert len(cw.read_graph(tmp_path / "vectors.csv").nodes) == nodes
    (tmp_path / "classes.csv").write_text("word,class,count\nowl,1,5\nbat,2,3\nTotal,3,8")
    assert WordTable.read(tmp_path / "classes.csv").words == ["owl", "bat"]
