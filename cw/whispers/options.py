"""The settings of Chinese Whispers."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal, get_args

from cw.errors import InputError

Strategy = Literal["top", "dist_log", "dist_nolog", "vote"]
Update = Literal["continuous", "stepwise"]
Mutation = Literal["constant", "dec"]


@dataclass(frozen=True, kw_only=True)
class Options:
    #: What a neighbour adds to its class: w (top, vote), w / ln(1 + degree) or w / degree.
    strategy: Strategy = "top"
    #: With `vote`, a node changes only if the winner has more than this share of all votes.
    vote_share: float = 0.5
    #: Whether a change is seen at once (continuous) or from the next sweep on (stepwise).
    update: Update = "continuous"
    #: In sweep i a node takes an unused class with probability p (constant) or 1 / i**p (dec).
    mutation: Mutation = "constant"
    #: The p of `mutation`.
    mutation_rate: float = 0.0
    #: The chance that a node is skipped in a sweep.
    keep_rate: float = 0.0
    #: Lighter edges are ignored.
    min_weight: float = 0.0
    #: Nodes with fewer edges, counted after `min_weight`, stay unclustered.
    min_degree: int = 0
    #: Nodes with more edges stay unclustered.
    max_degree: int | None = None
    #: The most sweeps to make. A sweep that changes nothing is the last.
    sweeps: int = 20

    def __post_init__(self) -> None:
        for name, choices in ("strategy", Strategy), ("update", Update), ("mutation", Mutation):
            self._expect(name, getattr(self, name) in get_args(choices), " or ".join(get_args(choices)))
        for name in "vote_share", "keep_rate":
            self._expect(name, 0 <= getattr(self, name) <= 1, "from 0 to 1")
        for name in "min_weight", "min_degree":
            self._expect(name, getattr(self, name) >= 0, "at least 0")
        if self.mutation == "dec":
            self._expect("mutation_rate", self.mutation_rate > 0, "above 0 for decreasing mutation")
        else:
            self._expect("mutation_rate", 0 <= self.mutation_rate <= 1, "from 0 to 1")
        in_order = self.max_degree is None or self.max_degree >= self.min_degree
        self._expect("max_degree", in_order, "at least `min_degree`")
        self._expect("sweeps", isinstance(self.sweeps, Integral) and self.sweeps >= 1, "a whole number from 1")

    def _expect(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise InputError(f"`{name}` must be {wanted}, not {getattr(self, name)!r}")

    def mutation_chance(self, sweep: int) -> float:
        """Sweeps count from 1. The last has no mutation, which would leave stray classes."""
        if sweep == self.sweeps:
            return 0.0
        return self.mutation_rate if self.mutation == "constant" else float(sweep) ** -float(self.mutation_rate)
