"""Fuzzing runs outside the tests, so this keeps its targets in step with the parsers."""

from pathlib import Path


def test_every_target_reads_its_seeds(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    from fuzz.targets import TARGETS

    for name, target in TARGETS.items():
        assert target.seeds, name
        if not name.startswith("model"):  # whose seeds are damage
            target.read(target.seeds[0], tmp_path)
