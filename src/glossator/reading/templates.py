"""Strips Markdown of what a site generator never shows: comments, code, template tags and components' tags."""

import re
from functools import lru_cache

from glossator.reading import sphinx
from glossator.text.prose import CODE, EMPHASIS

TAG = "\x1f"
"""Stands where a tag did. A line of nothing else may open a container whose content is indented."""
TITLE = "\x1d"
"""Stands before the words that a tag shows, and TAG after them."""
HIDING_CLASS = re.compile(
    r"(?:^|\.)(?:hidden|comment|todo|content-hidden(?!.*(?:when-(?!format=.?html)|unless-format=.?html)))(?![\w-])"
    r"|content-visible.*when-(?:profile|meta)|display: *none"
)
"""Among the attributes of Pandoc's div or span."""

_STRING = r""""[^"]{0,1000}+"|'[^'\n]{0,1000}+'"""
_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_ATTRIBUTES = rf"(?:\s++(?:[\w:@.#-]++(?:=(?:{_STRING}|{_BRACES}|[\w.-]++))?|{_BRACES}))*+\s*+/?>"
_SYNTAX = re.compile(
    rf"""(?=[`~\\<{{%\[^:])(?:
      (?P<fence>`{{3,}}+(?=[^`\n]*+$)|~{{3,}}+)
    | (?P<code>\\[`<{{%] | (?P<ticks>`++)(?:(?:[^`\n]++|\n(?![ ]*\n)|(?!(?P=ticks)(?!`))`++){{1,60}}?(?P=ticks)(?!`))?)
    | (?P<comment><!--|\{{\{{-?[ ]?/\*|\{{[ ]?/\*|\{{\{{!--|\{{\#(?=-?\s)|\{{::comment\}}|\{{>>|\{{--
        |<%\#|(?<!\S)%%(?!%))
    | \{{(?P<role>[a-z][\w:-]{{0,40}})\}}`(?P<text>[^`]{{1,400}})`
    | (?P<shortcode>\{{\{{[<%](?:[^{{]|\{{(?!\{{)){{0,2000}}?[>%]\}}\}} | \{{%(?:[^{{]|\{{(?!%)){{0,2000}}?%\}})
    | (?P<variable>\{{\{{[^{{}}]{{1,300}}\}}\}} | \{{(?:props|frontMatter|frontmatter)\.[\w.]+\}})
    | (?P<span>\[(?P<words>[^\[\]]{{1,400}})\]\{{(?P<classes>[.\#][^{{}}]{{0,200}})\}})
    | (?P<insertion>\{{\+\+(?P<inserted>[^{{}}]{{0,1000}})\+\+\}})
    | (?<!::)(?<!::[ ])
      (?P<attributes>\{{(?::|[ ]?[.\#][a-zA-Z]|[ ]?(?:width|height|target|loading|align|fig-\w+)=)[^{{}}\n]{{0,200}}\}})
    | (?P<note>\[(?:see[ ])?-?@\w[^\[\]]{{0,200}}\](?![(\[:]) | \[\^[\w-]{{1,40}}\](?!:) | \^\[[^\[\]]{{1,500}}\])
    | (?P<mark>\\@ref\([\w:-]+\) | :(?:material|octicons|fontawesome|simple)-[\w-]+:)
    | (?P<space>\{{["'][ ]["']\}})
    | (?P<component></?(?P<name>[A-Z]++[a-z][\w.]*+){_ATTRIBUTES})
    | (?P<element><[a-z]\w*+(?=[^<>]{{0,300}}=\{{){_ATTRIBUTES})
    )""",
    re.M | re.X,
)
_COMMENT_ENDS = {
    "<!--": "-->",
    "{{!--": r"--\}\}",
    "{#": r"#\}",
    "{::comment}": r"\{:/(?:comment)?\}",
    "{>>": r"<<\}",
    "{--": r"--\}",
    "<%#": "%>",
    "%%": "%%",
}
_SCRIPT_COMMENT_END = r"\*/\s*-?\}\}?"
_BEFORE_FENCE = re.compile(r"[ >\x1f]*(?:(?:[-*+:]|\d+[.)]) +)*")
_DIRECTIVE = re.compile(r" *\{([a-z][\w:-]*+(?=\})|(?:block2?|definition|theorem|lemma|example|remark)\b)")
_LANGUAGES = re.compile(
    "r|python3?|julia|bash|sh|zsh|shell|console|sql|js|javascript|ojs|css|html|c|cpp|rcpp|stan|dot|tikz|latex|tex|"
    "perl|ruby|scala|go|node|groovy|haskell|octave|matlab|stata|sas|awk|fortran\\d*|powershell|sass|scss|"
    "yaml|json|text|verbatim|embed|cat|glue.*|webr.*|pyodide.*|.*code.*"
)
_TAG_NAME = re.compile(r"\{+[<%]-?\s*(/?[\w./#-]*)")
_UNSHOWN_BODIES = re.compile(
    "comment|hidden|hide|todo|draft|highlight|code|codeblock|code-block|mermaid|katex|math|plantuml|chart|schema|"
    "javascript|stylesheet|style|script|macro",
    re.I,
)
_SHOWN_ARGUMENT = re.compile(
    r"""\s(?:text|title|caption|content|label|summary|header|description)=(?:"([^"]*)"|'([^']*)')"""
)
_TERM_ARGUMENT = re.compile(r"""\s(?:term(?:_id)?=|(?<=term\s)|(?<=tooltip\s))["']([^"']*)["']""")
_HIDDEN_ARGUMENT = re.compile(r"""\shidden(?:=\{true\}|=["']true["'])?[\s>]|display["']?:\s*["']?none""")
_EXPRESSION = re.compile(f"=({_BRACES})")


def strip(text: str) -> str:
    """Lines stay where they are. A fence of prose such as ```{note} becomes a fence of colons."""
    return _Scanner(text).strip()


class _Scanner:
    """Goes through the text once, so that syntax inside code or a comment does not count."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._open_fences: list[str] = []
        self._missing: set[str] = set()

    def strip(self) -> str:
        parts: list[str] = []
        text, at = self._text, 0
        while match := _SYNTAX.search(text, at):
            shown, end = self._replace(match)
            lost_lines = text.count("\n", match.start(), end) - shown.count("\n")
            before = text[at : match.start()]
            parts += before.rstrip(" ") if match["note"] else before, shown, "\n" * lost_lines
            at = end
        return "".join([*parts, text[at:]])

    def _replace(self, match: re.Match[str]) -> tuple[str, int]:
        """What a piece of syntax shows, and where it ends."""
        kind, source, end = match.lastgroup, match[0], match.end()
        if kind == "code":
            return source, end
        if kind == "fence":
            return self._fence(match)
        if kind == "comment":
            closer = self._find(_COMMENT_ENDS.get(source, _SCRIPT_COMMENT_END), end)
            return (TAG, closer.end()) if closer else (source, end)
        if kind == "text":
            style, words = sphinx.role(match["role"], match["text"])
            return {CODE: f"`{words}`", EMPHASIS: f"<em>{words}</em>"}.get(style, words), end
        if kind == "shortcode":
            return self._shortcode(source, end)
        if kind == "component":
            return self._component(source, match["name"], end)
        if kind == "element":  # JSX, which HTML's parser would take for text
            return _EXPRESSION.sub(lambda value: '="' + re.sub("[\"'{}<>]", "", value[1]) + '"', source), end
        if kind == "span":
            return "" if HIDING_CLASS.search(match["classes"]) else match["words"], end
        if kind == "insertion":
            return match["inserted"], end
        return {"space": " ", "variable": TAG}.get(kind or "", ""), end

    def _fence(self, match: re.Match[str]) -> tuple[str, int]:
        text, fence, end = self._text, match[0], match.end()
        before = text[max(0, match.start() - 100) : match.start()].rpartition("\n")[2]
        if not _BEFORE_FENCE.fullmatch(before):
            return fence, end
        info = text[end : end + 100].partition("\n")[0]
        if self._open_fences and not info.strip() and fence.startswith(self._open_fences[-1]):
            return ":" * len(self._open_fences.pop()), end
        directive = _DIRECTIVE.match(info)
        is_prose = directive and not (sphinx.NOT_PROSE.fullmatch(directive[1]) or _LANGUAGES.fullmatch(directive[1]))
        if is_prose or info.strip() == "mdx-code-block":
            self._open_fences.append(fence)
            return ":" * len(fence), end
        closer = self._find(rf"\n[ >]{{0,{len(before) + 3}}}{fence}{fence[0]}*+ *$", end)
        return ("#", closer.end()) if closer else (fence, end)  # an empty heading keeps the blocks around it apart

    def _shortcode(self, source: str, end: int) -> tuple[str, int]:
        name = _TAG_NAME.findall(source)[0].lower()
        if name in ("raw", "endraw"):  # no container: what is indented in it is code
            return "", end
        if _UNSHOWN_BODIES.fullmatch(name) and "/" not in source[-5:]:
            return TAG, self._end_of_body(rf"(?i)\{{[<%]-?\s*(/\s*|end)?{name}(?![\w-])[^}}]{{0,500}}\}}+", end)
        return _shown(source), end

    def _component(self, source: str, name: str, end: int) -> tuple[str, int]:
        if name == "Code" and not source.endswith("/>"):
            return source, end
        if source.startswith("</") or source.endswith("/>"):
            return _shown(source), end
        tags = rf"<(/)?{re.escape(name)}(?![\w.])[^<>]{{0,500}}(?<!/)>"
        if _HIDDEN_ARGUMENT.search(source):  # if it is never closed, it hides the rest
            body_end = self._end_of_body(tags, end)
            return TAG, body_end if body_end > end else len(self._text)
        if _UNSHOWN_BODIES.fullmatch(name) and name != "Highlight":
            return TAG, self._end_of_body(tags, end)
        return _shown(source), end

    def _end_of_body(self, tags: str, start: int) -> int:
        """Where the body of a tag ends, or `start` if it has none. A group of `tags` marks those that close."""
        depth, at = 1, start
        while depth and (tag := self._find(tags, at)):
            depth, at = depth + (-1 if tag[1] else 1), tag.end()
        return start if depth else at

    def _find(self, pattern: str, start: int) -> re.Match[str] | None:
        """What was not found once is not sought again, or many openers would take quadratic time."""
        found = None if pattern in self._missing else _compiled(pattern).search(self._text, start)
        if not found:
            self._missing.add(pattern)
        return found


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.M)


def _shown(tag: str) -> str:
    """The words among a tag's arguments that a reader sees."""
    texts = [double or single for double, single in _SHOWN_ARGUMENT.findall(tag)] or _TERM_ARGUMENT.findall(tag)
    return "".join(TITLE + " ".join(text.split()) + TAG for text in texts if "://" not in text) or TAG
