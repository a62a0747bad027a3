"""`method: paradigm`: fine classes by Chinese Whispers, merged by their contexts, stems and endings."""

import numpy as np

from cw.corpus.counted import Corpus
from cw.methods.base import Partition
from cw.methods.paradigm.evidence import Evidence
from cw.methods.paradigm.fine import fine_classes
from cw.methods.paradigm.merging import paradigm_tree
from cw.methods.paradigm.settings import ParadigmSettings
from cw.methods.tree import coarse_level


class Paradigm(ParadigmSettings):
    def partition(self, corpus: Corpus, seed: int) -> Partition:
        evidence = Evidence.gather(corpus.vocabulary, corpus.pairs, self)
        fine, vectors = fine_classes(corpus.store, corpus.vocabulary, evidence, self, seed)
        merges = paradigm_tree(fine, evidence)
        level = coarse_level(merges, corpus.pairs.between(np.append(fine, len(merges) + 1)))
        shapes, endings = self.word_forms and self.shapes, self.word_forms and self.endings
        return Partition(fine, merges, level, vectors, shapes=shapes, endings=endings)
