"""Gold data: the tags that a word can have and, from a treebank, the tag of each token."""

import logging
import platform
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from cw.corpus.files import find_files
from cw.corpus.formats import columns as token_columns
from cw.corpus.formats import conllu, tagged_format
from cw.corpus.reading import Reading
from cw.corpus.spelling import is_punctuation, unspell
from cw.errors import InputError, require
from cw.evaluation.lexicon import read_lexicon, without_features, written_tags
from cw.evaluation.tagsets import RECOGNISED, Scoring
from cw.files.columns import Choice
from cw.files.decoding import read_lines
from cw.numeric.arrays import Flags

MOST_FOREIGN = 0.05  # of the known words may have only tags that the default mapping has never met
MOST_OWN_TAGS = 200
LEAST_MATCH = 0.05  # of the thousand commonest words
ENOUGH_WORDS = 1000  # known anywhere in a list, which another tool may not have sorted


@dataclass(frozen=True)
class Gold:
    name: str
    #: A word's tags as the gold writes them; none if it is unknown.
    written_tags: Callable[[str], Collection[str]]
    size: float = float("inf")
    #: A treebank's sentences as forms, and the tag of each token in turn.
    sentences: list[list[str]] = field(default_factory=list)
    token_tags: list[str] = field(default_factory=list)
    #: By which its words are spelled.
    reading: Reading = field(default_factory=Reading)

    def tags(self, word: str) -> set[str]:
        return {tag.lower() for tag in self.written_tags(word)}

    def fitting(self, scoring: Scoring, words: Sequence[str]) -> Scoring:
        """The scoring as it is or, for a tag set that the named mappings cover only in part, by the gold's own tags.

        Of the German STTS they know ADV and ADJA alone, so perfect classes would score 0.16.
        """
        if not isinstance(scoring.tag_mapping, str):
            return scoring
        known = [tags for tags in map(self.tags, words) if tags]
        foreign = [tags for tags in known if RECOGNISED.isdisjoint(tags)]
        if len(foreign) <= MOST_FOREIGN * len(known):
            return scoring
        examples = ", ".join(tag for tag, _ in _tag_counts(foreign).most_common(8))
        counts = _tag_counts(known)
        if scoring.weights or len(counts) > MOST_OWN_TAGS or all(map(str.isdigit, counts)):
            raise InputError(f"the gold's tags ({examples}) map to no part of speech; set `tag_mapping`")
        logging.getLogger(__name__).warning(
            "The gold has a tag set of its own (%s), so each tag is scored as a part of speech, weighted by its "
            "words. To group them, set `tag_mapping`.",
            examples,
        )
        weights = {tag: count / counts.total() for tag, count in counts.most_common()}
        return replace(scoring, tag_mapping={tag: [tag] for tag in weights}, weights=weights)

    def parts_of_speech(self, words: Sequence[str], scoring: Scoring) -> Flags:
        """Words x parts of speech, for words that come commonest first."""
        tags = [self.tags(word) for word in words]
        common = [found for word, found in zip(words[:1000], tags, strict=False) if not is_punctuation(word)]
        known = [found for found in common if found]
        if len(known) < LEAST_MATCH * min(len(common), self.size) and sum(map(bool, tags)) < ENOUGH_WORDS:
            raise InputError(
                f"the gold ({self.name}) knows only {len(known)} of the {len(common)} commonest words; "
                "is it for this language, with its words in the first column?"
            )
        if scoring.membership(known).any(axis=1).sum() < LEAST_MATCH * len(known):
            examples = ", ".join(sorted({tag for found in known for tag in found})[:8])
            raise InputError(f"the gold's tags ({examples}) map to no part of speech; set `tag_mapping`")
        if 2 * (listed := sum(map(bool, tags))) < len(words):
            logging.getLogger(__name__).warning(
                "The gold knows only %d of %d words. The others count as wrong in `f_beta`, `purity` and each "
                "precision, so read `known_purity` or the token measures, or lower `targets`.",
                listed,
                len(words),
            )
        return scoring.membership(tags)


def _tag_counts(tags_of_words: Iterable[Collection[str]]) -> Counter[str]:
    return Counter(tag for tags in tags_of_words for tag in sorted(tags))


def morfeusz() -> Gold:
    if platform.system() == "Linux" and platform.machine() != "x86_64" and not find_spec("morfeusz2"):
        raise InputError(
            f"Morfeusz has no package for Linux on {platform.machine()}. Build it from morfeusz.sgjp.pl, "
            "or give that site's dictionary (a .tab file) or a treebank as `gold`"
        )
    analyser = require("morfeusz2", "polish").Morfeusz(praet="composite", generate=False)

    def tags(word: str) -> set[str]:
        """Those of the whole word's readings or, if there are none, of its first segment's."""
        readings = analyser.analyse(unspell(word))
        last = max((end for _, end, _ in readings), default=0)
        first = [(end, reading[2].partition(":")[0]) for start, end, reading in readings if start == 0]
        return ({tag for end, tag in first if end == last} or {tag for _, tag in first}) - {"ign"}

    return Gold(f"Morfeusz, dictionary {analyser.dict_id()}", tags)


def lemminflect() -> Gold:
    lemmas = require("lemminflect", "demo").getAllLemmas
    return Gold(f"lemminflect {version('lemminflect')}", lambda word: set(lemmas(word)))


ANALYSERS = {"morfeusz": morfeusz, "lemminflect": lemminflect}


def gold_files(sources: Sequence[str | Path]) -> list[Path]:
    return find_files([source for source in sources if source not in ANALYSERS], tables=True)


def load_gold(
    sources: Sequence[str | Path],
    scoring: Scoring,
    encoding: str = "utf-8",
    columns: Choice = None,
    delimiter: str | None = None,
    *,
    reading: Reading | None = None,
    taught_tags: Collection[str] = (),
) -> Gold:
    """An analyser by name, or lexicons and treebanks. A treebank is a lexicon too, unless one is given.

    Words are spelled by the `reading` of the corpus that is scored. CoNLL-U has two columns of tags, and the one with
    more of a model's `taught_tags` is read.
    """
    reading = reading or Reading()
    golds = [ANALYSERS[str(source)]() for source in sources if source in ANALYSERS]
    files = gold_files(sources)
    treebanks = [file for file in files if is_treebank(file, encoding)]
    for file in files:
        if file not in treebanks:
            with _as_gold_settings():
                golds.append(_lexicon(file.name, read_lexicon(file, scoring, encoding, columns, delimiter, reading)))
    names = [gold.name for gold in golds] + [file.name for file in treebanks]
    if not names:
        raise InputError(f"no gold files in {', '.join(map(str, sources))}")

    sentences = [sentence for file in treebanks for sentence in _tagged_sentences(file, encoding, taught_tags)]
    forms = [[form for form, _ in sentence] for sentence in sentences]
    token_tags = [tag for sentence in sentences for _, tag in sentence]
    if not golds:
        words = reading.spell(form for sentence in forms for form in sentence)
        golds = [_lexicon("", zip(words, token_tags, strict=True))]

    def tags(word: str) -> set[str]:
        return {tag for gold in golds for tag in gold.written_tags(word)}

    return Gold(", ".join(names), tags, sum(gold.size for gold in golds), forms, token_tags, reading)


def is_treebank(file: Path, encoding: str) -> bool:
    """Whether it holds tagged sentences, as CoNLL-U or as a token and its tag on each line."""
    return tagged_format(file, encoding) is not None


def _tagged_sentences(file: Path, encoding: str, taught_tags: Collection[str]) -> list[list[tuple[str, str]]]:
    lines = read_lines(file, encoding)
    if tagged_format(file, encoding) == "columns":
        return list(token_columns.sentences(lines, str(file)))
    sentences = list(conllu.sentences(lines, str(file), "FORM", "UPOS", "XPOS"))
    upos, xpos = ({row[column] for rows in sentences for row in rows} - {"_"} for column in (1, 2))
    if not upos and not xpos:
        raise InputError(f"{file} has no tags in its UPOS column, nor in XPOS")
    use_xpos = not upos or len(xpos.intersection(taught_tags)) > len(upos.intersection(taught_tags))
    return [[(form, own if use_xpos else universal) for form, universal, own in rows] for rows in sentences]


@contextmanager
def _as_gold_settings() -> Iterator[None]:
    """Beside the gold there may be a table of classes, to which `columns` and `delimiter` belong."""
    try:
        yield
    except InputError as error:
        raise InputError(re.sub("`(columns|delimiter)`", r"`gold_\1`", str(error))) from None


def _lexicon(name: str, entries: Iterable[tuple[str, str]]) -> Gold:
    cells: defaultdict[str, str] = defaultdict(str)  # one string a word keeps millions of entries small
    for word, cell in entries:
        cells[word] += f" {without_features(cell)}"
    return Gold(name, lambda word: written_tags(cells.get(word, "")), len(cells))
