"""Merges that need no fitted weights: `cw.methods.tree`, with classes drawn together by stems and endings.

They are at their best on classes with many tokens, so they only ever replace the upper part of another tree.
`method` says where.
"""

import numpy as np
import scipy.sparse as sp

from cw.methods.paradigm.traits import Traits
from cw.methods.tree import build_tree, cut
from cw.morphology.affixes import Shape
from cw.morphology.letters import END, numbered
from cw.numeric.arrays import Floats, Ints
from cw.numeric.labels import by_size, indicator

# The weights of the tree's views, beside 1 for the contexts on each side.
PUNCTUATION = 0.5
CAPITALS = 0.1
COMMONNESS = 0.2
COMMON_WORDS = 1000

#: What a token is worth to a merge that joins it with its lexeme's other forms, or with its rhymes.
ATTRACTION = 2.5
RHYME_LETTERS = 3
#: This share of what two classes would have in common by chance counts against them.
CHANCE = 0.5
#: Counts are raised to this power, so that a few very common words do not speak for their class.
FLATTENING = 0.75
#: A sibling of full confidence weighs this much beside the word itself.
KINSHIP = 5


class InformationTree:
    def __init__(self, traits: Traits) -> None:
        self.traits = traits
        shapes = traits.evidence.shapes[traits.evidence.studied]
        #: Each view's weight, and the share of each fine class's tokens that have its property.
        self._views = [
            (PUNCTUATION, traits.share_of_tokens(shapes == Shape.PUNCTUATION)),
            (CAPITALS, traits.share_of_tokens(shapes == Shape.CAPITALISED)),
            (COMMONNESS, traits.share_of_tokens(np.arange(len(shapes)) < COMMON_WORDS)),
        ]
        mass = traits.evidence.counts**FLATTENING
        stems, rhymes = _shared_stems(traits, mass), _shared_rhymes(traits, mass)
        self._attraction = ATTRACTION * (_beyond_chance(stems) + _beyond_chance(rhymes))

    def atop(self, merges: Ints, classes: int) -> Ints:
        """The same tree until `classes` are left, which are then merged by information."""
        tokens = self.traits.tokens
        labels = by_size(cut(merges, classes), tokens)
        members, with_boundary = indicator(labels), indicator(np.append(labels, labels.max() + 1))
        views = []
        for weight, shares in self._views:
            merged = (np.bincount(labels, shares * tokens) / np.bincount(labels, tokens)).clip(0, 1)
            views.append(weight * np.column_stack([merged, 1 - merged]))
        bigrams = with_boundary.T @ self.traits.bigrams @ with_boundary
        upper = build_tree(bigrams, views, members.T @ self._attraction @ members)

        # `upper` numbers the classes as `labels` does. The whole tree calls each by its one fine class that no
        # lower merge has absorbed.
        lower = merges[: len(merges) - len(upper)]
        remaining = np.setdiff1d(np.arange(len(labels)), lower[:, 1])
        names = remaining[np.argsort(labels[remaining])]
        return np.vstack([lower, names[upper]], dtype=np.int32)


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
