"""One way to rank: candidates in flat arrays, declared features, and a small perceptron that weighs them."""

from glossator.ranking.candidates import Candidates, log_shares
from glossator.ranking.features import Columns, Features, FeatureSet
from glossator.ranking.ranker import Ranker, chance_of

__all__ = ["Candidates", "Columns", "FeatureSet", "Features", "Ranker", "chance_of", "log_shares"]
