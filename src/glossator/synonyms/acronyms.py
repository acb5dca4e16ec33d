"""Rules between acronyms and what they stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from glossator.corpus.lookup import find
from glossator.corpus.view import Corpus
from glossator.glossary.results import Entry
from glossator.mining.acronyms import stated
from glossator.synonyms.evidence import is_distinct, words_in
from glossator.synonyms.results import Rule

_FEWEST = 3  # uses of both
_WIDELY_USED = 100
_SURE = 0.85
_PLAIN = re.compile(r"[^\W_]+(?:(?:[ /&-]|,? |'s | & )[^\W_]+)*")


def rules(corpus: Corpus, entries: Sequence[Entry]) -> Iterator[Rule]:
    """An acronym that may mean several things finds each of them, but is not found by any."""
    wordings = _wordings(corpus)
    for short, longs in _meanings(corpus, entries).items():
        letters = "".join(words_in(short))
        if not is_distinct(corpus, short) or (len(letters) < 3 and not short.isupper()):
            continue
        count = find(corpus, short).count
        for long in (*longs, *wordings.get(short, ())):
            long_count = find(corpus, long).count
            # Two letters fit many a word; and a word that is as usual as its short form is often another thing.
            if long.isalpha() and (len(letters) < 3 or min(count, long_count) >= _WIDELY_USED):
                continue
            if (uses := count + long_count) >= _FEWEST and _PLAIN.fullmatch(long):
                yield Rule(short, long, "acronym", len(longs) == 1 and len(short) > 2, uses)


def _wordings(corpus: Corpus) -> dict[str, list[str]]:
    """Stated long forms that differ from the chosen one in their ending: write-ahead log and write-ahead logging."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for pair in stated(corpus):
        for long in sorted({statement.long for statement in pair.statements if statement.confidence >= _SURE}):
            shorter, longer = sorted((" ".join(words_in(text)) for text in (long, pair.long)), key=len)
            if longer.startswith(shorter) and longer[len(shorter) :].isalpha() and len(longer) - len(shorter) > 2:
                found[pair.short].append(long)
    return found


def _meanings(corpus: Corpus, entries: Sequence[Entry]) -> dict[str, list[str]]:
    """Of the acronyms whose usual meaning is known: those that are surely spelt out, and those of the glossary."""
    pairs = stated(corpus)
    known = {pair.short for pair in pairs if pair.main and pair.confidence >= _SURE}
    meanings: defaultdict[str, list[str]] = defaultdict(list)
    for pair in pairs:
        if pair.short in known:
            meanings[pair.short].append(pair.long)
    spelt_out = {pair.short for pair in pairs if not pair.main}
    for entry in entries:
        if entry.expansion and entry.term not in known:
            meanings[entry.term] = list(dict.fromkeys([entry.expansion, *(form.text for form in entry.expansions)]))
        if entry.acronym and entry.acronym not in known | spelt_out:
            meanings[entry.acronym].append(entry.term)
    return meanings
