"""The files of a saved model: `model.json` and plain arrays in `model.npz`. docs/models.md lists them."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from cw.errors import InputError
from cw.morphology.affixes import Guesser
from cw.tagging.tagger import Tagger

KIND = "cw-pos model"
FORMAT = 1
_PLAIN = "counts", "fine", "merges", "vectors"


def is_model(folder: Path) -> bool:
    """Other programs write a `model.json` too, so the name alone is not enough."""
    return (folder / "model.json").is_file() and f'"{KIND}"'.encode() in (folder / "model.json").read_bytes()


def write(folder: Path, fields: dict[str, Any]) -> None:
    tagger: Tagger = fields["tagger"]
    arrays = {name: fields[name] for name in _PLAIN} | {
        "words": np.frombuffer("\n".join(fields["words"]).encode(), np.uint8),
        "trigrams": tagger.trigrams,
        "lexicon_shares": tagger.lexicon.data,
        "lexicon_states": tagger.lexicon.indices,
        "lexicon_starts": tagger.lexicon.indptr,
    }
    for number, guesser in enumerate(tagger.guessers):
        arrays |= {f"affix_keys_{number}": guesser.keys, f"affix_counts_{number}": guesser.counts}
    np.savez(folder / "model.npz", allow_pickle=False, **arrays)
    header = {"kind": KIND, "format": FORMAT, "classes": fields["class_count"], "origin": fields["origin"]}
    header["tagger"] = {"use_shapes": tagger.use_shapes, "letters": tagger.letters}
    (folder / "model.json").write_bytes(json.dumps(header, indent=1).encode())


def read(folder: Path) -> dict[str, Any]:
    if not (folder / "model.json").is_file():
        raise InputError(f"{folder} is not a model: it has no model.json. `cw induce` makes one")
    try:
        header = json.loads((folder / "model.json").read_bytes())
        if header["format"] <= FORMAT:
            with (folder / "model.npz").open("rb") as file, np.load(file) as arrays:
                return _fields(header, dict(arrays))
    except (
        ValueError,
        LookupError,
        TypeError,
        OSError,
        EOFError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise InputError(f"the model {folder} is damaged ({type(error).__name__}); copy or induce it again") from error
    raise InputError(f"the model {folder} has format {header['format']}, from a newer cw-pos; upgrade to open it")


def _fields(header: dict[str, Any], arrays: dict[str, Any]) -> dict[str, Any]:
    words = arrays["words"].tobytes().decode().split("\n")
    states, fine_classes = len(arrays["trigrams"]) - 1, len(arrays["merges"]) + 1
    parts = arrays["lexicon_shares"], arrays["lexicon_states"], arrays["lexicon_starts"]
    lexicon = sp.csr_array(parts, shape=(len(words), states))
    sides = [0, 1] if "affix_keys_1" in arrays else [0]
    guessers = [Guesser(arrays[f"affix_keys_{side}"], arrays[f"affix_counts_{side}"]) for side in sides]
    # Compiled code does not check its indices, so every size is checked here.
    lexicon.check_format()
    if not (
        arrays["trigrams"].shape == (states + 1,) * 3
        and arrays["counts"].shape == arrays["fine"].shape == (len(words),)
        and all(guesser.counts.shape == (len(guesser.keys), states) for guesser in guessers)
        and max(arrays["fine"].max(), arrays["merges"].max(initial=0)) < fine_classes
        and isinstance(header["origin"]["reading"]["token_pattern"], str)
        and 1 <= header["classes"] <= fine_classes
    ):
        raise ValueError("the arrays do not fit together")
    tagger = Tagger(arrays["trigrams"], lexicon, guessers, **header["tagger"])
    plain = {name: arrays[name] for name in _PLAIN}
    return plain | {"words": words, "class_count": header["classes"], "tagger": tagger, "origin": header["origin"]}
