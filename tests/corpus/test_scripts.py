"""Tokens and sentences in many scripts, and what is learnt about them from a corpus."""

import json
import random
from dataclasses import asdict, replace

import pytest

import cw
from cw.corpus import shards
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.corpus.tokeniser import Tokeniser
from cw.corpus.tokens import FORM

ENGLISH = "Ann's cat saw Bob's dog. Ann and Bob don't care, and we'll say 'cat' to the dog. "
FRENCH = "L'eau d'une île qu'il aime. Une eau, il le dit aujourd'hui, aujourd'hui. "
SWAHILI = "Ng'ombe wanang'ang'ania maji. Mbwa anang'aa ng'ambo. "
UMA = "Pai' hi'a mpo'uli' ana' toe. Ana' toe pai' ompi' na'uli'. Ompi' hi'a. "
TURKISH = "Irmak kıyısı ılık. İzmir'de ırmak yok. Iğdır'a ışık geldi. "


def learnt(*texts, **settings):
    with temporary_store(texts, Reading(**{"format": "text"} | settings)) as store:
        return store.reading


def split(text, reading):
    forms, tokens = Tokeniser(reading).short(text)
    return " ".join(forms[token & FORM] for token in tokens.tolist())


@pytest.mark.parametrize(
    "word",
    [
        "paral·lel",
        "רמב״ם",
        'רמב"ם',
        "ח׳אן",
        "תל־אביב",
        "re‐enter",
        "e‑mail",
        "کتاب\u200cها",
        "ප්\u200dරශ්න",
        "EU:ssa",
        "ma3ka1",
        "2nd",
        "ինչո՞ւ",
        "м'яч",
        "👩\u200d🌾",
        "https://a.example/b?c=1",
        "ann@a.example",
        "٣٫٥",
    ],
)
def test_marks_inside_a_word_stay_there(read, word):
    assert read([f"({word}), x"]) == [f"( {word} ) , x"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["ძაღლი ყეფს .", "კატა წევს ."],
        ["Τι θέλεις ;", "Νερό ."],
        ["Շունը հաչում է ։", "Կատուն քնած է :", "Լավ"],
        ["ውሻ ይጮኻል ።", "ድመት ተኛች ።"],
        ["कुत्ता भौंका ।", "बिल्ली सोई |", "ठीक"],
        ["کتا بھونکا ۔", "کیوں ؟", "اچھا"],
        ["ཁྱི །", "བྱི །"],
        ["ᠨᠣᠬᠠᠢ ᠃", "ᠮᠤᠤᠷ ᠃"],
        ["Ask ; Then go : Now"],
    ],
    ids=lambda sentences: sentences[0][:2],
)
def test_every_scripts_final_punctuation(read, sentences):
    text = " ".join(sentence[:-2] + sentence[-1] if sentence[-2] == " " else sentence for sentence in sentences)
    assert read([text]) == sentences


def test_a_scripts_own_full_stop_needs_no_space(read):
    assert read(["狗 叫。”猫 睡。"]) == ["狗 叫 。 ”", "猫 睡 。"]


def test_zero_width_spaces_part_words_only_where_the_script_has_no_others(read):
    assert read(["แมว\u200bกิน\u200bปลา sea\u200bside \u200cstray"]) == ["แมว กิน ปลา seaside stray"]


def test_text_in_lower_case_has_sentences(read):
    assert read(["the dog barks. the cat sleeps. " * 4]) == ["the dog barks .", "the cat sleeps ."] * 4


@pytest.mark.parametrize(
    ("corpus", "role", "text", "tokens"),
    [
        (ENGLISH, "clitic", "Eve's 'hat' isn't O'Hara's", "Eve 's ' hat ' isn 't O'Hara 's"),
        (FRENCH, "elision", "L’ami d'Ann aujourd'hui", "L’ ami d' Ann aujourd'hui"),
        (SWAHILI, "quote", "'Ng’oa meno' ng'ombe bog‘", "' Ng’oa meno ' ng'ombe bog‘"),
        (UMA, "letter", "Magau' ko'ia, jeko'-ra.", "Magau' ko'ia , jeko'-ra ."),
        (TURKISH, "quote", "Van'a Van'da 1923'te", "Van'a Van'da 1923'te"),
        ("No apostrophe at all.", "elision", "l'ami Eve's", "l' ami Eve 's"),
    ],
    ids=["en", "fr", "sw", "ppk", "tr", "none"],
)
def test_the_apostrophes_role_is_learnt(corpus, role, text, tokens):
    reading = learnt(corpus * 3)
    assert (reading.apostrophe, split(text, reading)) == (role, tokens)


def test_a_tokenised_corpus_shows_the_role_too():
    def role(sentence):
        return learnt(sentence.split(), sentence.split(), format="auto").apostrophe

    assert [role("l' eau d' ici"), role("Ann 's cat 'll go"), role("pai' ompi' hi'a")] == [
        "elision",
        "clitic",
        "letter",
    ]


def test_real_uma(data):
    with temporary_store(data("formats/uma-new-testament.xml.xz"), Reading()) as store:
        assert store.reading.apostrophe == "letter"
        assert {"mpo'uli'", "pai'"} <= set(store.forms)


def test_settings_overrule_what_would_be_learnt(read):
    assert read([ENGLISH], apostrophe="letter")[0] == "Ann's cat saw Bob's dog ."
    assert read(["See fig. Two. Go 3. Mai"], abbreviations="fig.,#") == ["See fig . Two .", "Go 3 . Mai"]
    assert read(["so rock'n'roll is"], apostrophe="clitic", whole_words=["rock'n'roll"]) == ["so rock'n'roll is"]
    with pytest.raises(cw.InputError, match="`apostrophe` must be one of letter"):
        Reading(apostrophe="glottal")


def test_abbreviations_are_learnt_but_not_verbs_that_come_last(read):
    rng = random.Random(0)
    names = ["Okafor", "Lindqvist", "Rao"]
    sentences = [f"The cat of Prof. {rng.choice(names)} and J. {rng.choice(names)} the dog saw." for _ in range(20)]
    assert [found.replace(" .", ".") for found in read([" ".join(sentences)])] == sentences


def test_dotless_i_is_learnt():
    assert learnt(TURKISH).spell(["IRMAK", "İz"]) == ["ırmak", "iz"]
    assert learnt("It is in Iğdır, I think. " + "This is big in its limits, it is. " * 9).spell(["It"]) == ["it"]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("a mead-\n  ow, a pil\xad\nlow, a cur¬ \ntain", "a meadow , a pillow , a curtain"),
        ("Far-off and far-\noff", "Far-off and far-off"),
        ("Indo-\nEuropean MEAD-\nOW", "Indo-European MEADOW"),
        ("so -\nand 1-\n2 so--\nand", "so - and 1 - 2 so -- and"),
        ("कि-\nताब", "किताब"),
    ],
)
def test_words_broken_at_a_lines_end(read, text, tokens):
    assert read([text]) == [tokens]


@pytest.mark.parametrize(
    "clause", ["他每天早上都去公园里跑步，", "彼は毎朝公園を走っています、", "เขาไปวิ่งที่สวนสาธารณะทุกเช้า "]
)
def test_text_without_spaces_is_refused(read, model, clause):
    with pytest.raises(cw.InputError, match="word segmenter"):
        read([clause * 3])
    with pytest.raises(cw.InputError, match="word segmenter"):
        model.tag(clause * 3)
    assert read([clause * 3], token_pattern=r"\X")[0].startswith(clause[0])


def test_segmented_text_is_read(read):
    for sentence in (
        "他 每天 早上 都 去 公园 里 跑步",
        "เขา ไป วิ่ง ที่ สวนสาธารณะ ทุก เช้า",
        "그는 매일 아침 공원에서 달립니다",
    ):
        assert read([sentence] * 9) == [sentence] * 9


def test_control_characters_betray_a_wrong_encoding(read, tmp_path):
    file = tmp_path / "old.txt"
    file.write_bytes("Dobrze.\nŚnieg śpi, źle.".encode("cp1250"))
    with pytest.raises(cw.InputError, match=r"line 2: .*control character.*`encoding`"):
        read(file, encoding="iso-8859-2")
    file.write_text(file.read_text("iso-8859-2"), "utf-8")
    with pytest.raises(cw.InputError, match="wrong encoding"):
        read(file)


def test_shards_learn_what_the_whole_corpus_shows(tmp_path):
    texts = {"a": TURKISH * 9, "b": "Irak far-\noff'da.", "c": "Far-off. " * 40}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    stores = []
    for jobs in 1, 3:
        folders = [tmp_path / f"{job}of{jobs}" for job in range(jobs)]
        for job, folder in enumerate(folders):
            shards.write_chunks([tmp_path / name for name in texts], folder, Reading(), job, jobs)
        shards.write_store(folders, tmp_path / f"store{jobs}", Reading())
        stores.append({file.name: file.read_bytes() for file in (tmp_path / f"store{jobs}").iterdir()})
    assert stores[0] == stores[1]
    assert json.loads(stores[0]["reading.json"])["dotless_i"]
    assert b"\nfar-off'da\n" in stores[0]["forms.txt"]


def test_a_saved_model_splits_and_spells_as_its_corpus_was(toy, tmp_path, command):
    (tmp_path / "a.txt").write_text(
        toy.text[:20_000] + (UMA + "Işık ılık far-off کتاب\u200cها. ") * 20, encoding="utf-8"
    )
    command("induce", tmp_path / "a.txt", "-o", tmp_path / "model", "--dotless-i", "--abbreviations", "Gen")
    model = cw.load(tmp_path / "model")
    assert model.spell(["IŞIK", "Pai’", "کتاب\u200cها", ","]) == ["ışık", "pai'", "کتاب\u200cها", "[comma]"]
    assert {"ışık", "pai'", "کتاب\u200cها"} <= set(model.words)
    text, tokens = "Gen. Jeko' far-\noff کتاب\u200cها", ["Gen", ".", "Jeko'", "far-off", "کتاب\u200cها"]
    assert model.tokenise(text) == [tokens] == [[form for form, _ in sentence] for sentence in model.tag(text)]
    rows = command("tag", tmp_path / "model", stdin=text).strip().split("\n")[2:]
    assert [row.split("\t")[1] for row in rows] == tokens


def test_a_model_of_the_first_format_keeps_the_first_rules(model):
    stored = {name: asdict(Reading())[name] for name in ("format", "encoding", "token_pattern", "text_field")}
    old = replace(model, origin=model.origin | {"reading": stored})
    assert old.tokenise("Ng'ombe 2nd l·l a\u200cb gar-\nden. ის") == [
        ["Ng'", "ombe", "2", "nd", "l", "·", "l", "ab", "gar", "-", "den", ".", "ის"]
    ]
    assert old.spell(["a\u200cب\u200cب"]) == ["aبب"]
