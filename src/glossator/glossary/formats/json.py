"""One JSON document."""

import json

from glossator.glossary.results import Glossary

OPENING = '{\n "generator": "Glossator",\n'


def render(glossary: Glossary) -> str:
    return json.dumps({"generator": "Glossator", **glossary.to_dict()}, indent=1) + "\n"
