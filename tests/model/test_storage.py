import shutil
from pathlib import Path

import numpy as np
import pytest

import cw
from cw.files import outputs


def with_last(value):
    def change(array):
        array.reshape(-1)[-1] = value
        return array

    return change


DAMAGE = [
    ("fine", with_last(10**6)),
    ("fine", with_last(-2)),
    ("fine", lambda array: array.astype(float)),
    ("counts", lambda array: array[:-1]),
    ("merges", with_last(-1)),
    ("merges", lambda array: array[::-1]),
    ("vectors", lambda array: np.tile(array, (9, 1))),
    ("trigrams", with_last(np.nan)),
    ("trigrams", lambda array: array[:, :-1]),
    ("lexicon_states", with_last(10**6)),
    ("lexicon_states", with_last(-1)),
    ("lexicon_starts", with_last(0)),
    ("lexicon_shares", with_last(-1)),
    ("affix_counts_0", lambda array: array[1:]),
    ("sample_tokens", with_last(10**6)),
    ("sample_words", with_last(10**6)),
    ("header", lambda array: array[:-1]),
    ("header", lambda array: np.frombuffer(array.tobytes().replace(b"100000", b'"long"'), np.uint8)),
]


@pytest.mark.parametrize(("name", "change"), DAMAGE)
def test_no_bad_size_or_index_gets_past_loading(toy_folder, tmp_path, name, change):
    with np.load(toy_folder / "model/model.npz") as stored:
        np.savez(tmp_path / "model.npz", **dict(stored) | {name: change(stored[name])})
    with pytest.raises(cw.InputError, match="damaged"):
        cw.load(tmp_path)


@pytest.mark.parametrize("moves", range(1, 6))
def test_a_save_that_is_cut_short_leaves_a_whole_model(model, tmp_path, monkeypatch, moves):
    shutil.unpack_archive(Path(__file__).parents[1] / "released/0.1.0.tar.xz", tmp_path, filter="data")
    folder, move, allowed = tmp_path / "unsupos", outputs._move_over, iter(range(moves))
    old = cw.load(folder)

    def move_or_stop(draft, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        move(draft, target)

    monkeypatch.setattr(outputs, "_move_over", move_or_stop)
    try:
        model.save(folder)
    except KeyboardInterrupt:
        assert moves < 5
    found = cw.load(folder)
    expected = model if found.words == model.words else old
    assert (found.class_count, found.origin) == (expected.class_count, expected.origin)
