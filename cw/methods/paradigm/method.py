"""`method: paradigm`: fine classes by Chinese Whispers, merged by how likely they are to be one part of speech."""

from collections.abc import Mapping, Sequence

import scipy.sparse as sp

from cw.corpus.counted import Corpus
from cw.methods.base import Partition
from cw.methods.paradigm.evidence import Evidence
from cw.methods.paradigm.fine import fine_classes
from cw.methods.paradigm.information_tree import information_tree
from cw.methods.paradigm.likeness import class_vectors, likeness_tree, same_part_chances
from cw.methods.paradigm.measures import Measures, first_measures, second_measures
from cw.methods.paradigm.settings import ParadigmSettings
from cw.methods.paradigm.traits import Traits
from cw.methods.paradigm.weights import WEIGHTS
from cw.methods.tree import coarse_level
from cw.numeric.arrays import Ints

#: The weight of each measure, in the first pass and in the second.
Weights = Sequence[Mapping[str, float]]


class Paradigm(ParadigmSettings):
    def partition(self, corpus: Corpus, seed: int) -> Partition:
        traits = self.fine_traits(corpus, seed)
        return self.merged(traits, information_tree(traits), WEIGHTS)

    def fine_traits(self, corpus: Corpus, seed: int) -> Traits:
        """The first half of the method, in which no fitted weight has a part."""
        evidence = Evidence.gather(corpus, self)
        return Traits(evidence, *fine_classes(evidence, self, seed))

    def merged(self, traits: Traits, second_opinion: Ints, weights: Weights) -> Partition:
        chances = same_part_chances(second_pass(traits, second_opinion, weights[0]), weights[1])
        merges = likeness_tree(chances, traits.tokens)
        return Partition(
            traits.fine,
            merges,
            class_count=coarse_level(merges, sp.csr_array(traits.bigrams)),
            vectors=traits.vectors,
            class_vectors=class_vectors(chances),
            shapes=self.uses("shapes"),
            endings=self.uses("endings"),
            beginnings=self.uses("beginnings"),
        )


def second_pass(traits: Traits, second_opinion: Ints, first_weights: Mapping[str, float]) -> Measures:
    chances = same_part_chances(first_measures(traits), first_weights)
    return second_measures(traits, chances, likeness_tree(chances, traits.tokens), second_opinion)
