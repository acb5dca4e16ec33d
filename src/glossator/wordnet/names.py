"""WordNet's fixed lists. Arrays hold positions in them."""

POS = "nvar"

_LEXFILES = """
adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body noun.cognition
noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object noun.person
noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape noun.state
noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition verb.consumption
verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative
verb.weather adj.ppl
"""
LEXFILES = tuple(_LEXFILES.split())

RELATIONS = {
    "hypernym": "hyponym",
    "hyponym": "hypernym",
    "similar": "similar",
    "also": None,
    "meronym": "holonym",
    "holonym": "meronym",
    "attribute": "attribute",
    "topic": "topic_member",
    "topic_member": "topic",
    "usage": None,
    "entails": None,
    "derivation": "derivation",
    "pertainym": "pertainym",
    "antonym": "antonym",
}
"""Each relation between synsets, and the one that holds in the other direction."""
