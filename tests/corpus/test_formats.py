import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

import cw
from cw.corpus.wordlist import read_word_list

TEXT = "Żółw śpi.\nKot nie.\n"
SENTENCES = ["Żółw śpi .", "Kot nie ."]
WORDS = st.sampled_from(["null", '"', "#", "=1+1", "[comma]", "żółw", "<", "&", "</s>", "1", "_"])


def tei(body, prologue=""):
    return f'{prologue}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>Header</p></teiHeader><text>{body}</text></TEI>'


def conllu(sentences):
    rows = ("".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(words, 1)) for words in sentences)
    return "".join(f"# text = ignored\n1-2\trange{chr(9) * 8}\n{part}1.1\tempty{chr(9) * 8}\n\n" for part in rows)


def vertical(sentences):
    return '<doc id="1">\n' + "".join(
        "<s>\n" + "".join(f"{escape(w)}\tlemma\n<g/>\n" for w in words) + "</s>\n" for words in sentences
    )


def nkjp_layer(sentences):
    segment = '<seg><fs><f name="orth"><string>{}</string></f><f name="base"><string>base</string></f></fs></seg>'
    return tei("".join(f"<s>{''.join(segment.format(escape(word)) for word in words)}</s>" for words in sentences))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            item = tarfile.TarInfo(name)
            item.size = len(content.encode())
            archive.addfile(item, io.BytesIO(content.encode()))
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


SPLIT = [sentence.split() for sentence in SENTENCES]
FILES = {
    "plain": TEXT.rstrip(),
    "crlf.txt": TEXT.replace("\n", "\r\n"),
    "cr.txt": TEXT.replace("\n", "\r"),
    "marked.txt": TEXT.encode("utf-8-sig"),
    "wide.txt": TEXT.encode("utf-16"),
    "a.txt.gz": gzip.compress(TEXT.encode()),
    "a.bz2": bz2.compress(TEXT.encode()),
    "A.TXT.XZ": lzma.compress(TEXT.encode()),
    "a.zip": zipped({"b/2.txt": "Kot nie.", "b/1.txt.gz": gzip.compress("Żółw śpi.".encode()), "__MACOSX/b/x": "junk"}),
    "nested.zip": zipped({"a.tgz": tarred({"a.txt": TEXT})}),
    "leipzig.tar.gz": tarred({"x/x-words.txt": "1\tKot\t3", "x/x-sentences.txt": "1\tŻółw śpi.\n2\tKot nie.\n"}),
    "a.tok": "Żółw śpi .\nKot nie .",
    "a.jsonl": "".join(json.dumps({"id": 7, "text": line}) + "\n" for line in TEXT.splitlines()),
    "a.xml": tei(
        "<p>Żó<hi>łw</hi><note>Note</note>\n<choice><sic>spi</sic><corr>śpi</corr></choice>.</p>"
        "<p>K<lb break='no'/>ot<lb/>nie.</p>"
    ),
    "legacy.xml": tei(TEXT, '<?xml version="1.0" encoding="windows-1250"?>').encode("cp1250"),
    "wide.xml": tei(TEXT).encode("utf-16"),
    "entities.xml": tei("Ż&oacute;łw śpi. &k; nie.", '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY k "Kot">]>'),
    "wiki_00": f'<doc id="1" title="Zoo">\n{TEXT}</doc>\n',
    "licensed.txt": "# A long licence\n" * 300 + conllu(SPLIT),
    "treebank.txt": conllu(SPLIT),
    "vertical.txt": vertical(SPLIT),
    "ann_morphosyntax.xml": nkjp_layer(SPLIT),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_sentences(read, tmp_path, name):
    assert read(write(tmp_path, {name: FILES[name]}) / name) == SENTENCES


def test_zstd_and_python_iterables(read, tmp_path):
    with xopen(tmp_path / "a.zst", "wt") as file:
        file.write(TEXT)
    assert read(tmp_path / "a.zst") == read(iter(TEXT.splitlines())) == read(iter(SPLIT)) == SENTENCES


@given(st.lists(st.lists(WORDS, min_size=1, max_size=5), min_size=1, max_size=4))
def test_marked_tokens_survive_every_format(read, tmp_path, sentences):
    lines = [" ".join(words) for words in sentences]
    files = {
        "a.conllu": conllu(sentences),
        "a.vert": vertical(sentences),
        "a.xml": nkjp_layer(sentences),
        "a.tok": "\n".join(lines),
    }
    assert [read(write(tmp_path, files) / name) for name in files] == [lines] * 4


def test_a_folder_counts_no_text_twice_and_names_what_it_skips(read, tmp_path, caplog):
    skipped = {".DS_Store": b"\0\1", "book.pdf": "%PDF", "README.md": "About", "a[1].txt.gz": gzip.compress(b"Twin")}
    skipped |= {"n/ann_morphosyntax.xml": nkjp_layer(SPLIT), "n/header.xml": "<teiHeader>Title</teiHeader>"}
    skipped |= {"n.zip": zipped({"text.txt": "Twin"}), "corpus_metadata.tsv": "id\ttitle"}
    write(tmp_path, {"model/model.npz": "", "model/classes.tsv": "word\tclass\tcount"})
    write(tmp_path, {"a[1].txt": "Żółw śpi.", "n/text.xml": tei("<ab>Kot nie.</ab>")} | skipped)
    assert read([tmp_path, tmp_path / "a[1].txt", tmp_path / "**/t*.xml"]) == SENTENCES
    assert all(name in caplog.text for name in skipped)


def test_a_legacy_encoding_needs_its_setting(read, tmp_path):
    file = write(tmp_path, {"old.txt": f"Ok\n\n{TEXT}".encode("cp1250")}) / "old.txt"
    with pytest.raises(cw.InputError, match=r"old\.txt, line 3: .*`encoding`"):
        read(file)
    assert read(file, encoding="windows-1250") == ["Ok", *SENTENCES]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.gz", gzip.compress(TEXT.encode())[:-9], "damaged"),
        ("a.bz2", b"BZh9 nothing", "damaged"),
        ("a.zst", b"nothing", "damaged"),
        ("a.zip", b"PK", "damaged"),
        ("a.zip", zipped({"a.txt": TEXT})[9:], "cannot be read"),
        ("a.zip", zipped({"ż.txt": TEXT}).replace("ż.txt".encode(), b"\xff\xff.txt"), "damaged"),
        ("a.tar", b"nothing", "damaged"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"e": "x"})})})}), "nest"),
        ("a.txt", TEXT.encode("utf-16-le"), "UTF-16"),
        ("a.xml", tei("<p>"), "line 1, column .* mismatched tag"),
        ("a.xml", tei("<p>" * 2000), "nest"),
        ("a.xml", tei("&x;", '<!DOCTYPE TEI [<!ENTITY x SYSTEM "secret.txt">]>'), "external entities"),
        ("a.xml", tei("&e9;", f'<!DOCTYPE TEI [<!ENTITY e0 "ha ha ">{LAUGHS}]>'), "amplification"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}', "line 2: .*text_field"),
        ("a.jsonl", "{", "line 1: not JSON"),
        ("a.conll", "1\tKot\tkot\tNOUN\n2\tśpi\tspać\tVERB\n", "line 1: .*10"),
        ("a.csv", "id,text\n1,Kot śpi.\n", "table"),
        ("a.conllu", "1\tword\n", "line 1: .*10"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_bad_files_get_a_message(read, tmp_path, name, content, message):
    with pytest.raises(cw.InputError, match=message):
        read(write(tmp_path, {name: content}) / name)


def test_a_bomb_is_refused(read, tmp_path, monkeypatch):
    monkeypatch.setattr("cw.corpus.documents.FREE_BYTES", 1000)
    with pytest.raises(cw.InputError, match="max_expansion"):
        read(write(tmp_path, {"a.bz2": bz2.compress(b"ha " * 10**6)}) / "a.bz2")


@pytest.mark.parametrize(
    "content",
    [
        "# A comment\nno\non\n,\nnull\n",
        'My list;;\r\nWord;Count;\r\n;;\r\n"NO";5;\r\nOn;4;\r\n",";3;\r\nnull;1,5;',
        "no, on, [comma], null",
        "| Snowball's style\nno | a comment\non 100\n[comma] 90\nnull\n",
        "lemma\tform\nx\tno\nx\ton\nx\t,\nx\tnull",
        "1\tno\n2\ton\n3\t[comma]\n4\tnull",
    ],
)
def test_word_lists(tmp_path, content):
    assert read_word_list(write(tmp_path, {"list": content}) / "list") == ["[comma]", "no", "null", "on"]


def test_the_word_word_is_a_header_only_at_the_top(tmp_path):
    assert read_word_list(write(tmp_path, {"list": "the\nword\nof"}) / "list") == ["of", "the", "word"]


def test_real_samples(read, data):
    assert read(data("formats/leipzig"))[1] == "Ale my nic nikomu nie jesteśmy winni - tłumaczył Owsiak ."
    assert read(data("formats/nkjp"))[0].startswith("2 . Wezwanie , o którym mowa")
