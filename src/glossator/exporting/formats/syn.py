"""PostgreSQL's synonym dictionary: one word to one word."""

from collections.abc import Sequence

from glossator.exporting.formats.classes import STOP_WORDS, classes
from glossator.exporting.formats.draft import Draft
from glossator.exporting.results import SIGNATURE
from glossator.exporting.seal import Seal
from glossator.synonyms.results import Rule

# The format has no comments. These rules never apply, since the parser parts words at an underscore.
SEAL = Seal(f"{SIGNATURE.replace(' ', '_')} -\n", "its_checksum {}")


def draft(rules: Sequence[Rule]) -> Draft:
    result = Draft("rules")
    found = classes(rules, _fits, "left out for not being single words; a .ths file takes phrases", result)
    # The usual word is listed too, or the stemmer would get it, and give it another lexeme than its synonyms have.
    lexemes = {word: words[0] for words in found for word in words}
    plurals = {word + "s": lexeme for word, lexeme in lexemes.items() if len(word) > 3 and not word.endswith("s")}
    lines = (f"{word} {lexeme}\n" for word, lexeme in sorted((plurals | lexemes).items()))
    result.pieces = ["".join(lines).encode()]
    return result


def _fits(term: str) -> bool:
    return term.isalnum() and term not in STOP_WORDS
