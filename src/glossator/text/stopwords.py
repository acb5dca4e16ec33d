"""English function words: articles, pronouns, prepositions, conjunctions, auxiliaries and a few adverbs."""

_WORDS = """
a about above across after again against all along also although am among an and another any are around as at
be because been before being below between both but by can cannot could did do does doing done down during
each eg either else etc even ever every few for from had has have having he her here hers herself him himself his how
however i ie if in into is it its itself just many may me might more most much must my myself neither no nor not
of off on once only onto or other others our ours ourselves out over own per same shall she should since so some such
than that the their theirs them themselves then there therefore these they this those though through thus to too toward
towards under unless until up upon us very via was we were what when where whether which while who whom whose why will
with within without would yet you your yours yourself
e.g. i.e. etc. aren't can't couldn't didn't doesn't don't hasn't haven't isn't it's shouldn't that's wasn't won't
"""
STOP_WORDS = frozenset(_WORDS.split())
