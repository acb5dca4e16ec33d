"""Figures for each text, from the weights that were fitted without it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from glossator.glossary.terms.finder import SHORTLIST
from glossator.mining.defining.finder import POSSIBLE
from training.glossary.folds import held_out
from training.glossary.passages import judged
from training.glossary.texts import Text

_DRAFT = 200
_AGREES = 0.2


def report(texts: Sequence[Text]) -> None:
    """WordNet's definitions are left out, so `agrees` is less than a glossary's."""
    groups, labels = defaultdict(list), []
    for text in texts:
        with held_out(text):
            own = judged(text)
            chances = text.finder.definitions.chances(own.batch)
            found = _found(text)
        best = own.batch.passages.best(chances, 1)[0]
        sure = best[chances[best] >= POSSIBLE]
        asked = np.count_nonzero(~np.isnan(own.agreement[best]))
        given = own.agreement[sure][~np.isnan(own.agreement[sure])]
        groups[text.group].append((found, len(given) / asked, np.count_nonzero(given >= _AGREES) / asked))
        labels += own.labels[sure][~np.isnan(own.labels[sure])].tolist()
    for group, rows in groups.items():
        found, defined, agrees = np.mean(rows, axis=0)
        print(f"{group}: found {found:.2f}, defined {defined:.2f}, agrees {agrees:.2f}")
    print(f"fit to publish: {sum(labels):.0f} of the {len(labels)} labelled definitions that would be given")


def _found(text: Text) -> float:
    """The share of the authors' terms in a draft of their length."""
    count = max(len(text.terms), _DRAFT)
    ranking = text.finder.ranked(max(SHORTLIST, 3 * count))
    draft = set(sorted(set(ranking.values()), key=lambda term: term.order)[:count])
    return len({term for number, term in text.by_run.items() if ranking.get(number) in draft}) / len(text.terms)
