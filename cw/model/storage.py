"""The files of a saved model: plain arrays in `model.npz`, and `model.json`. docs/models.md lists them.

Files are replaced one by one, so model.npz holds the header too, and is a whole model by itself. model.json
is a copy for people to read. Only format 1 has no other.
"""

import json
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from cw.corpus.reading import Reading
from cw.corpus.tokens import FORM
from cw.errors import InputError
from cw.morphology.affixes import Guesser
from cw.numeric.arrays import Bytes, Ints
from cw.tagging.tagger import Tagger
from cw.teaching.sample import Sample

KIND = "cw-pos model"
FORMAT = 2
_PLAIN = "counts", "fine", "merges", "vectors"
_DAMAGE = ValueError, LookupError, TypeError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error

Arrays = dict[str, NDArray[Any]]


def is_model(folder: Path) -> bool:
    """Other programs write a `model.json` too, so the name alone is not enough."""
    return (folder / "model.json").is_file() and f'"{KIND}"'.encode() in (folder / "model.json").read_bytes()


def write(folder: Path, fields: dict[str, Any]) -> None:
    tagger: Tagger = fields["tagger"]
    sample: Sample = fields["sample"]
    header = {"kind": KIND, "format": FORMAT, "classes": fields["class_count"], "origin": fields["origin"]}
    header["tagger"] = {"use_shapes": tagger.use_shapes}
    header_text = json.dumps(header, indent=1)
    arrays = {name: fields[name] for name in _PLAIN} | {
        "header": _packed([header_text]),
        "words": _packed(fields["words"]),
        "trigrams": tagger.trigrams,
        "lexicon_shares": tagger.lexicon.data,
        "lexicon_states": tagger.lexicon.indices,
        "lexicon_starts": tagger.lexicon.indptr,
    }
    for number, guesser in enumerate(tagger.guessers):
        arrays |= {f"affix_keys_{number}": guesser.keys, f"affix_counts_{number}": guesser.counts}
    if len(sample):
        arrays |= {
            "sample_forms": _packed(sample.forms),
            "sample_words": sample.word_of_form,
            "sample_tokens": sample.tokens,
        }
    np.savez(folder / "model.npz", allow_pickle=False, **arrays)
    (folder / "model.json").write_bytes(header_text.encode())


def read(folder: Path) -> dict[str, Any]:
    if not (folder / "model.json").is_file() and not (folder / "model.npz").is_file():
        raise InputError(f"{folder} is not a model: it has no model.json. `cw induce` makes one")
    try:
        if (stated := _stated_format(folder)) <= FORMAT:
            with (folder / "model.npz").open("rb") as file, np.load(file) as stored:
                arrays = dict(stored)
            header_bytes = arrays["header"].tobytes() if "header" in arrays else (folder / "model.json").read_bytes()
            header = json.loads(header_bytes)
            if (stated := header["format"]) <= FORMAT:
                return _fields(header, arrays)
    except PermissionError:
        raise
    except _DAMAGE as error:
        raise InputError(f"the model {folder} is damaged ({type(error).__name__}); copy or induce it again") from error
    raise InputError(f"the model {folder} has format {stated}, from a newer cw-pos; upgrade to open it")


def _stated_format(folder: Path) -> int:
    """That of model.json, if it can be read. A newer format may keep its arrays in another way."""
    try:
        return int(json.loads((folder / "model.json").read_bytes())["format"])
    except _DAMAGE:
        return 0


def _packed(lines: Iterable[str]) -> Bytes:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _unpacked(packed: Bytes) -> list[str]:
    return packed.tobytes().decode().split("\n")


def _fields(header: dict[str, Any], arrays: Arrays) -> dict[str, Any]:
    """Compiled code does not check its indices, so every size and index is checked on the way."""
    words = _unpacked(arrays["words"])
    fine_classes = len(arrays["merges"]) + 1
    _check_numbers(arrays["counts"], (len(words),), least=1)
    _check_numbers(arrays["fine"], (len(words),), least=-1, below=fine_classes)
    _check_tree(arrays["merges"])
    vectors = arrays["vectors"]
    _check(vectors.ndim == 2 and len(vectors) <= len(words) and np.isfinite(vectors).all())
    _check(isinstance(header["classes"], int) and 1 <= header["classes"] <= fine_classes)
    reading = Reading.stored(header["origin"]["reading"])
    _check(isinstance(reading.token_pattern, str) and reading.max_token_length > 0)
    return {name: arrays[name] for name in _PLAIN} | {
        "words": words,
        "class_count": header["classes"],
        "origin": header["origin"],
        "tagger": _tagger(header["tagger"], arrays, len(words), fine_classes),
        "sample": _sample(arrays, len(words)) if "sample_tokens" in arrays else Sample(),
    }


def _tagger(settings: dict[str, Any], arrays: Arrays, words: int, fine_classes: int) -> Tagger:
    states = len(arrays["trigrams"]) - 1
    _check(1 <= states <= fine_classes)
    _check_weights(arrays["trigrams"], (states + 1,) * 3)

    shares, columns, starts = arrays["lexicon_shares"], arrays["lexicon_states"], arrays["lexicon_starts"]
    _check_weights(shares, (len(shares),))
    _check_numbers(columns, shares.shape, below=states)
    _check_numbers(starts, (words + 1,), below=len(shares) + 1)
    _check(starts[0] == 0 and (starts[:-1] <= starts[1:]).all())
    lexicon = sp.csr_array((shares, columns, starts), shape=(words, states))

    sides = [0, 1] if "affix_keys_1" in arrays else [0]
    guessers = [Guesser(arrays[f"affix_keys_{side}"], arrays[f"affix_counts_{side}"]) for side in sides]
    for guesser in guessers:
        _check(guesser.keys.dtype == np.uint64 and guesser.keys.ndim == 1 and guesser.keys[0] == 0)
        _check_weights(guesser.counts, (len(guesser.keys), states))
    return Tagger(arrays["trigrams"], lexicon, guessers, bool(settings["use_shapes"]))


def _sample(arrays: Arrays, words: int) -> Sample:
    sample = Sample(_unpacked(arrays["sample_forms"]), arrays["sample_words"], arrays["sample_tokens"])
    _check(sample.tokens.dtype == np.uint32)
    _check_numbers(sample.tokens & FORM, (len(sample.tokens),), below=len(sample.forms))
    _check_numbers(sample.word_of_form, (len(sample.forms),), below=words)
    return sample


def _check_tree(merges: Ints) -> None:
    """Each class is absorbed at most once, and absorbs none after that."""
    _check_numbers(merges, (len(merges), 2), below=len(merges) + 1)
    steps, kept, absorbed = np.arange(len(merges)), merges[:, 0], merges[:, 1]
    last_step = np.full(len(merges) + 1, len(merges))
    last_step[absorbed] = steps
    _check((last_step[absorbed] == steps).all() and (last_step[kept] > steps).all())


def _check_numbers(numbers: Ints, shape: tuple[int, ...], least: int = 0, below: float = np.inf) -> None:
    _check(numbers.dtype.kind in "iu" and numbers.shape == shape and ((numbers >= least) & (numbers < below)).all())


def _check_weights(weights: NDArray[Any], shape: tuple[int, ...]) -> None:
    """Sums of these stay finite, so each token has a candidate for the decoder."""
    _check(weights.dtype in (np.float32, np.float64) and weights.shape == shape)
    _check(((weights >= 0) & (weights < 1e15)).all())


def _check(condition: bool | np.bool_) -> None:
    if not condition:
        raise ValueError("the arrays do not fit together")
