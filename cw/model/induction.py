"""From a corpus to a model, by any method."""

import logging
import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, fields
from typing import Any, Unpack

import numpy as np

import cw
from cw.corpus.counted import Corpus
from cw.corpus.reading import Reading
from cw.corpus.shards import resolved_store
from cw.corpus.sources import Source, resolve
from cw.errors import InputError
from cw.files.checksums import checksum
from cw.keywords import InductionKeywords
from cw.methods.base import Method, Partition
from cw.methods.registry import method_named
from cw.model.model import Model
from cw.numeric.parallel import serial_blas
from cw.signatures import listing_keywords
from cw.tagging.training import train_tagger
from cw.teaching.reading import LabelSource, read_before_induction
from cw.teaching.sample import Sample

log = logging.getLogger(__name__)


@listing_keywords
def induce(
    corpus: Source,
    *,
    classes: int | None = None,
    method: str = "paradigm",
    seed: int | None = 0,
    labels: LabelSource | None = None,
    **settings: Unpack[InductionKeywords],
) -> Model:
    """Find the word classes of a corpus.

    Parameters
    ----------
    corpus : str, Path or iterable
        A file, folder, glob or known data set, or several. Or the text itself: strings of a paragraph or more, or
        sentences as lists of tokens. docs/corpora.md describes the formats.
    classes : int, optional
        How many. By default the method chooses; `Model.cut` changes it later.
    method : str
        One of those in config/README.md.
    seed : int or None
        The same seed gives the same model. None takes a new one, which `Model.origin` records.
    labels : optional
        Taught afterwards, as by `Model.teach`. Induction never sees them.
    **settings
        Those of reading (such as `encoding`) and of the method; config/README.md lists them.

    Returns
    -------
    Model

    Examples
    --------
    >>> animals, verbs = ["owl", "bat", "cat", "moth"], ["sees", "hears", "eats"]
    >>> text = [f"The {one} {verb} a {other}." for one in animals for verb in verbs for other in animals]
    >>> model = induce(text * 5, classes=4)
    >>> model.class_of("owl") == model.class_of("bat") != model.class_of("sees")
    True
    """
    given: dict[str, Any] = dict(settings)
    reading = Reading(**{f.name: given.pop(f.name) for f in fields(Reading) if f.name in given})
    chosen = method_named(method, given)
    seed = secrets.randbits(32) if seed is None else seed
    if seed < 0 or (classes is not None and classes < 1):
        raise InputError("`seed` must be at least 0, and `classes` at least 1")
    lesson = read_before_induction({} if labels is None else labels)
    files, texts = resolve(corpus, reading)
    with serial_blas(), resolved_store(files, texts, reading) as store, ThreadPoolExecutor(1, "cw") as helper:
        checksums = {str(file): helper.submit(checksum, file) for file in files if file.is_file()}
        counted = Corpus.count(store)
        log.info("Read %s tokens of %s distinct words.", f"{store.size:,}", f"{len(counted.vocabulary):,}")
        inputs = {file: found.result() for file, found in checksums.items()}
        model = learn(counted, chosen, seed, {"inputs": inputs})
    return model.cut(classes or model.class_count).teach(lesson)


def learn(corpus: Corpus, method: Method, seed: int, origin: dict[str, Any]) -> Model:
    return model_from(corpus, method.partition(corpus, seed), seed, {"settings": method.flat()} | origin)


def model_from(corpus: Corpus, partition: Partition, seed: int, origin: dict[str, Any]) -> Model:
    with ThreadPoolExecutor(1, "cw") as helper:
        sample = helper.submit(Sample.draw, corpus, seed)
        tagger = train_tagger(corpus, partition)
    return Model(
        words=corpus.vocabulary.words,
        counts=corpus.vocabulary.counts,
        fine=partition.fine,
        merges=partition.merges,
        class_count=partition.class_count,
        vectors=partition.vectors.astype(np.float16),
        tagger=tagger,
        origin={"version": cw.__version__, "seed": int(seed), **origin, "reading": asdict(corpus.store.reading)},
        sample=sample.result(),
    )
