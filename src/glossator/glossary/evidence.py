"""What tells a term from an everyday word, a name or an identifier: named columns with one number a candidate."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from glossator.base.tables import Array, offsets_of
from glossator.corpus.browse import vectors_of
from glossator.corpus.kinds import Kind
from glossator.corpus.stream import SENTENCE_END, Style
from glossator.corpus.view import Corpus
from glossator.english.general import English
from glossator.glossary.candidates import Candidate
from glossator.mining import acronyms
from glossator.mining.definitions import definitions

Columns = Iterator[tuple[str, Array]]

_SAMPLE = 96
_PASSAGE = 2000  # tokens: a long document counts as several passages
_WINDOW = 6
_NEIGHBOURS, _AMONG = 12, 4000
_BEFORE = {
    "a": "a an each every another any",
    "the": "the this these its their",
    "preposition": "of in for with by from on into as at",
    "verbal": "to be been is are was were not can will must may should",
    "bracket": "(",
    "comma": ", and or",
    "quote": '"',
}
_AFTER = {
    "verb": "is are was were has have can will may must should",
    "object": "the a an it them",
    "of": "of",
    "bracket": "(",
    "closing": ")",
    "stop": ". ,",
    "colon": ": = -",
    "person": "'s et who said <",
}


def evidence(corpus: Corpus, english: English, candidates: Sequence[Candidate]) -> dict[str, Array]:
    uses = _Uses.of(corpus, candidates)
    groups = [
        _frequency(corpus, candidates, uses),
        _shape(candidates),
        _writing(corpus, uses),
        _company(corpus, uses),
        _words(corpus, english, candidates, uses),
        _clipping(corpus, candidates),
        _neighbours(corpus, english, candidates),
        _statements(corpus, candidates),
    ]
    return {name: np.asarray(column, np.float32) for group in groups for name, column in group}


@dataclass(frozen=True)
class _Uses:
    """A sample of each candidate's uses, end to end."""

    owners: Array
    offsets: Array
    starts: Array
    ends: Array
    first: Array  # the forms at either end of each use
    last: Array

    @classmethod
    def of(cls, corpus: Corpus, candidates: Sequence[Candidate]) -> "_Uses":
        samples = [candidate.uses(_SAMPLE) for candidate in candidates]
        sizes = [len(positions) for positions, _ in samples]
        starts, lengths = map(np.concatenate, zip(*samples, strict=True))
        edges = corpus.stream.at(starts), corpus.stream.at(starts + lengths - 1)
        return cls(np.arange(len(sizes)).repeat(sizes), offsets_of(sizes), starts, starts + lengths, *edges)

    def mean(self, values: Array) -> Array:
        return np.bincount(self.owners, values) / np.diff(self.offsets)

    def share(self, flags: Array) -> Array:
        """The root of the share, because a few uses of some kind say much."""
        return np.sqrt(self.mean(flags))

    def variety(self, values: Array, counted: Array | None = None) -> tuple[Array, Array]:
        """For each candidate, its distinct values and the uses of its commonest, as shares of its uses."""
        pairs = self.owners << 32 | values
        pairs, times = np.unique(pairs if counted is None else pairs[counted], return_counts=True)
        sizes, most = np.diff(self.offsets), np.zeros(len(self.offsets) - 1, np.int64)
        np.maximum.at(most, pairs >> 32, times)
        return np.bincount(pairs >> 32, minlength=len(sizes)) / sizes, most / sizes


def _frequency(corpus: Corpus, candidates: Sequence[Candidate], uses: _Uses) -> Columns:
    stream, counts = corpus.stream, np.array([candidate.count for candidate in candidates])
    starts = np.union1d(stream.document_starts, np.arange(0, len(stream), _PASSAGE))
    passages = np.array([len(np.unique(starts.searchsorted(one.uses(5000)[0], "right"))) for one in candidates])
    expected = len(starts) * -np.expm1(-np.minimum(counts, 5000) / len(starts))
    yield "uses", np.log(counts)
    yield "rate", np.log(counts / len(stream))
    yield "passages", np.log(passages)
    yield "clumping", np.log(expected / passages)
    yield "one passage", uses.variety(starts.searchsorted(uses.starts, "right"))[1]
    yield "spellings", np.log([len(candidate.spellings) for candidate in candidates])


def _shape(candidates: Sequence[Candidate]) -> Columns:
    texts = [candidate.main.text for candidate in candidates]
    yield "letters", np.log([len(text) for text in texts])
    yield "short", np.array([len(text) < 3 for text in texts])
    yield "phrase", np.array([" " in text for text in texts])
    yield "long phrase", np.array([text.count(" ") > 1 for text in texts])
    yield "hyphen", np.array(["-" in text for text in texts])
    yield "slash", np.array(["/" in text for text in texts])
    yield "digits", np.sqrt([sum(map(str.isdigit, text)) for text in texts])
    yield "foreign letters", np.array([not text.isascii() for text in texts])
    yield "adjectival", np.array([text.endswith(("ed", "ly", "ble", "al", "ic", "ous", "ive")) for text in texts])
    yield "nominal", np.array([text.endswith(("ion", "ing", "er", "or", "ity", "ment", "sis")) for text in texts])


def _writing(corpus: Corpus, uses: _Uses) -> Columns:
    """Capitals, inflection and markup."""
    stream = corpus.stream
    inside = stream.at(uses.starts - 1) > SENTENCE_END
    forms, which = np.unique([uses.first, uses.last], return_inverse=True)
    first, last = which.reshape(2, -1)
    words = [corpus.forms[form] for form in forms.tolist()]
    upper = np.array([word.removesuffix("s").isupper() for word in words])
    title = np.array([word.istitle() for word in words]) & ~upper
    mixed = np.array([not word.islower() for word in words]) & ~upper & ~title
    for name, flags in {"upper": upper, "title": title, "mixed": mixed}.items():
        yield f"first {name}", uses.mean(flags[first] & inside) / np.maximum(uses.mean(inside), 0.01)
        yield f"last {name}", uses.mean(flags[last] & inside) / np.maximum(uses.mean(inside), 0.01)
    for ending in ("s", "ed", "ing"):
        flags = np.array([word.endswith(ending) for word in words])
        yield f"ends in {ending}", uses.share(flags[last])
        yield f"first ends in {ending}", uses.mean(flags[first] & (uses.ends - uses.starts > 1))
        if ending == "s":
            yield "both numbers", np.minimum(uses.share(flags[last]), uses.share(~flags[last]))
    styles = stream.styles(uses.starts)
    for style in (Style.CODE, Style.EMPHASIS, Style.HEADING, Style.TERM):
        yield f"style {style.name}".lower(), uses.share(styles & style.value > 0)
    yield "opens sentence", uses.mean(~inside)
    yield "glued before", uses.mean(stream.glued(uses.starts))
    glued, following = stream.glued(uses.ends), stream.at(uses.ends)
    for name, marks in (("called", "(["), ("joined", "/-=")):
        yield name, uses.share(glued & np.isin(following, list(map(corpus.forms.find, marks))))


def _company(corpus: Corpus, uses: _Uses) -> Columns:
    """The words next to a candidate, and whether it stands in English prose."""
    stream = corpus.stream
    kinds = np.append(corpus.kinds, 0)[corpus.form_terms]  # by form
    capitals = np.array([form[0].isupper() for form in corpus.forms.tolist(corpus.lexicon_size)] + [True])
    for side, forms, cues in (("before", stream.at(uses.starts - 1), _BEFORE), ("after", stream.at(uses.ends), _AFTER)):
        for name, words in cues.items():
            wanted = [corpus.forms.find(spelling) for word in words.split() for spelling in (word, word.capitalize())]
            yield f"{name} {side}", uses.share(np.isin(forms, wanted))
        kind = kinds.take(forms, mode="clip")
        content = kind & Kind.EMPTY.value == 0
        yield f"word {side}", uses.mean(content)
        yield f"number {side}", uses.share(kind & Kind.NUMBER.value > 0)
        yield f"break {side}", uses.mean(forms <= SENTENCE_END)
        yield f"capital {side}", uses.mean(content & capitals.take(forms, mode="clip"))
        variety, commonest = uses.variety(forms)
        yield f"variety {side}", variety
        yield f"commonest {side}", commonest
        yield f"nested {side}", uses.variety(corpus.terms_of(forms) + 1, content)[1]
    steps = np.arange(_WINDOW)
    window = stream.at(np.c_[uses.starts[:, None] - 1 - steps, uses.ends[:, None] + steps])
    around = kinds.take(window, mode="clip")
    stops = np.count_nonzero(around & Kind.STOP.value, axis=1)
    strange = (around & (Kind.EMPTY | Kind.NAME).value == 0) & (corpus.term_words[corpus.terms_of(window)] < 0)
    forms, which = np.unique(window, return_inverse=True)
    is_identifier = np.array(["_" in corpus.forms[form] for form in forms.tolist()])
    yield "identifiers", uses.mean(is_identifier[which.reshape(window.shape)].max(axis=1))
    yield "prose", uses.mean(stops > 1)
    yield "marks", uses.mean((around & Kind.MARK.value > 0).mean(axis=1))
    yield "strangers", uses.mean(strange.mean(axis=1))
    inner = kinds.take(stream.at(uses.starts + 1), mode="clip")
    yield "stop inside", uses.mean((uses.ends - uses.starts > 2) & (inner & Kind.STOP.value > 0))


def _words(corpus: Corpus, english: English, candidates: Sequence[Candidate], uses: _Uses) -> Columns:
    """How ordinary a candidate is in general English, and likewise its first and last words."""
    find, size = corpus.wordnet.words.find, corpus.facts["words"]
    counts = np.array([candidate.count for candidate in candidates])
    whole = np.array([max(find(_unaccented(term.text)) for term in one.spellings) for one in candidates])
    yield "listed", whole >= 0
    yield "listed phrase", (whole >= 0) & np.array([one.main.length > 1 for one in candidates])
    yield "general rate", np.log(english.rate[whole])
    yield "senses", np.log1p(english.senses[whole])
    for name in ("capital", "instance", "topical"):
        yield name, english.shares[name][whole]
    parts = [_unaccented(candidate.main.text).replace("-", " ").split() for candidate in candidates]
    for side, place, forms in (("first", 0, uses.first), ("last", -1, uses.last)):
        terms = corpus.terms_of(forms[uses.offsets[:-1]])
        words = np.array([find(part[place]) for part in parts])
        words = np.where(words < 0, corpus.term_words[terms], words)
        own = np.maximum(corpus.counts[terms], counts)
        yield f"{side} listed", words >= 0
        yield f"{side} tags", np.log1p(english.tags[words])
        yield f"{side} keyness", np.log(own / size / english.rate[words])
        yield f"{side} bound", np.log(counts / own)
        for name in ("n", "v", "a", "capital", "named", "abstract"):
            yield f"{side} {name}", english.shares[name][words]


def _unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(letter))


def _clipping(corpus: Corpus, candidates: Sequence[Candidate]) -> Columns:
    """How much commoner a word is that a candidate is the start of: `addr` beside "address"."""
    terms = corpus.row_terms[: min(corpus.known_rows, _AMONG)]
    longer: dict[str, int] = {}
    for key, count in zip(map(corpus.keys.__getitem__, terms), corpus.counts[terms].tolist(), strict=True):
        for size in range(2, len(key) - 1) if key.isalpha() else ():
            longer[key[:size]] = max(count, longer.get(key[:size], 0))
    yield (
        "clipped",
        np.log1p([longer.get(one.key, 0) * (not one.main.text.isupper()) / one.count for one in candidates]),
    )


def _neighbours(corpus: Corpus, english: English, candidates: Sequence[Candidate]) -> Columns:
    """What sort of WordNet words are used like a candidate, or on its topics."""
    among = min(corpus.known_rows, _AMONG)
    terms = corpus.row_terms[:among]
    words = corpus.term_words[terms]
    traits = {name: english.shares[name][words] for name in ("n", "instance", "named", "abstract")}
    traits["keyness"] = np.log(corpus.counts[terms] / corpus.facts["words"] / english.rate[words])
    count = min(_NEIGHBOURS, among)
    for space, vectors in zip(corpus.spaces, vectors_of(corpus, [one.main for one in candidates]), strict=True):
        cosines = space.cosines(vectors, among)
        nearest = np.argpartition(cosines, -count, axis=1)[:, -count:] if count else cosines.astype(int)
        yield f"{space.view.name} closeness", np.take_along_axis(cosines, nearest, 1).sum(axis=1) / _NEIGHBOURS
        for name, trait in traits.items():
            yield f"{space.view.name} {name}", trait[nearest].sum(axis=1) / _NEIGHBOURS


def _statements(corpus: Corpus, candidates: Sequence[Candidate]) -> Columns:
    """Whether the corpus takes the trouble to define a candidate or to spell it out."""
    scores = [[found.score for found in definitions(corpus, one.main, 3)] for one in candidates]
    yield "defined", np.array([max(row, default=0) for row in scores])
    yield "definitions", np.array([sum(row) for row in scores])
    yield "expanded", np.array([bool(acronyms.expansion(corpus, one.main)) for one in candidates])
    yield (
        "shortened",
        np.array([one.main.length > 1 and bool(acronyms.acronym(corpus, one.main)) for one in candidates]),
    )
