"""The JSON API. Each route calls one public method, and its docstring is its entry in the API's reference page."""

from dataclasses import dataclass

from fastapi import APIRouter

from glossator import Model, Review
from glossator.corpus.completion import Completion
from glossator.disambiguating.results import Disambiguation, Reading
from glossator.explaining.results import Choice, Explanation
from glossator.papers.results import Convergence
from glossator.results import Concordance, Info, Phrase, Result, Similar
from glossator.substituting.pasting import Gap
from glossator.substituting.results import Augmentation, Expansion, Substitution
from glossator.web import queries
from glossator.web.queries import Iterations, Many, Network, Pos, Top
from glossator.web.reviewing import FileFormat, file_formats, review_id


@dataclass(frozen=True)
class About(Result):
    model: str
    review: str
    info: Info
    review_id: str
    formats: tuple[FileFormat, ...]
    writer: bool


def browsing(model: Model, review: Review, has_writer: bool) -> APIRouter:
    api = APIRouter(tags=["The corpus"])

    @api.get("/about")
    def about() -> About:
        """The names of the model and the review file, the model's size and settings, and the glossary's formats."""
        names = model.path.resolve().name, review.path.name
        return About(*names, model.info(), review_id(review), file_formats(), has_writer)

    @api.get("/complete")
    def complete(prefix: str = "", top: Top = 10) -> list[Completion]:
        """The commonest terms that start with a prefix."""
        return model.complete(prefix, top=top)

    @api.get("/spellings")
    def spellings(term: str) -> list[str]:
        """The corpus's terms that are spelt most like a term."""
        return model.spellings(term)

    @api.get("/similar")
    def similar(term: str, top: Many = 10) -> Similar:
        """The terms that are used most like a term."""
        return model.similar(term, top=top)

    @api.get("/concordance")
    def concordance(term: str, top: Many = 10) -> Concordance:
        """Sentences that use a term, with their sources, and the words typical before and after it."""
        return model.concordance(term, top=top)

    @api.get("/phrases")
    def phrases(top: Many = 50, units: bool = False) -> list[Phrase]:
        """The corpus's phrases, strongest first, or its conceptual units."""
        return model.phrases(top=top, units=units)

    return api


def explaining(model: Model, lm: bool) -> APIRouter:
    api = APIRouter(tags=["Terms"])

    def explained(terms: list[queries.AskedTerm], how: queries.Explaining) -> list[Explanation]:
        questions = [term.question() for term in terms]
        takes_lm = not (how.method or how.hide)
        return model.explain_many(questions, hide=how.hide, method=how.method, lm=lm and takes_lm, top=how.top)

    def chosen(items: list[queries.Options], how: queries.Choosing) -> list[Choice]:
        questions = [(item.term, item.options) for item in items]
        return model.choose_many(questions, hide=how.hide, method=how.method, iterations=how.iterations)

    @api.post("/explain")
    def explain(query: queries.ExplainOne) -> Explanation:
        """The WordNet senses nearest to what a term means in the corpus, or in the given sentences."""
        return explained([query], query)[0]

    @api.post("/explain/batch")
    def explain_batch(query: queries.ExplainMany) -> list[Explanation]:
        """An explanation for each item, in order."""
        return explained(query.items, query)

    @api.post("/choose")
    def choose(query: queries.ChooseOne) -> Choice:
        """The option closest in meaning to a term."""
        return chosen([query], query)[0]

    @api.post("/choose/batch")
    def choose_batch(query: queries.ChooseMany) -> list[Choice]:
        """A choice for each item, in order."""
        return chosen(query.items, query)

    @api.get("/convergence")
    def convergence(
        term: str,
        pos: Pos | None = None,
        hide: bool = False,
        method: Network = "one-tier",
        iterations: Iterations | None = None,
        top: Top = 5,
    ) -> Convergence:
        """The activities of a reconstruction network's leading senses, iteration by iteration."""
        return model.convergence(term, pos=pos, hide=hide, method=method, iterations=iterations, top=top)

    return api


def reading(model: Model, lm: bool) -> APIRouter:
    api, english = APIRouter(tags=["Sentences"]), model.info().english

    def substituted(words: list[queries.Word], how: queries.Substituting) -> list[Substitution]:
        targets = [word.target() for word in words]
        return model.substitute_many(targets, method=how.method, lm=lm and not how.method, top=how.top)

    def augmented(items: list[queries.GivenText], how: queries.Augmenting) -> list[Augmentation]:
        texts = [item.text for item in items]
        return model.augment_many(
            texts, variants=how.variants, rate=how.rate, seed=how.seed, protect=how.protect, lm=lm
        )

    @api.post("/substitute")
    def substitute(query: queries.SubstituteOne) -> Substitution:
        """Words that could stand in for the characters from start to end, or for the word in [brackets]."""
        return substituted([query], query)[0]

    @api.post("/substitute/batch")
    def substitute_batch(query: queries.SubstituteMany) -> list[Substitution]:
        """Substitutes for each item, in order."""
        return substituted(query.items, query)

    @api.post("/expand")
    def expand(query: queries.Expand) -> Expansion:
        """Substitutes for every content word of a text; with the method sre, for every unit."""
        return model.expand(query.text, method=query.method, lm=lm and not query.method, top=query.top)

    @api.post("/rewrite")
    def rewrite(query: queries.Rewrite) -> str:
        """A word between two texts, with "a" or "an" in front of it made to agree."""
        return Gap(query.before, query.after, english).filled(query.word)

    @api.post("/disambiguate")
    def disambiguate(query: queries.Disambiguate) -> Disambiguation:
        """The senses of every content word and WordNet phrase of a text."""
        return model.disambiguate(query.text, top=query.top)

    @api.post("/disambiguate/batch")
    def disambiguate_batch(query: queries.DisambiguateMany) -> list[Reading]:
        """The senses of each item's one word, marked as for substitute."""
        return model.disambiguate_many([item.target() for item in query.items], top=query.top)

    @api.post("/augment")
    def augment(query: queries.AugmentOne) -> Augmentation:
        """Variants of a text, each with about that rate of its content words replaced."""
        return augmented([query], query)[0]

    @api.post("/augment/batch")
    def augment_batch(query: queries.AugmentMany) -> list[Augmentation]:
        """Variants of each item, in order."""
        return augmented(query.items, query)

    return api
