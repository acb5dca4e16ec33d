"""JSON Lines: an entry a line."""

import json

from glossator.glossary.results import Glossary

OPENING = '{"generator": "Glossator", '


def render(glossary: Glossary) -> str:
    return "".join(json.dumps({"generator": "Glossator", **entry.to_dict()}) + "\n" for entry in glossary.entries)
