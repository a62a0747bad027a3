"""`method: paradigm`: fine classes by Chinese Whispers, merged by how likely they are to be one part of speech."""

from collections.abc import Mapping, Sequence

import scipy.sparse as sp

from cw.corpus.counted import Corpus
from cw.methods.base import Partition
from cw.methods.paradigm.evidence import Evidence
from cw.methods.paradigm.fine import fine_classes
from cw.methods.paradigm.information_tree import InformationTree
from cw.methods.paradigm.likeness import likeness_tree, same_part_chances
from cw.methods.paradigm.measures import Measures, first_measures, second_measures
from cw.methods.paradigm.settings import ParadigmSettings
from cw.methods.paradigm.traits import Traits
from cw.methods.paradigm.weights import WEIGHTS
from cw.methods.tree import coarse_level

#: The weight of each measure, in the first pass and in the second.
Weights = Sequence[Mapping[str, float]]

#: The information tree gives its opinion from this many classes on, and has the last word from this many.
SECOND_OPINION_CLASSES = 250
TOP_CLASSES = 12


class Paradigm(ParadigmSettings):
    def partition(self, corpus: Corpus, seed: int) -> Partition:
        return self.merged(self.fine_traits(corpus, seed), WEIGHTS)

    def fine_traits(self, corpus: Corpus, seed: int) -> Traits:
        """The first half of the method, in which no fitted weight has a part."""
        evidence = Evidence.gather(corpus, self)
        return Traits(evidence, *fine_classes(evidence, self, seed))

    def merged(self, traits: Traits, weights: Weights) -> Partition:
        information = InformationTree(traits)
        chances = same_part_chances(second_pass(information, weights[0]), weights[1])
        merges = information.atop(likeness_tree(chances, traits.tokens), TOP_CLASSES)
        return Partition(
            traits.fine,
            merges,
            class_count=coarse_level(merges, sp.csr_array(traits.bigrams)),
            vectors=traits.vectors,
            shapes=self.uses("shapes"),
            endings=self.uses("endings"),
            beginnings=self.uses("beginnings"),
        )


def second_pass(information: InformationTree, first_weights: Mapping[str, float]) -> Measures:
    traits = information.traits
    chances = same_part_chances(first_measures(traits), first_weights)
    first_tree = likeness_tree(chances, traits.tokens)
    return second_measures(traits, chances, first_tree, information.atop(first_tree, SECOND_OPINION_CLASSES))
