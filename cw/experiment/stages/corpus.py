"""Reading and counting."""

from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.corpus.pairs import Pairs
from cw.corpus.reading import Reading
from cw.corpus.shards import write_chunks, write_store
from cw.corpus.store import TokenStore
from cw.corpus.vocabulary import Vocabulary


def chunks(out: Path, files: list[str], reading: dict[str, Any], shard: int, shards: int) -> None:
    write_chunks([*map(Path, files)], out, Reading(**reading), shard, shards)


def tokens(out: Path, chunks: list[Path], reading: dict[str, Any]) -> None:
    write_store(chunks, out, Reading(**reading))


def counts(out: Path, tokens: Path, share: float) -> None:
    Vocabulary.count(TokenStore(tokens, share)).save(out)
    (out / "share.txt").write_text(repr(share))


def open_corpus(tokens: Path, counts: Path) -> tuple[TokenStore, Vocabulary]:
    return TokenStore(tokens, float((counts / "share.txt").read_text())), Vocabulary.load(counts)


def pairs(out: Path, tokens: Path, counts: Path) -> None:
    Pairs.count(*open_corpus(tokens, counts)).save(out)


def transitions(out: Path, tokens: Path, counts: Path, pairs: Path, words: int) -> None:
    """What scoring needs of the corpus: bigrams of its top words, with a state for the rest and one for boundaries."""
    store, vocabulary = open_corpus(tokens, counts)
    top = min(words, len(vocabulary))
    states = np.append(np.minimum(np.arange(len(vocabulary)), top), top + 1)
    sp.save_npz(out / "bigrams.npz", Pairs.load(pairs).between(states), compressed=False)
    (out / "words.txt").write_bytes("\n".join(vocabulary.words[:top]).encode())
    (out / "tokens.txt").write_text(str(store.size))
