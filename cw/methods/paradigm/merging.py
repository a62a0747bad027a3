"""`method: paradigm`: fine classes by Chinese Whispers, merged by their contexts, stems and endings.

This module weighs the evidence for the tree. docs/method.md measures each ingredient.
"""

import numpy as np
import scipy.sparse as sp

from cw.methods.paradigm.evidence import Evidence
from cw.methods.tree import build_tree
from cw.morphology.affixes import Shape
from cw.numeric.arrays import Flags, Floats, Ints
from cw.numeric.labels import indicator

# The weights of the tree's views, beside 1 for the contexts on each side.
PUNCTUATION = 0.5
CAPITALS = 0.1
COMMONNESS = 0.2
COMMON_WORDS = 1000  # closed classes have nearly all their tokens among these

# What a token is worth to a merge that joins it with its lexeme's other forms, or with its rhymes.
STEM_ATTRACTION = 3.0
RHYME_ATTRACTION = 1.0
#: This share of what two classes would have in common by chance counts against them.
CHANCE = 0.5
#: Counts are raised to this power, so that a few very common words do not speak for their class.
FLATTENING = 0.75
#: A sibling of full confidence weighs this much beside the word itself.
KINSHIP = 5


def paradigm_tree(fine: Ints, evidence: Evidence) -> Ints:
    tokens = np.bincount(fine, evidence.counts)

    def view(flags: Flags, weight: float) -> Floats:
        share = np.bincount(fine, evidence.counts * flags) / tokens
        return weight * np.column_stack([share, 1 - share])

    views = [
        view(evidence.shapes == Shape.PUNCTUATION, PUNCTUATION),
        view(evidence.shapes == Shape.CAPITALISED, CAPITALS),
        view(np.arange(len(fine)) < COMMON_WORDS, COMMONNESS),
    ]
    mass = evidence.counts**FLATTENING
    stems, rhymes = _shared_stems(fine, evidence, mass), _shared_rhymes(fine, evidence, mass)
    attraction = STEM_ATTRACTION * _beyond_chance(stems) + RHYME_ATTRACTION * _beyond_chance(rhymes)
    return build_tree(evidence.pairs.between(np.append(fine, len(tokens))).toarray(), views, attraction)


def _shared_stems(fine: Ints, evidence: Evidence, mass: Floats) -> Floats:
    """Classes x classes: the tokens that would change class if each took a random form of its lexeme."""
    links = KINSHIP * evidence.kin[:-1, :-1].tocoo()
    family = mass + links @ mass
    a, b = links.coords
    moved = mass[a] * links.data * mass[b] / np.maximum(family[a], family[b])
    shared = sp.coo_array((moved, (fine[a], fine[b])), shape=(fine.max() + 1,) * 2).toarray()
    return np.asarray(shared * evidence.counts.sum() / mass.sum())


def _shared_rhymes(fine: Ints, evidence: Evidence, mass: Floats) -> Floats:
    """The same if each took a random word with its last letters.

    This keeps modal verbs with verbs and names with nouns. It also keeps adverbs from adjectives, with
    which they share stems but no endings.
    """
    top, classes = slice(len(evidence.rhymes)), int(fine.max()) + 1
    spread = (indicator(fine[top], classes).T * mass[top]) @ indicator(evidence.rhymes)
    shared = ((spread / spread.sum(axis=0).clip(1)) @ spread.T).toarray()
    scale = np.sqrt(np.bincount(fine, evidence.counts) / np.bincount(fine[top], mass[top], classes).clip(1))
    return np.asarray(shared * np.outer(scale, scale))


def _beyond_chance(shared: Floats) -> Floats:
    volumes = shared.sum(axis=1)
    return np.asarray(shared - CHANCE * np.outer(volumes, volumes) / max(volumes.sum(), 1))
