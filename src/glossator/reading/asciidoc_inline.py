"""AsciiDoc's markup within a paragraph."""

import html
import re

from glossator.reading.citations import superscript
from glossator.reading.paragraphs import ELSEWHERE
from glossator.text.prose import CODE, EMPHASIS

_ATTRIBUTE = re.compile(r"(?<!\\)\{([\w-]+)\}")
_LONGEST_VALUE = 500
_BUILT_IN = {
    **dict.fromkeys(["empty", "blank", "zwsp", "wj", "backend-html5", "basebackend-html"], ""),
    **dict.fromkeys(["sp", "nbsp"], " "),
    **dict(zip(["plus", "amp", "lt", "gt", "vbar", "apos", "quot", "deg", "tilde"], "+&<>|'\"°~", strict=True)),
    **dict(zip(["caret", "startsb", "endsb", "cpp", "two-colons"], [*"^[]", "C++", "::"], strict=True)),
}
_ARGUMENT = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,1000}+"
_INLINE = re.compile(
    rf"""\\(?P<escaped>[*_`\#^~+{{\[<(])
    | (?P<quote>["'])`(?P<quoted>[^`]{{1,400}})`(?P=quote)
    | (?P<ticks>``?)\+{{0,3}}+(?P<code>[^`]{{1,400}}?)\+{{0,3}}(?P=ticks)
    | (?<![\w+])(?P<pluses>\+{{1,3}}+)(?P<passed>[^\s+][^+]{{0,400}})(?<=\S)(?P=pluses)(?!\w)
    | (?P<macro>(?:double)?footnote|indexterm2?|\b(?:link|xref|mailto|https?|ftp|image|icon|kbd|btn|menu|pass|stem
        |latexmath|asciimath|anchor|glossterm|cite(?:np)?|linkgit|man)):(?P<target>[^\s\[]{{0,400}}+)\[(?P<argument>{_ARGUMENT})\]
    | <<(?P<anchor>[^\s<>,][^<>,]{{0,200}})(?:,\s*(?P<label>[^<>]{{0,400}}))?>>
    | \(\(\([^()]{{1,200}}\)\)\) | \[\[\[?[\w:.-][^\[\]]{{0,200}}\]\]\]?
    | \(\((?P<indexed>[^()]{{1,200}})\)\)
    | (?:\[(?P<role>[\w .\#-]{{1,60}})\])?(?:
          (?P<double>\*\*|__|\#\#)(?P<inner>.{{1,400}}?)(?P=double)
        | (?<![\w*\#])(?P<single>[*_\#])(?P<words>\S(?:.{{0,400}}?\S)??)(?P=single)(?!\w))
    | \^(?P<raised>[^\s^]{{1,40}})\^ | ~(?P<lowered>[^\s~]{{1,40}})~
    | \{{[a-z]\w*+-[\w-]++\}}
    | [ ]\+$""",
    re.S | re.M | re.X,
)
_HAS_MARKUP = re.compile(r"[\\`+\[*_#^~{]|<<|\(\(")
_HIDING_ROLE = re.compile(r"line-through|\b(?:hidden|comment|del|strike|todo)\b")
_CODE_MACROS = {"kbd", "stem", "latexmath", "asciimath"}
_UNSHOWN_MACROS = {"image", "icon", "anchor", "indexterm", "cite", "citenp"}
_ELEMENT = re.compile(r"<!--.*?-->|</?[a-z][^<>]*>", re.S)


class Inline:
    """Holds a document's attributes, and the footnotes met since they were last taken."""

    def __init__(self) -> None:
        self.attributes = dict(_BUILT_IN)
        self.footnotes: list[str] = []

    def define(self, name: str, value: str) -> None:
        self.attributes[name] = self._filled(value)[:_LONGEST_VALUE]

    def prose(self, text: str) -> str:
        return self._shown(self._filled(text))

    def _filled(self, text: str) -> str:
        """An attribute that is set elsewhere is left as it is, unless it is a link's address."""
        return _ATTRIBUTE.sub(self._value, text) if "{" in text else text

    def _value(self, match: re.Match[str]) -> str:
        is_address = re.match(r"[^\s\[]*\[", match.string[match.end() : match.end() + 200])
        starts_word = match.string[match.start() - 1 : match.start()] in ("", " ", "\n", "(")
        return self.attributes.get(match[1], "link:" if is_address and starts_word else match[0])

    def _shown(self, text: str) -> str:
        return _INLINE.sub(self._replace, text) if _HAS_MARKUP.search(text) else text

    def _replace(self, match: re.Match[str]) -> str:
        shown = self._words(match)
        return shown + "\n" * (match[0].count("\n") - shown.count("\n"))

    def _words(self, match: re.Match[str]) -> str:
        if match["code"]:
            return CODE + match["code"] + CODE
        if match["quoted"]:
            return match["quote"] + self._shown(match["quoted"]) + match["quote"]
        if match["macro"]:
            return self._macro(match["macro"], match["target"], match["argument"])
        if anchor := match["anchor"]:  # a title shows as it is; an id stands for one
            return self._shown(match["label"] or (anchor if " " in anchor or anchor.isalpha() else ELSEWHERE))
        if styled := match["inner"] or match["words"]:
            if _HIDING_ROLE.search(match["role"] or ""):
                return ""
            is_plain = "#" in (match["double"] or match["single"]) and "term" not in (match["role"] or "")
            return self._shown(styled) if is_plain else EMPHASIS + self._shown(styled).replace(EMPHASIS, "") + EMPHASIS
        if match["raised"]:
            return superscript(match["raised"])
        if match["pluses"] == "+++":
            return _without_html(match["passed"])
        return match["escaped"] or match["passed"] or match["indexed"] or match["lowered"] or ""

    def _macro(self, name: str, target: str, argument: str) -> str:
        if name.endswith("footnote"):
            self.footnotes.append(self._shown(argument).replace("\n", " "))
            return ""
        if name in _UNSHOWN_MACROS:
            return ""
        if name == "xref" and not argument:
            return ELSEWHERE
        if name in _CODE_MACROS:
            return CODE + argument + CODE
        if name == "pass":
            return _without_html(argument)
        if name == "menu":
            return f"{target} > {argument}" if argument else target
        if name in ("glossterm", "linkgit", "man"):
            return target
        return self._shown(re.sub(r"(?:^|,) ?\w+=.*", "", argument).rstrip("^").strip('"'))


def _without_html(text: str) -> str:
    return html.unescape(_ELEMENT.sub("", text)).translate(dict.fromkeys(range(32), " "))
