import csv
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cw
from cw.files.columns import CLASS, COUNT, TAG, WORD, parse_count, read_table
from cw.files.tables import write_table


@pytest.fixture
def cells(tmp_path):
    def read(text, roles=(WORD, CLASS, COUNT), **options):
        (tmp_path / "table").write_text(text, encoding="utf-8")
        return [row.cells for row in read_table(tmp_path / "table", roles, **options)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "owl\t1\t900\nfly\t0\t80\nelk\t1\t7\n",
        "1 owl 900\n0 fly 80\n1 elk 7\n",
        "word,freq,cluster_label\nowl,900,1\nfly,80,0\nelk,7,1\n",
        "Birds and beasts;;\n;;\nid;Frequency;Cluster ID;Token\n1;900;1;owl\n2;80;0;fly\n3;7;1;elk\n",
        "word,pos,cluster,word_count\nowl,N,1,900\nfly,V,0,80\nelk,N,1,7\n",
        'word,class,count,note\nowl,1,900,"a bird,\nof ""prey""\nat night"\nfly,0,80\nelk,1,7\n',
        "Wort,Klasse,n\nowl,1,900\nfly,0,80\nelk,1,7\n",
        '"word" "class" "count"\n"1" "owl" 1 900\n"2" "fly" 0 80\n"3" "elk" 1 7\n',
    ],
)
def test_columns_are_found_by_heading_or_by_their_cells(cells, text):
    assert cells(text) == [["owl", "1", "900"], ["fly", "0", "80"], ["elk", "1", "7"]]


@pytest.mark.parametrize("header", ["", "Wort,Anzahl,Klasse\n"])
def test_frequencies_are_never_classes(cells, header):
    assert [row[1] for row in cells(f"{header}owl,900,1\nfly,80,0\nelk,7,1\n")] == ["1", "0", "1"]


@pytest.mark.parametrize(
    "text",
    [
        "owl\t900\nfly\t80\nelk\t7\n",
        "word,frequency\nowl,2\nfly,2\nelk,1\n",
        "word,run_a,run_b\nowl,0,1\nfly,1,0\n",
        "word,old_class,new_class\nowl,0,1\nfly,1,0\n",
    ],
)
def test_doubt_is_refused_with_the_remedy(cells, text):
    with pytest.raises(cw.InputError, match=r"line 1: .*Set `columns` to those of word,class,\[count\]"):
        cells(text)


@pytest.mark.parametrize("columns", ["word,Run B", "1, 3", ["word", 3]])
def test_the_user_decides(cells, columns):
    assert cells("word|run_a|run_b\nowl|0|1\n", columns=columns, delimiter="|") == [["owl", "1", ""]]


@pytest.mark.parametrize("columns", ["word", "word,word", "word,9", "word,other", "word,²"])
def test_a_wrong_choice_lists_the_columns(cells, columns):
    with pytest.raises(cw.InputError, match="`columns`"):
        cells("word,class\nowl,0\n", columns=columns)


def test_counts_may_have_thousands_separators():
    assert [parse_count(cell) for cell in ("1,500", "1.000", "2 000 000", "15.0", "n/a")] == [1500, 1000, 2e6, 15, 0]


def test_the_choice_is_told(cells, caplog):
    with caplog.at_level(logging.INFO, "cw"):
        cells("form,lemma,upos\nowls,owl,NOUN\n", [WORD, TAG])
    assert "line 1: reading 'form' as the word, 'upos' as the tag" in caplog.text


def test_tags_repeat_more_than_lemmas(cells):
    assert cells("owls\towl\tNNS\nelks\telk\tNNS\n", [WORD, TAG]) == [["owls", "NNS"], ["elks", "NNS"]]


def test_a_csv_file_is_csv_in_which_formulas_stay_text(tmp_path):
    write_table(tmp_path / "out.CSV", {"node": ["=1+1", "a,b"], "class": [-1, 0]})
    with (tmp_path / "out.CSV").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [["node", "class"], ["'=1+1", "-1"], ["a,b", "0"]]
    write_table(tmp_path / "out.tsv", {"node": ["=1+1", "a\tb"], "class": [-1, 0]})
    assert (tmp_path / "out.tsv").read_text() == "node\tclass\n=1+1\t-1\na b\t0\n"


@given(
    st.lists(
        st.sampled_from(["=1", "'=1", "-", "'", "'tis", '"', "007", "'007", "1/2", "mar-1", "true", ","]), min_size=1
    ),
    st.sampled_from([("out.csv", False), ("out.csv", True), ("out.tsv", True)]),
)
def test_what_is_written_reads_back(tmp_path, words, kind):
    name, round_trip = kind
    write_table(tmp_path / name, {"word": words, "tag": ["X"] * len(words)}, round_trip=round_trip)
    assert [row.cells[0] for row in read_table(tmp_path / name, [WORD, TAG], round_trip=round_trip)] == words
