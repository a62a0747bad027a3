"""The formats of field linguists and corpus builders: their markup never becomes words."""

from pathlib import Path

import pytest

import cw
from cw.corpus.formats import columns, conllu, format_table, tagged_format
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store

SENTENCES = ["Owls hoot softly .", "Bats do not ."]


def tei(body):
    return f"<TEI><teiHeader><p>Title</p>\n<p>Licence</p></teiHeader><text><body>{body}</body></text></TEI>"


def elan(*tiers):
    """Each tier is its attributes and its values, which refer to one annotation if they are a tuple."""

    def annotation(value, together):
        kind = 'REF_ANNOTATION ANNOTATION_REF="a1"' if together else "ALIGNABLE_ANNOTATION"
        return f"<ANNOTATION><{kind}><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{kind.split()[0]}></ANNOTATION>"

    parts = (
        f"<TIER {attributes}>{''.join(annotation(value, isinstance(values, tuple)) for value in values)}</TIER>"
        for attributes, values in tiers
    )
    return f"<ANNOTATION_DOCUMENT>{''.join(parts)}</ANNOTATION_DOCUMENT>"


BOOK = r"""\id RUT made up
\h Ruth
\toc1 The book
\c 1
\r (Job 1:1)
\p
\v 1 \wj Owls \+w hoot|lemma="hoot"\+w*\wj*\x - \xo 1:1 \xt Job 2\x*
\q1 softly.\f + \ft A note, never closed
\v 2 \va 3\va* Bats \fig A bat|src="bat.png"\fig*do not.
"""
INTERLINEAR = r"""\_sh v3.0  621  Text
\id Night
\ref n.1
\tx Owls   hoot
\mb owl -s hoot
\ge owl PL cry

\tx softly.
\ft Les hiboux
hululent.

\ref n.2
\tx Bats
do not.
\ft Pas eux.
"""
CONVERSATION = elan(
    ('TIER_ID="ref@A"', ["n.1"]),
    ('TIER_ID="tx@A" PARENT_REF="ref@A"', ("Owls", "hoot", "softly.")),
    ('TIER_ID="ft@A" PARENT_REF="ref@A" LINGUISTIC_TYPE_REF="free"', ["Les hiboux hululent."]),
    ('TIER_ID="tx@B"', ["Bats do not.", " "]),
)
MEMORY = """<tmx><body><tu><tuv xml:lang="fr"><seg>Les hiboux hululent.</seg></tuv>
<tuv xml:lang="en-GB"><seg>Owls <bpt>&lt;b></bpt>hoot softly.</seg></tuv></tu></body></tmx>"""
FILES = {
    "08RUT.SFM": BOOK,
    "a.usx": '<usx><book code="RUT">x</book><para style="h">Ruth</para><para style="p"><verse number="1"/>Owls hoot'
    '<note><char>No</char></note> softly.<verse number="2"/>Bats do not.</para></usx>',
    "night.txt": INTERLINEAR,
    "no-references.txt": "\\t Owls hoot softly.\n\\g owl cry\n\n\\t Bats do not.\n\\g bat",
    "a.eaf": CONVERSATION,
    "b.eaf": elan(('TIER_ID="Ann"', ["Owls hoot softly.", "Bats do not."]), ('TIER_ID="fr" PARENT_REF="Ann"', ["Non"])),
    "verses.txt": "\n\nOwls hoot softly.\n<range>\n<range>\nBats do not.\n",
    "pg1.txt": "Terms\n*** START OF THIS PROJECT GUTENBERG EBOOK A LONG\nTITLE ***\nOwls _hoot_\nsoftly. Bats do not.\n"
    "End of Project Gutenberg's Title\n*** END OF THIS PROJECT GUTENBERG EBOOK ***\nTerms",
    "wiki_01": '<doc id="1" url="u" title="O">\nOwls &lt;a href="x"&gt;hoot&lt;/a&gt; softly.\nBats do not.\n</doc>',
    "a.vrt": "<!-- #vrt positional-attributes: ref lemma word -->\n"
    + "".join("<sentence>\n" + "".join(f"1\tx\t{word}\n" for word in words.split()) for words in SENTENCES),
    "train.txt": "-DOCSTART- -X- O\n\n" + "\n".join(words.replace(" ", " NN O\n") + " . O\n" for words in SENTENCES),
    "dev.txt": "\n".join(words.replace(" ", " X\n") + " PUNCT\n" for words in SENTENCES),
    "a.conllup": "# global.columns = FORM NE ID\n"
    + "\n".join("".join(f"{word}\tO\t{n}\n" for n, word in enumerate(words.split(), 1)) for words in SENTENCES),
    "null.jsonl": '{"text": "Owls hoot softly."}\n{"text": null}\n{"text": "Bats do not."}',
    "bnc.xml": "<bncDoc><teiHeader>Title</teiHeader><stext><u><s><w>Owls </w><w>hoot </w><w>softly</w><c>.</c></s>"
    "<s><w>Bats </w><mw><w>do </w><w>not</w></mw><c>.</c></s></u></stext></bncDoc>",
    "opus.xml": '<document><meta>Film</meta><s id="1"><time id="T"/>Owls hoot\nsoftly.</s><s id="2"><w>Bats</w>'
    "<w>do</w><w>not</w><w>.</w></s></document>",
    "breaks.xml": tei(
        '<p>Ow<lb break="no"/>\n ls ho \n<pb break="no"/><fw>7</fw> <lb break="no"/>ot '
        'soft<pc>-</pc><lb break="no"/>ly.'
        "</p>\n<p>Ba-<lb/>\nts<lb/>do<space/>not.</p>"
    ),
    "choices.xml": tei(
        "<p><choice> <orig>Oul</orig> <reg>Owl</reg> </choice>s <app><rdg>hoot</rdg><rdg>hot</rdg></app> "
        "<app><rdg>loudly</rdg><lem><choice><unclear>softly</unclear><unclear>sofly</unclear></choice></lem></app>.</p>"
        "<p>Bats do n<choice><am>°</am><ex>o</ex></choice>t.</p>"
    ),
}


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", FILES)
def test_only_the_text_is_read(read, saved, name):
    assert read(saved(name, FILES[name])) == SENTENCES
    assert read(saved(name, "\ufeff" + FILES[name].replace("\n", "\r\n"))) == SENTENCES


@pytest.mark.parametrize("name", ["breaks.xml", "choices.xml"])
def test_it_does_not_matter_where_blocks_of_xml_end(read, saved, monkeypatch, name):
    monkeypatch.setattr("cw.files.decoding.BLOCK_BYTES", 7)
    assert read(saved(name, FILES[name]), format="tei") == SENTENCES


@pytest.mark.parametrize(
    ("name", "content", "tier"),
    [
        ("a.txt", INTERLINEAR, "\\ft"),
        ("a.eaf", CONVERSATION, "ft"),
        ("a.eaf", CONVERSATION, "free"),
        ("a", MEMORY, "FR"),
    ],
)
def test_a_tier_can_be_chosen(read, saved, name, content, tier):
    assert read(saved(name, content), tier=tier)[0] == "Les hiboux hululent ."
    with pytest.raises(cw.InputError, match=r"`tier` 'xy'; its .* are .*f[tr]"):
        read(saved(name, content), tier="xy")


def test_a_paratext_folder_is_its_books(read, saved, tmp_path):
    for name in "Settings.xml", "custom.sty", "hyphenatedWords.txt", "PrintDraft/08RUT-draft.SFM", "en.ldml":
        saved(name, "<Settings>Words</Settings>")
    saved("08RUTabc.SFM", BOOK)
    assert read(tmp_path) == SENTENCES


def test_marked_tokens_and_sentences_of_tei(read, saved):
    marked = '<s><w>Dr.</w> <w>Le <hi>Guin</hi></w> <w>wo</w> <w join="left">n\'t</w><pc>.</pc> <w>Go</w></s>'
    body = f"<p>{marked}<s>Mr. Owl. Yes</s> Then <w>e.g.</w>, so. More</p>"
    assert read(saved("a.xml", tei(body))) == ["Dr. Le_Guin wo n't . Go", "Mr . Owl . Yes", "Then e.g. , so .", "More"]


def test_blocks_of_tei_end_sentences_and_phrases_do_not(read, saved):
    body = "<div><castItem>Owl</castItem><quote>Bat</quote><bibl>Moth</bibl><p>A <quote>b</quote>c</p>\n<p>D</p></div>"
    assert read(saved("a.xml", tei(body))) == ["Owl", "Bat", "Moth", "A bc", "D"]


def test_glue_and_entities_of_vertical_files(saved):
    file = saved("a.vert", "<s>\nQ&amp;A\tN\n<g/>\n,\tP\nx&times2\tN\n&#261;\tN\n</s>")
    with temporary_store(file, Reading()) as store:
        assert store.text(store.read(0, 9)) == "Q&A, x&times2 ą"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("dump.xml", "<mediawiki><page><text>{{Owl}}</text></page></mediawiki>", "MediaWiki dump.*WikiExtractor"),
        ("page.txt", "<!doctype html><p>Owls", "HTML"),
        ("a.xml", "<catalogue><text>Owls</text></catalogue>", "root <catalogue>.*`format` tei"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nOwls", "subtitles"),
        ("a.txt", "The/DT owl/NN hoots/VBZ " * 4, "a tag on each word"),
        ("a.pdf", "%PDF-1.4", "not a text file"),
        ("a.tmx", MEMORY, "TMX languages fr, en-GB; name .*`tier`"),
        ("a.eaf", elan(('TIER_ID="Ann"', ["Owls"]), ('TIER_ID="French"', ["Hiboux"])), "Ann, French; name .*`tier`"),
        ("a.txt", "\\lx owl\n\\ge hibou", "markers lx, ge; name .*`tier`"),
        ("a.txt", " \n", "has no text"),
        ("a.xml", tei("<note>Owls</note>"), "has no text"),
        ("a.xml", tei("<!-- a -- b -->"), r"invalid token\)$"),
        ("a.conllu", "1\tOwls" + "\t_" * 8 + "\n2b\thoot" + "\t_" * 8, "line 2: an ID"),
        ("a.conllup", "# global.columns = ID LEMMA\n", "line 1: .*FORM"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_name_the_cause(read, saved, name, content, message):
    with pytest.raises(cw.InputError, match=message):
        read([saved("good.txt", "Owls hoot."), saved(name, content)])


def test_in_a_folder_what_has_no_text_is_skipped(read, saved, tmp_path, caplog):
    for name, content in {"a.txt": "Bats do not.", "b.txt": "", "c.xml": "<settings><a>b</a></settings>"}.items():
        saved(name, content)
    assert read(tmp_path) == SENTENCES[1:]
    assert "b.txt has no text" in caplog.text and "<settings>" in caplog.text


def test_plain_text_is_not_taken_for_columns(read, saved):
    assert read(saved("a.txt", "Owls hoot\nBats fly\n\nMoths rest\n")) == ["Owls hoot Bats fly", "Moths rest"]


def test_tagged_sentences_are_told_from_tables_of_words(saved):
    partly = "Owls NOUN\nhoot _\n. PUNCT\n\nGo\n. PUNCT\n"
    files = {"a": partly, "b": "owl\tNOUN\n\nhoot\tVERB\n", "c": FILES["a.conllup"], "d": FILES["train.txt"]}
    assert [tagged_format(saved(*file)) for file in files.items()] == ["columns", None, "conllu", "columns"]
    assert list(columns.sentences(partly.split("\n")))[1] == [("Go", ""), (".", "PUNCT")]
    assert next(conllu.sentences(FILES["a.conllup"].split("\n"), "c", "FORM", "UPOS"))[0] == ("Owls", "_")


def test_the_manual_has_the_table_of_formats():
    assert format_table() in (Path(__file__).parents[2] / "docs/corpora.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["gutenberg.txt", "vertical.vrt", "conllu.conllup"])
def test_no_break_and_trailing_spaces_change_no_format(read, tmp_path, name):
    seed = Path(__file__).parents[2] / "fuzz/seeds" / name
    text = seed.read_text(encoding="utf-8").replace(" ", "\xa0").replace("\n", " \n")
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read(tmp_path / name) == read(seed)
