"""What a format hands over to be written."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass
class Draft:
    unit: str
    count: int = 0
    pieces: Iterable[bytes] = ()
    omitted: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Terms or rules, by the reason."""
