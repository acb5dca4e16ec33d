"""What the markups have in common: an entry is some paragraphs, and a list of labelled lines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from glossator.glossary.formats.links import Citation
from glossator.glossary.formats.page import Item, Page, Reference, paragraphs
from glossator.glossary.results import Entry
from glossator.text.clean import one_line


@dataclass(frozen=True)
class Markup:
    escape: Callable[[str], str]
    link: Callable[[Citation], str]
    """Given only citations that have an address."""
    refer: Callable[[str], str]
    """To another entry, by its term."""

    def text(self, text: str) -> str:
        return self.escape(one_line(text))

    def items(self, items: list[Item]) -> str:
        return ", ".join(map(self._item, items))

    def block(self, page: Page, entry: Entry) -> list[str]:
        """An entry's lines, which end with an empty one."""
        lines = [line for text in paragraphs(entry) for line in (self.text(text), "")]
        facts = [f"- {label}: {self.items(items)}" for label, items in page.facts(entry)]
        return [*lines, *facts, ""] if facts else lines

    def line(self, page: Page, entry: Entry) -> str:
        """An entry in one line, for a table or a list."""
        facts = [f"{label}: {self.items(items)}." for label, items in page.facts(entry)]
        return " ".join([*map(self.text, paragraphs(entry)), *facts])

    def directive(self, page: Page, indent: str = "   ") -> Iterator[str]:
        """The body of Sphinx's glossary directive. An acronym heads its phrase's entry too, so both can be cited."""
        taken = {term.casefold() for term in page.terms}
        for entry in page.entries:
            yield self.text(entry.term)
            if entry.acronym and entry.acronym.casefold() not in taken:
                taken.add(entry.acronym.casefold())
                yield self.text(entry.acronym)
            yield from (f"{indent}{line}".rstrip() for line in self.block(page, entry))

    def _item(self, item: Item) -> str:
        if isinstance(item, Reference):
            return self.refer(item.term)
        if isinstance(item, Citation):
            return self.link(item) if item.url else self.text(item.text)
        return self.text(item)


def fits_role(term: str) -> bool:
    """Whether Sphinx's `term` role would find it."""
    return all(letter.isalnum() or letter in " -/+&" for letter in term) and "--" not in term
