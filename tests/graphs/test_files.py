import csv
import gzip
import io
import random

import networkx as nx
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st

import cw
from cw.graphs.formats.base import GraphReading
from cw.graphs.java import read_java

EXPECTED = {("a", "b"): 1.5, ("b", "ż"): 2.0}


def edges_of(named):
    upper = sp.triu(named.graph).tocoo()
    return {
        tuple(sorted((str(named.nodes[a]), str(named.nodes[b])))): w
        for a, b, w in zip(*upper.coords, upper.data, strict=True)
    }


@pytest.fixture
def read_text(tmp_path):
    def read(text, **options):
        (tmp_path / "edges").write_bytes(text if isinstance(text, bytes) else text.encode())
        return edges_of(cw.read_graph(tmp_path / "edges", **options))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "a\tb\t1.5\nb\tż\t2",
        "a b 1.5\n  b   ż  2e0 \n",
        "a b 1,5\nb ż 2\n",
        "source,target,weight\r\na, b, 1.5\r\n\r\nb,ż,2\r\n",
        'My graph;;\n;;\nOd;Do;Waga\n"a";"b";1,5\nb;ż;2\n;;\n',
        '"","from","to","weight"\n"1","a","b","1,5"\n"2","b","ż",2\n',
        "Weight,Source,Type,Target\n1.5,a,Undirected,b\n2,b,Undirected,ż\n",
        "# Nodes: 3 Edges: 2\na b 1.5\n# later on\nb ż 2\nż b 2\nb b 9\na ż 0\n",
        "# A long licence\n" * 300 + "a b 1.5\nb ż 2\n",
        "a b {'colour': 'red', 'weight': 1.5}\nb ż {'weight': np.float64(2.0), 'kind': 3}\n",
        '"from" "to" "weight"\n"1" "a" "b" 1.5\n"2" "b" "ż" 2\n',
        "id,person,friend,weight\n1,a,b,1.5\n2,b,ż,2\n",
        "Unnamed: 0,source_id,target_id,cosine_sim,cosine_dist\n0,a,b,1.5,9\n1,b,ż,2,8\n",
        "# created 1999\n#by me, for a test\na b 1.5\nb ż 2\n",
        "0,1,2\na,b,1.5\nb,ż,2\n",
        "a,b,weight\na,b,1.5\nb,ż,2\n",
        "a\tb\t1.5\nb\tż\t2\n".encode("utf-16"),
        gzip.compress("a\tb\t1.5\nb\tż\t2\n".encode(), mtime=0),
    ],
)
def test_dialects(read_text, text):
    assert read_text(text) == EXPECTED


def test_edges_without_weights(read_text):
    assert read_text("Source,Target\nNew York,b\n") == read_text("New York\tb\n") == {("New York", "b"): 1}
    for header in "gene1,gene2", "Person A,Person B", "#source,target":
        assert read_text(f"{header}\na,b\n") == read_text("a b {}\n") == {("a", "b"): 1}
    assert read_text("Source,Target,Type,Year\na,b,Undirected,1999\n") == {("a", "b"): 1}
    assert len(read_text("gene1,gene2\ngene3,gene4\n")) == len(read_text("cat1,cat2\ndog1,dog2\n")) == 2
    assert read_text("first second\n1 2\n2 3\n") == {("1", "2"): 1, ("2", "3"): 1}
    assert read_text("from\tto\nto\tfrom\n", header=False) == {("from", "to"): 1}


def test_a_header_that_only_its_spelling_gives_away(read_text):
    assert len(read_text("owner,pet\nIda,Rex\nOla,Rex\nEwa,Tom\n")) == 3


def test_a_hash_is_a_node_only_among_words(read_text):
    assert read_text("# 3 2\n1 2 1\n") == read_text("# Nodes: 2\n1 2\n") == {("1", "2"): 1}
    assert read_text("# of 3\nof the 5\n") == {("#", "of"): 3, ("of", "the"): 5}


def test_columns_and_delimiter_override_the_guess(command):
    edges = "1|2|5|1700000000\n"
    assert "Set --columns" in command("cluster", "-", "--delimiter", "|", stdin=edges, fails=True)
    assert command("cluster", "-", "--delimiter", "|", "--columns", "1,2,3", stdin=edges) == "node\tclass\n1\t0\n2\t0\n"


NAMES = st.sampled_from(
    ["null", '"', "#", "=1+1", "[comma]", "a b", "a,b", "a;b", "NA", "01", "1", "#tag", 'say "x"', "%"]
)


@given(
    st.dictionaries(st.frozensets(NAMES, min_size=2, max_size=2), st.floats(1e-9, 1e9), min_size=1),
    st.sampled_from("\t,;"),
    st.booleans(),
)
def test_any_names_survive(read_text, edges, delimiter, quoted):
    expected = {tuple(sorted(pair)): weight for pair, weight in edges.items()}
    rows = [("source", "target", "weight"), *((*pair, weight) for pair, weight in expected.items())]
    if delimiter == "\t" and not quoted:
        text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    else:
        csv.writer(
            file := io.StringIO(), delimiter=delimiter, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
        ).writerows(rows)
        text = file.getvalue()
    assert read_text(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no edges"),
        ("a b 1\n\nb a 2\n", "line 3: .* weight 2, but 1 at .*line 1"),
        ("a b 1\nb c -2\n", "line 2: the weight is -2"),
        ("a b NaN\nb c 2\n", "line 1: the weight is nan"),
        ("a b NA\nb c 2\n", "line 1: the weight 'NA'"),
        ("#my graph\na b\n", "line 1: is this a comment"),
        ("a b 1\nb c high\n", "line 2: the weight 'high'"),
        ("a b 1\nb c\nc d 1\n", "line 2: expected two nodes and a weight"),
        ("a b\nb c\nc d 1\n", "line 3: expected two nodes"),
        ("a b\nb c 1\nc a 1\n", "line 1"),
        ("a;b;1,234\nb;c;5\n", "line 1: 1,234 may be"),
        ("a;b;1,5\nb;c;1.200\n", "line 2: 1.200 may be"),
        ("source,weight\na,1\n", "line 1: cannot tell"),
        ("from\tto\nto\tfrom\n", "line 1: is this a header"),
        ("a,b,#DIV/0!\nb,c,2\n", "line 1: is this a header"),
        ("a,b,distance\nx,y,1\n", "similarities"),
        ("from,to,cosine_dist\nx,y,1\n", "similarities"),
        ("from,to,Distance (km)\nx,y,1\n", "similarities"),
        ("lp,osoba,znajomy\n1,7,8\n2,7,9\n3,8,9\n", "only number the rows"),
        ("a,b,1,2\n", "Set `columns`"),
    ],
)
def test_what_is_ambiguous_names_its_line(read_text, text, message):
    with pytest.raises(cw.InputError, match=message):
        read_text(text)


def test_the_order_of_lines_does_not_matter(command):
    rng = random.Random(0)
    pairs = [(f"n{rng.randrange(300)}", f"n{rng.randrange(300)}") for _ in range(600)]
    outputs = set()
    for _ in range(3):
        rng.shuffle(pairs)
        outputs.add(
            command("cluster", "-", "--seed", 4, stdin="".join(" ".join(rng.sample(pair, 2)) + "\n" for pair in pairs))
        )
    assert len(outputs) == 1


def test_further_columns(command):
    table = command("cluster", "-", "--soft", "--levels", 2, "--history", stdin="a b 9\nb c 1\nc d 9\ne e 1\n")
    header, *rows = (line.split("\t") for line in table.splitlines())
    assert header[:8] == [
        "node",
        "class",
        "class_2",
        "first_class",
        "first_share",
        "second_class",
        "second_share",
        "sweep_1",
    ]
    assert rows[1][:7] == ["b", "0", "0", "0", "0.9", "1", "0.1"]
    assert rows[4][:3] == ["e", "-1", "-1"]


def test_npz(command, tmp_path):
    sp.save_npz(tmp_path / "g.npz", sp.csr_array([[0, 1, 0], [1, 0, 0], [0, 0, 0]]))
    assert command("cluster", tmp_path / "g.npz") == "node\tclass\n0\t0\n1\t0\n2\t-1\n"
    (tmp_path / "g.npz").write_text("nothing")
    assert "save_npz" in command("cluster", tmp_path / "g.npz", fails=True)


def test_matrix_market(command, tmp_path):
    (tmp_path / "g.mtx").write_text("%%MatrixMarket matrix coordinate real symmetric\n3 3 1\n2 1 0.5\n")
    assert command("cluster", tmp_path / "g.mtx") == "node\tclass\n1\t0\n2\t0\n3\t-1\n"
    (tmp_path / "g.mtx").write_text("nothing")
    assert "g.mtx" in command("cluster", tmp_path / "g.mtx", fails=True)


def test_the_java_programs_flags_and_files(command, tmp_path):
    (tmp_path / "n").write_text("9\talone\n7\tx\n5\ty\n3\tz\n1\tw\n")
    (tmp_path / "e").write_text("7\t5\t9\n5\t7\t9\n5\t3\t3\n3\t5\t3\n3\t1\t9\n1\t3\t9\n")
    flags = ["-a", "vote", 0.5, "-t", 1, "-d", 9, "-k", 0, "-m", "constant", 0]
    command("cluster", "-F", "-i", tmp_path / "n", tmp_path / "e", *flags, "-o", tmp_path / "out")
    rows = ["2 x 1 1 100.0 0 0.0", "3 y 1 1 75.0 2 25.0", "4 z 2 2 75.0 1 25.0", "5 w 2 2 100.0 0 0.0"]
    assert (tmp_path / "out").read_text().splitlines() == [row.replace(" ", "\t") for row in rows]
    assert (tmp_path / "out.read").read_text() == "1\t2\tx, y\n2\t2\tz, w"


def test_the_java_programs_own_output_is_reproduced(command, data, tmp_path):
    sample = data("formats/cw-1.01")
    command("cluster", "-F", "-i", sample / "nodes.txt", sample / "edges.txt", "-o", tmp_path / "out.txt")
    for name in "out.txt", "out.txt.read":
        assert (tmp_path / name).read_bytes() == (sample / name).read_bytes()


def test_exports_read_back(command, tmp_path):
    (tmp_path / "e.tsv").write_text('</data>\t"\t0.5\n"\t=1+1\t0.25\n')
    command("export", tmp_path / "e.tsv", "-o", tmp_path / "g.graphml")
    graph = nx.read_graphml(tmp_path / "g.graphml")
    labels = dict(graph.nodes(data="label"))
    assert {(labels[a], labels[b], w) for a, b, w in graph.edges(data="weight")} == {
        ('"', "</data>", 0.5),
        ('"', "=1+1", 0.25),
    }
    command("export", tmp_path / "e.tsv", "-o", tmp_path / "java")
    again = read_java(tmp_path / "java/nodes.txt", tmp_path / "java/edges.txt", GraphReading())
    assert edges_of(again) == {('"', "</data>"): 1e6, ('"', "=1+1"): 5e5}
