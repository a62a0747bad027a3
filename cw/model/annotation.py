"""Tagged text as CoNLL-U: `Class=<id>` in the MISC column and, from a taught model, tags in UPOS or XPOS."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, count, groupby, pairwise
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cw.corpus.chunks import Texts
from cw.corpus.documents import documents
from cw.corpus.formats import conllu, is_conllu, passages
from cw.corpus.reading import Reading
from cw.corpus.sentences import sentence_starts
from cw.corpus.shards import store_of
from cw.corpus.tokens import FORM, NO_SPACE_AFTER
from cw.errors import InputError
from cw.model.model import Model
from cw.numeric.arrays import Ints
from cw.numeric.parallel import spans
from cw.teaching.tags import tag_columns

BATCH_SENTENCES = 256  # the rows of larger batches live long enough to keep the garbage collector busy

Strings: TypeAlias = NDArray[np.object_]


def annotate(model: Model, files: Iterable[Path], reading: Reading, confidence: bool = False) -> Iterator[str]:
    """Blocks of CoNLL-U, in the order of the input. With `confidence`, MISC has the chance that a tag is right."""
    found = (document for file in files for document in documents(file, reading))
    sentence_ids = count(1)
    for are_treebanks, group in groupby(found, is_conllu):
        if are_treebanks:
            batches = (batch for document in group for batch in _batches(document.lines(), document.name))
            yield from (batch.annotated(model, confidence) for batch in batches)
        else:
            texts = ((document.name, passages(document)) for document in group)
            yield from _text(model, texts, reading, sentence_ids, confidence)


@dataclass
class _Batch:
    """Some sentences of a treebank, whose lines pass through with only their tags and MISC changed."""

    columns: Mapping[str, int]
    lines: list[str] = field(default_factory=list)
    sentences: list[list[str]] = field(default_factory=list)
    #: The cells of each word's row, by its place among the lines.
    rows: dict[int, list[str]] = field(default_factory=dict)

    def annotated(self, model: Model, confidence: bool) -> str:
        if self.rows:
            self._add_classes(model)
        if self.rows and model.is_taught:
            self._add_tags(model, confidence)
        for place, cells in self.rows.items():
            self.lines[place] = "\t".join(cells)
        return "\n".join([*self.lines, ""])

    def _add_classes(self, model: Model) -> None:
        misc, with_class = self.columns["MISC"], cache(_with_item)
        classes = np.concatenate(model.tag_sentences(self.sentences)).tolist()
        for cells, label in zip(self.rows.values(), classes, strict=True):
            cells[misc] = with_class(cells[misc], "Class", label)

    def _add_tags(self, model: Model, confidence: bool) -> None:
        """No cell that is filled changes."""
        misc = self.columns["MISC"]
        places_of = {
            tag: [self.columns[name] for name in names if name in self.columns]
            for tag, names in tag_columns(model.tags).items()
        }
        tags, confidences = _tags(model, self.sentences, confidence)
        for cells, tag, chance in zip(self.rows.values(), tags, confidences, strict=True):
            vacant = [place for place in places_of[tag] if cells[place] == "_"]
            for place in vacant:
                cells[place] = tag
            if vacant and confidence:
                cells[misc] = _with_item(cells[misc], "Confidence", chance)


def _batches(lines: Iterable[str], name: str) -> Iterator[_Batch]:
    batch = _Batch({})
    for line, cells, columns in conllu.parse(lines, name):
        if cells:
            starts_sentence = cells[columns["ID"]] == "1"
            if columns is not batch.columns or (starts_sentence and len(batch.sentences) >= BATCH_SENTENCES):
                if "MISC" not in columns:
                    raise InputError(f"{name} has no MISC column, in which classes are written; add one")
                yield batch
                batch = _Batch(columns)
            if starts_sentence or not batch.sentences:
                batch.sentences.append([])
            batch.sentences[-1].append(cells[columns["FORM"]])
            batch.rows[len(batch.lines)] = cells
        batch.lines.append(line)
    if batch.lines and batch.lines[-1].strip():
        batch.lines.append("")  # the empty line that ends a sentence
    yield batch


def _with_item(misc: str, key: str, value: object) -> str:
    """A MISC cell that has this item last, and no other with its key."""
    others = [item for item in misc.split("|") if item not in ("_", "") and not item.startswith(f"{key}=")]
    return "|".join([*others, f"{key}={value}"])


def _tags(model: Model, sentences: list[list[str]], confidence: bool) -> tuple[list[str], list[str]]:
    """Each token's tag, and its confidence or else nothing."""
    tags = list(chain.from_iterable(model.upos(sentences)))
    if not confidence:
        return tags, [""] * len(tags)
    return tags, [f"{chance:.2f}" for chances in model.confidence(sentences) for chance in chances]


def _text(model: Model, texts: Texts, reading: Reading, sentence_ids: Iterator[int], confidence: bool) -> Iterator[str]:
    """Rows are glued from ready-made strings, which is several times faster than formatting each."""
    class_items = np.array([f"Class={label}" for label in range(model.class_count)], object)
    with store_of(texts, reading, known_words=model.numbers) as store:
        entries, all_forms = model.class_tagger.decoder.entries(store.forms), np.array(store.forms, object)
        for block in store.blocks("Tagging"):
            classes, all_starts = model.class_tagger.of_tokens(entries, block), sentence_starts(block)
            for batch in spans(len(all_starts) - 1, BATCH_SENTENCES):
                starts = all_starts[batch.start : batch.stop + 1]
                tokens, starts = slice(starts[0], starts[-1]), starts - starts[0]
                forms = all_forms[block[tokens] & FORM]
                is_joined = (block[tokens] & NO_SPACE_AFTER != 0).astype(int)

                middles, confidences = _taught_cells(model, forms, starts, confidence)
                row_ends = np.array(["\n", "|SpaceAfter=No\n"], object)[is_joined]
                rows = _glued(starts, _ids(starts), forms, middles, class_items[classes[tokens]], confidences, row_ends)
                written = _glued(starts, forms, np.array([" ", ""], object)[is_joined])
                yield "".join(
                    f"# sent_id = {next(sentence_ids)}\n# text = {text.removesuffix(' ')}\n{its_rows}\n"
                    for text, its_rows in zip(written, rows, strict=True)
                )


def _taught_cells(model: Model, forms: Strings, starts: Ints, confidence: bool) -> tuple[Strings, Strings]:
    """For each token, all that stands between FORM and MISC, and MISC's item of confidence."""

    def middle(upos: str = "_", xpos: str = "_") -> str:
        return f"\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t"

    if not model.is_taught:
        return np.array([middle()], object).repeat(len(forms)), np.array([""], object).repeat(len(forms))
    middle_of = {tag: middle(**{name.lower(): tag for name in names}) for tag, names in tag_columns(model.tags).items()}
    sentences = [forms[start:end].tolist() for start, end in pairwise(starts.tolist())]
    tags, confidences = _tags(model, sentences, confidence)
    items = [chance and f"|Confidence={chance}" for chance in confidences]
    return np.array([middle_of[tag] for tag in tags], object), np.array(items, object)


def _ids(starts: Ints) -> Strings:
    """Each token's ID cell."""
    lengths = np.diff(starts)
    places = np.arange(starts[-1]) - np.repeat(starts[:-1], lengths)
    return np.array([f"{place + 1}\t" for place in range(lengths.max())], object).take(places)


def _glued(starts: Ints, *parts: Strings) -> list[str]:
    """For each sentence, all the parts of its first token, then those of its second, and so on."""
    pieces = np.column_stack(parts).ravel().tolist()
    return ["".join(pieces[start:end]) for start, end in pairwise((starts * len(parts)).tolist())]
