"""Repeat the experiments of Means et al. (2004): Tables 1 to 5, and the mean confirmed."""

import argparse
import json
import re
from itertools import zip_longest
from pathlib import Path
from statistics import mean, stdev

import glossator
from glossator.cli.terminal import show, table
from glossator.papers.sre import Expander

SENTENCES = (
    "Apple filed a suit against IBM",
    "He wore a suit to the wedding",
    "These arbitrarily chosen phrases demonstrate our meaning representation",
)
PUBLISHED_SYNONYMS = (
    "suits, lawsuit, jacket, shirt, pants, lawsuits, jackets, trousers, coat, shirts, sweater, blazer, slacks, "
    "civil suit"
)
PUBLISHED_SIZES = (16_432_495, 16_189_554, 13_594_106, 16_796_927, 22_451_444, 22_089_368, 17_597_506, 23_973_514)


def print_expansion(expander: Expander, sentence: str) -> None:
    spans = expander.segment(sentence)
    columns = [[text for text, _ in expander.expand(sentence, *span)[:19]] for span in spans]
    show(table([sentence[start:end] for start, end in spans], zip_longest(*columns, fillvalue="")), "")


def clauses(path: Path) -> list[str]:
    """The paper's 33 sentences are unpublished. Like them, these have about seven words and no punctuation."""
    texts = [json.loads(line)["text"] for line in path.read_bytes().splitlines()]
    found = [match[1] for text in texts if (match := re.match(r"((?:[A-Za-z]+ ){5,9})[.,;:?!]", text))]
    return list(dict.fromkeys(found))[:33]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a model of a general corpus")
    parser.add_argument("sets", type=Path, help="the folder that holds substitute-ls07-dev.jsonl")
    arguments = parser.parse_args()
    expander = Expander(glossator.load(arguments.model, encoder=False).corpus)
    lexicon, sentences = expander.lexicon, clauses(arguments.sets / "substitute-ls07-dev.jsonl")

    show(f"Lexicon: {lexicon.is_word.sum():,} words and {len(lexicon.phrases):,} phrases (published: 63,000 of each)")
    show(f"Postword knowledge base: {expander.knowledge.postwords:,} items (published: about 17 million)", "")
    synonyms = zip((text for text, _ in expander.potential("suit")), PUBLISHED_SYNONYMS.split(", "), strict=False)
    show("Table 1: potential synonyms", table(["suit", "Published"], synonyms), "")
    for number, sentence in enumerate(SENTENCES, 2):
        show(f"Table {number}")
        print_expansion(expander, sentence)
    sizes = zip(expander.sizes().items(), PUBLISHED_SIZES, strict=True)
    rows = [(name, f"{size:,}", f"{published:,}") for (name, size), published in sizes]
    show("Table 5", table(["Knowledge base", ">Items", ">Published"], rows), "")

    words = [(sentence, *word.span()) for sentence in sentences for word in re.finditer(r"\w+", sentence)]
    confirmed = [len(expander.expand(*word)) for word in words]
    show(
        f"Confirmed for each of {len(words)} words in {len(sentences)} sentences: mean {mean(confirmed):.1f}, "
        f"standard deviation {stdev(confirmed):.1f} (published, for 233 in 33: 28.2 and 35.7)"
    )


if __name__ == "__main__":
    main()
