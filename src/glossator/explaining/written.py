"""Explanations from a writer's definitions, for the terms that have no sure one."""

import logging
from dataclasses import replace

from glossator.base.errors import ResourceError
from glossator.explaining.results import Explain, Explanation, Question
from glossator.results import Definition
from glossator.writing.requests import Requests
from glossator.writing.writer import Writer, is_wanted


def explained_with(
    writer: Writer, questions: list[Question], explain: Explain, requests: Requests
) -> list[Explanation]:
    explanations = explain(questions)
    numbers = [number for number, pair in enumerate(zip(questions, explanations, strict=True)) if _is_open(*pair)]
    asked = requests.of([questions[number].term for number in numbers])
    # A user's sentences say which meaning is asked for, and the corpus's may be about another.
    for place, number in enumerate(numbers):
        if count := len(questions[number].contexts):
            asked[place] = replace(asked[place], passages=explanations[number].examples[:count])

    drafts: dict[int, Definition] = {}
    for number, outcome in zip(numbers, writer.write_many(asked), strict=True):
        if isinstance(outcome, ResourceError):
            logging.getLogger("glossator").warning("no draft yet for %s: %s", questions[number].term, outcome)
        elif outcome:
            drafts[number] = outcome
    told = explain([replace(questions[number], definition=draft.text) for number, draft in drafts.items()])
    for (number, draft), explanation in zip(drafts.items(), told, strict=True):
        explanations[number] = replace(explanation, definition=draft)
    return explanations


def _is_open(question: Question, explanation: Explanation) -> bool:
    return explanation.uses > 0 and not question.definition and is_wanted(explanation.definition)
