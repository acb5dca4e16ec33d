"""Finds the place of a glossary's entries in a wordnet, which need not be the model's own."""

from dataclasses import dataclass
from typing import Literal

from glossator.english.spelling import key_of
from glossator.glossary.results import NONE, Entry
from glossator.wordnet import POS, WordNet

LEAST_CONFIDENCE = 0.6


@dataclass(frozen=True)
class Placement:
    relation: Literal["listed", "member", "hypernym", "similar", "weak", "unmapped", "none"]
    """The base has the term in this sense; the term joins a synset, or hangs from one; or why it stands alone."""
    pos: str = "u"
    synset: str = ""
    """Its id in the base."""
    confidence: float = 0.0


def place(entry: Entry, own: WordNet, base: WordNet) -> Placement:
    chosen = entry.decision.sense if entry.decision else None
    sense = entry.senses[0] if entry.senses else None
    if chosen == NONE:
        return Placement("none")
    if chosen:  # it may be a key that only the base has
        key, confidence = chosen, 1.0
    elif sense and sense.confidence >= LEAST_CONFIDENCE:
        key, confidence = sense.key, sense.confidence
    else:
        return Placement("listed" if entry.status == "listed" and len(base.senses(entry.term)) else "weak")
    synset = _mapped(key, own, base)
    if synset < 0:
        return Placement("unmapped", sense.pos if sense else "u")
    words, pos = [base.words[word] for word in base.synset_words[synset].tolist()], POS[base.synset_pos[synset]]
    if entry.term.lower() in words:
        return Placement("listed")
    names = (entry.term, *entry.variants, entry.expansion, entry.acronym)
    if {key_of(name) for name in names if name} & set(map(key_of, words)):
        return Placement("member", pos, base.synset_ids[synset], confidence)
    return Placement("hypernym" if pos in "nv" else "similar", pos, base.synset_ids[synset], confidence)


def _mapped(key: str, own: WordNet, base: WordNet) -> int:
    """The base's synset with this sense key; or, if that word has left it, with the key of a fellow member."""
    keys = [key]
    if (sense := own.sense_keys.find(key)) >= 0:
        keys += [own.sense_keys[one] for one in own.synset_senses[own.sense_synset[sense]].tolist()]
    return next((int(base.sense_synset[one]) for one in map(base.sense_keys.find, keys) if one >= 0), -1)
