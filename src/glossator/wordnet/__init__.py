"""WordNet, compiled from any of its usual forms to flat arrays."""

from glossator.wordnet.database import WordNet
from glossator.wordnet.licence import notice
from glossator.wordnet.locate import open_wordnet
from glossator.wordnet.morphology import stems
from glossator.wordnet.names import LEXFILES, POS, RELATIONS

__all__ = ["LEXFILES", "POS", "RELATIONS", "WordNet", "notice", "open_wordnet", "stems"]
