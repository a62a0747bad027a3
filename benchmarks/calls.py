"""Short calls of the Python API: a sentence at a time beside CRFsuite, and single calls beside an earlier release."""

import json
import subprocess
from functools import partial
from pathlib import Path

import spacy
from spacy.tokens import Doc

import cw
from benchmarks.measuring import Times, alternating, data, environment, process, releases, row
from benchmarks.teaching import Tagging, crfsuite, first_tokens, treebank
from cw.integrations.nltk import Tagger as NltkTagger

ROUNDS = 5
#: It uses only what every release has, and prints the seconds of one call of each kind.
_SINGLE_CALLS = """
import json, sys, time, cw
model, texts = cw.load(sys.argv[1]), json.load(open(sys.argv[2]))
words = model.words[:15_000:50]
calls = {
    "tag": (model.tag, texts),
    "similar": (model.similar, words),
    "class_of, known word": (model.class_of, words),
    "class_of, unknown word": (model.class_of, [word + "qa" for word in words]),
}
for name, (work, inputs) in calls.items():
    work(inputs[0])
    start = time.perf_counter()
    for one in inputs:
        work(one)
    calls[name] = (time.perf_counter() - start) / len(inputs)
print(json.dumps(calls))
"""


def calls(folder: Path) -> None:
    """The model is of `eltec-pol`, and the sentences are modern Polish that it has not seen."""
    sentences = [[form for form, _ in sentence] for sentence in treebank(data("ud/pl"), "test")]
    pythons = releases()
    for name, python in pythons.items():
        process(python, "-m", "cw", "induce", "eltec-pol", "-o", name, cwd=folder, env=environment(python))
    _sentences(folder / "this", sentences, folder)
    (folder / "texts.json").write_text(json.dumps([" ".join(sentence) for sentence in sentences[:1000]]))
    _single_calls(pythons, folder)


def _sentences(model: Path, sentences: list[list[str]], folder: Path) -> None:
    def one_by_one(taggings: list[Tagging]) -> None:
        tagging = taggings.pop()
        for sentence in sentences:
            tagging([sentence])

    labels = first_tokens(treebank(data("ud/pl"), "dev"))
    fresh = [cw.load(model).teach(labels) for _ in range(ROUNDS)]
    for each in fresh:  # the first call sets the tagger up
        each.tag_sentences([["ready"]])
        each.upos([["ready"]])
    contenders = {
        "tag_sentences, new text": [each.tag_sentences for each in fresh],
        "tag_sentences, words met before": [each.tag_sentences for each in fresh],
        "upos, new text": [each.upos for each in fresh],
        "upos, words met before": [each.upos for each in fresh],
        "NLTK's tag_sents, words met before": [NltkTagger(each).tag_sents for each in fresh],
        "spaCy's pipe, words met before": [_in_spacy(fresh[0], folder)] * ROUNDS,
        "CRFsuite": [crfsuite(labels, folder)] * ROUNDS,
    }
    times = alternating({name: partial(one_by_one, taggings) for name, taggings in contenders.items()}, ROUNDS)
    for name, taken in times.items():
        row(f"{name}, {len(sentences):,} calls", taken, f"{times['CRFsuite'].median / taken.median:.1f}x")


def _in_spacy(taught: "cw.Model", folder: Path) -> Tagging:
    """It makes a document of each sentence, and gives its tokens both classes and tags."""
    taught.save(folder / "taught")
    nlp = spacy.blank("xx")
    nlp.add_pipe("cw_tagger", config={"model": str(folder / "taught")})
    return lambda sentences: [[token.pos_ for token in nlp(Doc(nlp.vocab, list(forms)))] for forms in sentences]


def _single_calls(pythons: dict[str, str], folder: Path) -> None:
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in pythons}
    for _ in range(3):
        for name, python in pythons.items():
            command = python, "-c", _SINGLE_CALLS, name, "texts.json"
            runs[name].append(json.loads(subprocess.check_output(command, cwd=folder, env=environment(python))))
    for kind in runs["this"][0]:
        times = {name: Times([run[kind] for run in own]) for name, own in runs.items()}
        row(kind, *(f"{name}: {own}, {own.median / times['this'].median:.1f}x" for name, own in times.items()))
