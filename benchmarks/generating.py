"""Corpora in other forms and sizes, made from real ones."""

from pathlib import Path

import numpy as np

from cw.corpus.files import find_files
from cw.corpus.formats import lines_of
from cw.corpus.reading import Reading
from cw.corpus.shards import temporary_store
from cw.corpus.sources import Source
from cw.corpus.tokens import FORM, SENTENCE_END

HEAPS = 0.55  # the vocabulary of real text grows about as this power of its length


def write_grown(path: Path, words: int) -> None:
    """Repeat the Polish novels, inventing words in each round and using earlier inventions again."""
    lines = (line for file in find_files(["eltec-pol"]) for line in lines_of(file, Reading()))
    chunks = [chunk for line in lines for chunk in [*(f"{word} " for word in line.split()), "\n"]]
    numbers: dict[str, int] = {}
    ids = np.array([numbers.setdefault(chunk, len(numbers)) for chunk in chunks])
    text, length = np.array(chunks, object), int(np.count_nonzero(ids != numbers["\n"]))
    rare = np.flatnonzero((np.bincount(ids)[ids] <= 5) & [len(chunk) > 5 for chunk in chunks])
    rng, letters = np.random.default_rng(0), np.array([*"abcdeghiklłmnoprstuwyzż"], object)
    places, inventions = np.empty(0, int), np.empty(0, object)
    with path.open("w", encoding="utf-8") as out:
        for done in range(-(-words // length)):
            variant = text.copy()
            if done:
                again = rng.integers(len(places), size=len(rare) // 2) if len(places) else []
                variant[places[again]] = inventions[again]
                # As many new words as Heaps' law asks for, of which a chunk is about half.
                fresh = rng.choice(rare, int(len(numbers) / 2 * ((done + 1) ** HEAPS - done**HEAPS)), replace=False)
                infixes = letters[rng.integers(len(letters), size=(len(fresh), 2))].sum(axis=1)
                variant[fresh] = [
                    chunk[:2] + infix + chunk[3:] for chunk, infix in zip(text[fresh], infixes, strict=True)
                ]
                places, inventions = np.append(places, fresh), np.append(inventions, variant[fresh])
            out.write("".join(variant[: len(text) * min(words - done * length, length) // length].tolist()))


def write_tokenised(source: Source, path: Path) -> int:
    """What the peers read: lower case, a sentence a line. Returns the number of tokens."""
    with temporary_store(source, Reading()) as store, path.open("w", encoding="utf-8") as out:
        forms = np.array([[form.lower() + end for form in store.forms] for end in " \n"], object)
        out.writelines(
            "".join(forms[(block >= SENTENCE_END).astype(int), block & FORM].tolist()) for block in store.blocks()
        )
        return store.size
