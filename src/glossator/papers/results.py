"""How a network's activities grow, as in Figure 2B of Gábor et al."""

from dataclasses import dataclass

from glossator.results import Result, Sense


@dataclass(frozen=True)
class Trace(Result):
    sense: Sense
    activities: tuple[float, ...]
    """After each iteration."""


@dataclass(frozen=True)
class Convergence(Result):
    term: str
    traces: tuple[Trace, ...]
    """Of the senses that are most active at the end, best first."""
    others: tuple[float, ...] = ()
    """After each iteration, the highest activity of all the other neurons."""
    neurons: int = 0
    """How many take part in the top layer."""
    reason: str | None = None
    """Why there are no traces."""
