"""The constants and variants of both papers."""

from dataclasses import dataclass, replace
from typing import Literal

from glossator.base.errors import InputError

VARIANTS = {
    "method": ("one-tier", "two-tier", "control", "ngd"),
    "vocabulary": ("extended", "semcor"),
    "form": ("simple", "full"),
    "constraint": ("none", "pos", "candidates"),
    "measure": ("near", "ngd"),
}


@dataclass(frozen=True)
class NetworkSettings:
    """A variant of the method of Gábor et al. The defaults are those of the paper's best result."""

    method: Literal["one-tier", "two-tier", "control", "ngd"] = "one-tier"
    """`control` has words in place of synsets. `ngd` is no network: the first-order Normalized Google Distance."""
    vocabulary: Literal["extended", "semcor"] = "extended"
    """SemCor's words and synsets alone, or with a trivial synset for each of the corpus's other common words."""
    form: Literal["simple", "full"] = "simple"
    """Of the one-tier network's Q: N_W W_S (footnote 7), or W_S N_S."""
    iterations: int = 100
    direct: bool = False
    """Solve exactly instead of iterating. It needs the constraint `candidates`."""
    constraint: Literal["none", "pos", "candidates"] = "none"
    """Keep only the synsets of one part of speech, or only those of the options of `choose`."""
    measure: Literal["near", "ngd"] = "near"
    """What the near word lists hold: N, or 1 - NGD."""
    near_words: int = 100
    """The length of a near word list."""
    margin: float = 0.0
    """Decline to answer unless (best - second) / (|best| + |second|) reaches this."""

    def __post_init__(self) -> None:
        for name, values in VARIANTS.items():
            if getattr(self, name) not in values:
                raise InputError(f"{getattr(self, name)!r} is no {name}; use one of {', '.join(values)}")
        _check_range(self, "iterations", int, 1, 2000)
        _check_range(self, "near_words", int, 1, 10_000)
        _check_range(self, "margin", float, 0, 1)
        if self.direct and self.constraint != "candidates":
            raise InputError("the whole network is too large to solve directly; add the constraint 'candidates'")
        if self.form == "full" and self.method != "one-tier":
            raise InputError(f"the method {self.method} has no full form; use one-tier, or the simple form")

    @classmethod
    def of(cls, method: "str | NetworkSettings", iterations: int | None = None) -> "NetworkSettings":
        """From the `method` argument of a query."""
        settings = method if isinstance(method, NetworkSettings) else cls(method)  # type: ignore[arg-type]
        return settings if iterations is None else replace(settings, iterations=iterations)


@dataclass(frozen=True)
class SreSettings:
    """Section 3 of Means et al. The constants of section 2 shape the model, and are among the build's `Settings`."""

    least_pair: int | None = None
    """The fewest uses of an item of knowledge. By default the paper's 3, or 1 below 20 million tokens."""
    threshold: float = 1e-4
    """T1: an item of knowledge needs p(source | target) above it."""
    synonyms: int = 100
    """The length of a list of potential synonyms."""

    def __post_init__(self) -> None:
        if self.least_pair is not None:
            _check_range(self, "least_pair", int, 1, 1_000_000)
        _check_range(self, "threshold", float, 1e-9, 1)
        _check_range(self, "synonyms", int, 1, 10_000)


def _check_range(settings: object, name: str, kind: type, least: float, most: float) -> None:
    value = getattr(settings, name)
    if not (isinstance(value, int if kind is int else int | float) and least <= value <= most):
        what = "whole number" if kind is int else "number"
        raise InputError(f"{name} is {value!r}; give a {what} from {least:,} to {most:,}")
