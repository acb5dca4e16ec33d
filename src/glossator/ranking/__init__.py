"""The small learned ranker that weighs evidence, for senses and for substitutes alike."""

from glossator.ranking.ranker import Evidence, Ranker, log_shares

__all__ = ["Evidence", "Ranker", "log_shares"]
