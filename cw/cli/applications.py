"""Commands that separate languages and find word senses."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import cw
from cw.cli import graph_options, options
from cw.cli.options import FILE, PATH
from cw.errors import InputError

_HEADER = b"line\tlanguage\tconfidence\n"
_FILES = "sentences.tsv", "languages.tsv", "lang[1-9].txt", "lang[1-9][0-9].txt", "unknown.txt"
_AS_A_WORD = "as one token that starts with a letter"


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The folder to write.")
@click.option("--method", type=click.Choice(["letters", "plain"]), default="letters", help="`plain` uses no spelling.")
@options.seed
@options.formats
def languages(file: Path, output: Path, method: Any, seed: int, **reading: Any) -> None:
    """Split text, a sentence a line, into its languages.

    Writes sentences.tsv (each line's language), languages.tsv (their typical words) and a text file for
    each language.
    """
    from cw.corpus.formats import lines_of
    from cw.corpus.reading import Reading
    from cw.files.outputs import check_apart, check_own_folder, filling, write_text
    from cw.files.tables import tsv

    check_own_folder(output, _is_separation(output), "an earlier result")
    check_apart((old for pattern in _FILES for old in output.glob(pattern)), [file])
    lines = list(lines_of(file, Reading(**options.given(reading))))
    found = cw.separate_languages(lines, method=method, seed=seed)
    names = [*(f"lang{number + 1}" for number in range(len(found.words))), "unknown"]
    assigned = [names[language] for language in found.languages.tolist()]
    texts: dict[str, list[str]] = {name: [] for name in names}
    for line, name in zip(lines, assigned, strict=True):
        texts[name].append(f"{line}\n")
    summary = tsv(
        {"language": names, "lines": map(len, texts.values()), "typical_words": [*map(" ".join, found.words), ""]}
    )
    with filling(output, earlier_output=_is_separation(output)) as draft:
        confidence = (f"{value:.3f}" for value in found.confidence.tolist())
        write_text(
            draft / "sentences.tsv",
            tsv({"line": range(1, len(lines) + 1), "language": assigned, "confidence": confidence}),
        )
        write_text(draft / "languages.tsv", summary)
        for name, text in texts.items():
            write_text(draft / f"{name}.txt", "".join(text))
    click.echo(summary, nl=False)


def _is_separation(folder: Path) -> bool:
    return (folder / "sentences.tsv").is_file() and (folder / "sentences.tsv").read_bytes().startswith(_HEADER)


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=PATH)
@click.option("--word", "words", multiple=True, help="Can be repeated.")
@click.option("--words", "word_list", type=PATH, help="A file with a word a line.")
@graph_options.table
@click.option("-o", "--output", type=FILE, help="Write each occurrence's sense and sentence to this table.")
@click.option("--method", type=click.Choice(["profiles", "plain"]), default="profiles", help="`plain` is Biemann's.")
@options.seed
@options.reading
def senses(
    corpus: tuple[Path, ...], words: tuple[str, ...], word_list: Path | None, output: Path | None, **rest: Any
) -> None:
    """Find the senses of words, as clusters of related words with examples."""
    from cw.applications.senses import occurrence_table
    from cw.corpus.files import find_files
    from cw.corpus.wordlist import read_word_list
    from cw.files.outputs import check_apart
    from cw.files.tables import write_table

    columns, delimiter = rest.pop("columns"), rest.pop("delimiter")
    wanted = [*words, *(read_word_list(word_list, rest["encoding"], columns, delimiter) if word_list else [])]
    if not wanted:
        raise click.UsageError("name a word with --word, or a list with --words")
    files = find_files(corpus)
    check_apart([output] if output else [], [*files, *([word_list] if word_list else [])])
    results = cw.find_senses(files, wanted, **options.given(rest))
    if not any(result.occurrences for result in results):
        raise InputError(f"the corpus does not have {', '.join(map(repr, wanted[:5]))} {_AS_A_WORD}")
    if output:
        write_table(output, occurrence_table(results))
    if str(output) != "-":
        for result in results:
            click.echo("\n".join(_sense_lines(result)), color=False)


def _sense_lines(result: Any) -> Iterator[str]:
    if not result.occurrences:
        yield f"{result.word}: not in the corpus {_AS_A_WORD}\n"
        return
    senses = "one sense" if len(result.senses) == 1 else f"{len(result.senses)} senses"
    yield f"{result.word}: {senses} in {len(result.occurrences):,} sentences\n"
    for number, sense in enumerate(result.senses):
        uses = sum(label == number for _, label in result.occurrences)
        yield f"  sense {number} ({uses:,} sentences): {' '.join(sense.words[:15])}"
        yield from (f"    > {example}" for example in sense.examples)
        yield ""
