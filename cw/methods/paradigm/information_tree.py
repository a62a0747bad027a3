"""A tree that needs no fitted weights: `cw.methods.tree`, with classes drawn together by stems and endings.

It is a second opinion for the final tree, and is at its best on large corpora of inflected languages.
"""

import numpy as np
import scipy.sparse as sp

from cw.methods.paradigm.traits import Traits
from cw.methods.tree import build_tree
from cw.morphology.affixes import Shape
from cw.morphology.letters import END, numbered
from cw.numeric.arrays import Flags, Floats, Ints
from cw.numeric.labels import indicator

# The weights of the tree's views, beside 1 for the contexts on each side.
PUNCTUATION = 0.5
CAPITALS = 0.1
COMMONNESS = 0.2
COMMON_WORDS = 1000

# What a token is worth to a merge that joins it with its lexeme's other forms, or with its rhymes.
STEM_ATTRACTION = 3.0
RHYME_ATTRACTION = 1.0
RHYME_LETTERS = 3
#: This share of what two classes would have in common by chance counts against them.
CHANCE = 0.5
#: Counts are raised to this power, so that a few very common words do not speak for their class.
FLATTENING = 0.75
#: A sibling of full confidence weighs this much beside the word itself.
KINSHIP = 5


def information_tree(traits: Traits) -> Ints:
    def view(flags: Flags, weight: float) -> Floats:
        share = traits.share_of_tokens(flags).clip(0, 1)
        return weight * np.column_stack([share, 1 - share])

    shapes = traits.evidence.shapes[traits.evidence.studied]
    views = [
        view(shapes == Shape.PUNCTUATION, PUNCTUATION),
        view(shapes == Shape.CAPITALISED, CAPITALS),
        view(np.arange(len(shapes)) < COMMON_WORDS, COMMONNESS),
    ]
    mass = traits.evidence.counts**FLATTENING
    stems, rhymes = _shared_stems(traits, mass), _shared_rhymes(traits, mass)
    attraction = STEM_ATTRACTION * _beyond_chance(stems) + RHYME_ATTRACTION * _beyond_chance(rhymes)
    return build_tree(traits.bigrams, views, attraction)


def _shared_stems(traits: Traits, mass: Floats) -> Floats:
    """Classes x classes: the tokens that would change class if each took a random form of its lexeme."""
    links = KINSHIP * traits.evidence.siblings[END].tocoo()
    family = mass + links @ mass
    a, b = links.coords
    moved = mass[a] * links.data * mass[b] / np.maximum(family[a], family[b])
    shared = sp.coo_array((moved, (traits.fine[a], traits.fine[b])), shape=(len(traits.tokens),) * 2).toarray()
    return np.asarray(shared * traits.tokens.sum() / mass.sum())


def _shared_rhymes(traits: Traits, mass: Floats) -> Floats:
    """The same if each took a random word with its last letters.

    This keeps modal verbs with verbs and names with nouns. It also keeps adverbs from adjectives, with
    which they share stems but no endings.
    """
    letters = traits.evidence.letters
    has_rhyme = (letters.lengths > RHYME_LETTERS + 1) & (END in traits.evidence.ends)
    spread = (traits.members * mass) @ indicator(numbered(letters.hashes[END, RHYME_LETTERS] * has_rhyme))
    shared = ((spread / spread.sum(axis=0).clip(1)) @ spread.T).toarray()
    scale = np.sqrt(traits.tokens / (traits.members @ mass).clip(1))
    return np.asarray(shared * np.outer(scale, scale))


def _beyond_chance(shared: Floats) -> Floats:
    volumes = shared.sum(axis=1)
    return np.asarray(shared - CHANCE * np.outer(volumes, volumes) / max(volumes.sum(), 1))
