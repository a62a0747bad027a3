"""Tagged text as CoNLL-U, with `Class=<id>` in the MISC column."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, count, groupby, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cw.corpus import conllu
from cw.corpus.documents import documents
from cw.corpus.formats import read_as, recognise
from cw.corpus.reading import Reading
from cw.corpus.sentences import sentence_starts
from cw.corpus.shards import Texts, store_of
from cw.corpus.tokens import FORM, NO_SPACE_AFTER
from cw.files.decoding import decode, line_batches
from cw.model.model import Model
from cw.numeric.arrays import Ints
from cw.numeric.parallel import spans

BATCH_LINES = 500_000


def annotate(model: Model, files: Iterable[Path], reading: Reading) -> Iterator[str]:
    """Blocks of CoNLL-U, in the order of the input."""
    found = ((document.name, *recognise(document, reading)) for file in files for document in documents(file, reading))
    sentence_ids = count(1)
    for treebanks, group in groupby(found, lambda item: item[1] == "conllu"):
        if treebanks:
            for name, _, blocks in group:
                yield from _treebank(
                    model, chain.from_iterable(line_batches(decode(blocks, name, reading.encoding))), name
                )
        else:
            texts = ((name, read_as(kind, blocks, name, reading)) for name, kind, blocks in group)
            yield from _text(model, texts, reading, sentence_ids)


def _treebank(model: Model, lines: Iterable[str], name: str) -> Iterator[str]:
    batch: list[str] = []
    places: list[int] = []
    sentences: list[list[str]] = []
    for number, line in enumerate(lines, 1):
        if row := conllu.word_row(line, number, name):
            if row[conllu.ID] == "1" or not sentences:
                if len(batch) >= BATCH_LINES:
                    yield _with_classes(model, batch, places, sentences)
                    batch, places, sentences = [], [], []
                sentences.append([])
            sentences[-1].append(row[conllu.FORM])
            places.append(len(batch))
        batch.append(line)
    if batch and batch[-1].strip():
        batch.append("")  # the empty line that ends a sentence
    yield _with_classes(model, batch, places, sentences)


def _with_classes(model: Model, lines: list[str], places: list[int], sentences: list[list[str]]) -> str:
    classes = np.concatenate([np.empty(0, int), *model.tag_sentences(sentences)])
    labels = [f"Class={label}" for label in range(model.class_count)]

    @cache
    def lead(misc: str) -> str:
        """What stays of a MISC column, ready for one more item."""
        return "".join(f"{item}|" for item in misc.split("|") if item not in ("_", "") and item[:6] != "Class=")

    for place, label in zip(places, classes.tolist(), strict=True):
        start, _, misc = lines[place].rpartition("\t")
        lines[place] = f"{start}\t{lead(misc)}{labels[label]}"
    return "\n".join([*lines, ""])


def _text(model: Model, texts: Texts, reading: Reading, sentence_ids: Iterator[int]) -> Iterator[str]:
    with store_of(texts, reading) as store:
        tag, forms = model.tagging(store.forms), np.array(store.forms, object)
        for block in store.blocks("Tagging"):
            classes, starts = tag(block), sentence_starts(block)
            for sentences in spans(len(starts) - 1, 4096):
                bounds = starts[sentences.start : sentences.stop + 1]
                part = slice(bounds[0], bounds[-1])
                joined = (block[part] & NO_SPACE_AFTER != 0).astype(int)
                yield _rows(forms[block[part] & FORM], joined, classes[part], bounds - bounds[0], sentence_ids)


def _rows(forms: NDArray[np.object_], joined: Ints, classes: Ints, starts: Ints, sentence_ids: Iterator[int]) -> str:
    """Rows are glued from ready-made strings, which is several times faster than formatting each."""
    lengths = np.diff(starts)
    ids = np.array([f"{number + 1}\t" for number in range(lengths.max())], object)
    miscs = [[f"Class={label}", f"Class={label}|SpaceAfter=No"] for label in range(classes.max() + 1)]
    tails = "\t_" * 7 + "\t" + np.array(miscs, object) + "\n"
    positions = np.arange(len(forms)) - np.repeat(starts[:-1], lengths)
    rows = np.column_stack([ids[positions], forms, tails[classes, joined]]).ravel().tolist()
    text = np.column_stack([forms, np.array([" ", ""], object)[joined]]).ravel().tolist()
    return "".join(
        f"# sent_id = {next(sentence_ids)}\n# text = {''.join(text[2 * a : 2 * b - 1])}\n"
        f"{''.join(rows[3 * a : 3 * b])}\n"
        for a, b in pairwise(starts.tolist())
    )
