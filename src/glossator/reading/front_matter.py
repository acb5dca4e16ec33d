"""The settings at the top of a page that a site generator builds."""

import re
import tomllib
from contextlib import suppress

import yaml

from glossator.reading.paragraphs import Paragraph
from glossator.reading.source import UnpublishedError
from glossator.text.clean import one_line

_FRONT_MATTER = re.compile(r"\A\n*(---|\+\+\+) *\n(?!\n).*?^(?:\1|\.\.\.) *$", re.S | re.M)
_SETTING = re.compile(r"^(title|description|summary|draft|published) *[:=].{0,1000}(?:\n +.{0,1000}){0,20}", re.M)
_UNPUBLISHED = {"draft": "true", "published": "false"}


def split(text: str) -> tuple[str, Paragraph | None, Paragraph | None]:
    """The text with blank lines for its front matter, its title and its description. A draft is refused."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return text, None, None
    settings = _settings(match[0], is_toml=match[1] == "+++")
    for name, value in _UNPUBLISHED.items():
        if name in settings and settings[name][1].lower() == value:
            raise UnpublishedError(
                f"its front matter keeps it off the site ({name}: {value}); remove that to have it read"
            )
    body = "\n" * match[0].count("\n") + text[match.end() :]
    return body, settings.get("title"), settings.get("description") or settings.get("summary")


def _settings(front_matter: str, is_toml: bool) -> dict[str, Paragraph]:
    """Each is parsed alone, since templates often make the whole invalid."""
    found = {}
    for match in _SETTING.finditer(front_matter):
        with suppress(yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
            parsed = tomllib.loads(match[0]) if is_toml else yaml.load(match[0], yaml.BaseLoader)
            value = parsed.get(match[1]) if isinstance(parsed, dict) else None
            if isinstance(value, str | bool) and match[1] not in found:
                found[match[1]] = front_matter.count("\n", 0, match.start()), one_line(str(value))
    return found
