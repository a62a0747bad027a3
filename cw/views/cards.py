"""The figures at the top of a report: the measure that fits the gold, and what one must know to read it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cw.evaluation.reference import Reference
from cw.evaluation.tagsets import WEIGHTS, Scoring
from cw.experiment.ranking import MEASURE_NAMES
from cw.views.portrait import Portrait

_WELL_COVERED = 0.9  # of the text


class Card(NamedTuple):
    label: str
    value: str
    detail: str
    warning: bool = False


def extent_card(portrait: Portrait) -> Card:
    words, share = np.count_nonzero(portrait.word_classes >= 0), portrait.text_share
    detail = f"for {words:,} of {len(portrait.words):,} words, which make {share:.1%} of the text"
    if words == len(portrait.words):
        detail = f"for all {words:,} words of the text"
    return Card("Classes", str(len(portrait.descriptions)), detail, warning=share < _WELL_COVERED)


def taught_cards(portrait: Portrait) -> list[Card]:
    if not portrait.taught:
        return []
    named = Card("Named tags", str(len(portrait.taught.tags)), "taught to the classes by labelled words")
    if not (found := portrait.confusion):
        return [named]
    return [Card("Accuracy", f"{found.accuracy:.3f}", f"of the named tags, on {found.counts.sum():,} tokens"), named]


def score_cards(scores: Mapping[str, Any], measure: str, reference: Reference | None) -> list[Card]:
    """`scores` are one model's, or a row of an experiment's summary."""
    name, seeds = MEASURE_NAMES[measure], scores.get("seeds", 1)
    if seeds > 1:
        spread = f"from {scores[f'{measure}_min']:.3f} to {scores[f'{measure}_max']:.3f}"
        cards = [Card(f"{name}, mean of {seeds} seeds", f"{scores[measure]:.3f}", spread)]
    else:
        cards = [Card(name, f"{scores[measure]:.3f}", "of one seed")]
    if not reference:
        return cards

    if measure == "f_beta" and _scores_as_the_paper(reference):
        cards.append(Card("The paper's F, on other Polish text", "0.488", "for 8,597 words in 8 classes"))
    second, meaning = (
        ("many_to_one", f"of the gold's {len(reference.token_tags):,} tokens have their class's commonest tag")
        if reference.sentences
        else ("purity", "of the scored words can be their class's main part of speech")
    )
    if second != measure:
        cards.append(Card(MEASURE_NAMES[second], f"{scores[second]:.3f}", meaning))
    known = f"of the {scores['words']:,.0f} scored words have a part of speech that is scored"
    return [*cards, Card("The gold's coverage", f"{scores['gold_coverage']:.0%}", known)]


def _scores_as_the_paper(reference: Reference) -> bool:
    """Only Polish gold has the National Corpus's tag for nouns."""
    is_polish = any("subst" in tags for tags in reference.word_tags.values())
    return is_polish and reference.beta == Scoring.beta and reference.weights == WEIGHTS
