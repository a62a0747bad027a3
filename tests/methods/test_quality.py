"""Scores on real dev files. Each floor is a little under today's score, and above what a broken ingredient leaves."""

import pytest

import cw


def test_polish_novels_give_the_parts_of_speech(data):
    pytest.importorskip("morfeusz2")
    scores = cw.evaluate(cw.induce(data("eltec-pol"), classes=8), "morfeusz")
    assert scores["f_beta"] > 0.8
    assert scores["purity"] > 0.9
    assert min(scores[f"{part}_f"] for part in ("noun", "verb", "adjective")) > 0.85


def test_languages_of_every_kind_get_useful_classes(data):
    """Zulu and Swahili have prefixes, Finnish and Korean suffixes, and Wolof and English few of either."""
    folders = [data(name) for name in ("world/zul", "world/swa", "world/fi", "world/ko", "world/wo", "ud/en")]
    scores = [cw.evaluate(cw.induce(folder, classes=17), sorted(folder.glob("*-dev.*"))) for folder in folders]
    accuracies = [own["many_to_one"] for own in scores]
    assert min(accuracies[:2]) > 0.72
    assert sum(accuracies) / len(scores) > 0.72
    assert sum(own["v_measure"] for own in scores) / len(scores) > 0.575
