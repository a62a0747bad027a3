"""The options of the public functions, for type checkers, editors and `help`. `make docs` generates this file.

Each has its type and its default. `...` stands for a default that is long or depends on the method.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypedDict


class WhispersKeywords(TypedDict, total=False):
    vote_share: Annotated[float, 0.5]
    update: Annotated[Literal["continuous", "stepwise"], "continuous"]
    mutation: Annotated[Literal["constant", "dec"], "constant"]
    mutation_rate: Annotated[float, 0.0]
    keep_rate: Annotated[float, 0.0]
    min_weight: Annotated[float, 0.0]
    min_degree: Annotated[int, 0]
    max_degree: Annotated[int | None, None]
    sweeps: Annotated[int, 20]


class ReadingKeywords(TypedDict, total=False):
    format: Annotated[
        Literal[
            "auto",
            "conllu",
            "leipzig",
            "jsonl",
            "tei",
            "elan",
            "tmx",
            "opus",
            "usx",
            "usfm",
            "toolbox",
            "ebible",
            "wiki",
            "vertical",
            "columns",
            "gutenberg",
            "tokenised",
            "lines",
            "text",
        ],
        "auto",
    ]
    encoding: Annotated[str, "utf-8"]
    text_field: Annotated[str, "text"]
    tier: Annotated[str | None, None]
    max_expansion: Annotated[int, 500]
    token_pattern: Annotated[str, ""]
    max_token_length: Annotated[int, 100000]
    apostrophe: Annotated[Literal["letter", "quote", "elision", "clitic"] | None, None]
    whole_words: Annotated[Sequence[str] | None, None]
    abbreviations: Annotated[Sequence[str] | None, None]
    capitals: Annotated[bool | None, None]
    dotless_i: Annotated[bool | None, None]
    rules: Annotated[Literal[1, 2], 2]


class ScoringKeywords(TypedDict, total=False):
    beta: Annotated[float, 0.5]
    tag_mapping: Annotated[str | Mapping[str, Sequence[str]], "ud"]
    weights: Annotated[Mapping[str, float], ...]


class InductionKeywords(TypedDict, total=False):
    format: Annotated[
        Literal[
            "auto",
            "conllu",
            "leipzig",
            "jsonl",
            "tei",
            "elan",
            "tmx",
            "opus",
            "usx",
            "usfm",
            "toolbox",
            "ebible",
            "wiki",
            "vertical",
            "columns",
            "gutenberg",
            "tokenised",
            "lines",
            "text",
        ],
        "auto",
    ]
    encoding: Annotated[str, "utf-8"]
    text_field: Annotated[str, "text"]
    tier: Annotated[str | None, None]
    max_expansion: Annotated[int, 500]
    token_pattern: Annotated[str, ""]
    max_token_length: Annotated[int, 100000]
    apostrophe: Annotated[Literal["letter", "quote", "elision", "clitic"] | None, None]
    whole_words: Annotated[Sequence[str] | None, None]
    abbreviations: Annotated[Sequence[str] | None, None]
    capitals: Annotated[bool | None, None]
    dotless_i: Annotated[bool | None, None]
    rules: Annotated[Literal[1, 2], 2]
    word_forms: Annotated[bool, True]
    endings: Annotated[bool, True]
    beginnings: Annotated[bool, True]
    stems: Annotated[bool, True]
    shapes: Annotated[bool, True]
    nodes: Annotated[int, ...]
    neighbours: Annotated[int, 4]
    singletons: Annotated[int, 60]
    rounds: Annotated[int, 3]
    refinements: Annotated[int, 1]
    features: Annotated[int, 200]
    targets: Annotated[int, 10000]
    window: Annotated[int, 2]
    threshold: Annotated[int | float, 500]
    function_words: Annotated[str | None, None]
    strategies: Annotated[str | Sequence[str] | Sequence[Sequence[str]], [["top", "top", "top"]]]
    max_edges: Annotated[int, 100000000]
    skip: Annotated[int, 2000]
    shared: Annotated[int, 4]
    profile: Annotated[int, 200]
    vote_share: Annotated[float, 0.5]
    update: Annotated[Literal["continuous", "stepwise"], "continuous"]
    mutation: Annotated[Literal["constant", "dec"], "constant"]
    mutation_rate: Annotated[float, 0.0]
    keep_rate: Annotated[float, 0.0]
    min_weight: Annotated[float, 0.0]
    min_degree: Annotated[int, 0]
    max_degree: Annotated[int | None, None]
    sweeps: Annotated[int, 20]
