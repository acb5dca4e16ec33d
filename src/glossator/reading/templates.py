"""Strips Markdown of what a site generator never shows: comments, code, template tags and components' tags."""

import re
from collections import defaultdict

from glossator.reading import sphinx
from glossator.reading.paragraphs import ELSEWHERE
from glossator.text.prose import CODE, EMPHASIS

TAG = "\x1f"
"""Stands where a tag did. A line of nothing else may open a container whose content is indented."""
TITLE = "\x1d"
"""Stands before the words that a tag shows, and TAG after them."""
NO_TAGS = str.maketrans("", "", TAG + TITLE)
HIDING_CLASS = re.compile(
    r"(?:^|\.)(?:hidden|comment|todo|content-hidden(?!.*(?:when-(?!format=.?html)|unless-format=.?html)))(?![\w-])"
    r"|content-visible.*when-(?:profile|meta)|display: *none"
)
"""Among the attributes of Pandoc's div or span."""

_STRING = r""""[^"]{0,1000}+"|'[^'\n]{0,1000}+'"""
_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_ATTRIBUTES = rf"(?:\s++(?:[\w:@.#-]++(?:=(?:{_STRING}|{_BRACES}|[\w.-]++))?|{_BRACES}))*+\s*+/?>"
_SYNTAX = re.compile(
    rf"""(?=[`~\\<{{%\[^:@])(?:
      (?P<fence>`{{3,}}+(?=[^`\n]*+$)|~{{3,}}+)
    | (?P<code>\\[`<{{%] | (?P<ticks>`++)(?:(?:[^`\n]++|\n(?![ ]*\n)|(?!(?P=ticks)(?!`))`++){{1,60}}?(?P=ticks)(?!`))?)
    | (?P<comment><!--|\{{\{{-?[ ]?/\*|\{{[ ]?/\*|\{{\{{!--|\{{\#(?=-?\s)|\{{::comment\}}|\{{>>|\{{--
        |<%\#|(?<!\S)%%(?=[ ]*$|[^%\n]{{1,2000}}%%|(?<=^%%)[ ]))
    | \{{(?P<role>[a-z][\w:-]{{0,40}})\}}`(?P<text>[^`]{{1,400}})`
    | (?P<shortcode>\{{\{{[<%](?:[^{{]|\{{(?!\{{)){{0,2000}}?[>%]\}}\}} | \{{%(?:[^{{]|\{{(?!%)){{0,2000}}?%\}})
    | (?P<variable>\{{\{{[^{{}}]{{1,300}}\}}\}} | \{{(?:props|frontMatter|frontmatter)\.[\w.]+\}})
    | (?P<span>\[(?P<words>[^\[\]]{{1,400}})\]\{{(?P<classes>[.\#][^{{}}]{{0,200}})\}})
    | (?<![\w!\]])(?P<link>\[(?P<linked>[^\[\]`{{<]{{1,200}})\]\[[a-z][\w.-]{{2,80}}\])
    | (?P<insertion>\{{\+\+(?P<inserted>[^{{}}]{{0,1000}})\+\+\}})
    | (?<!::)(?<!::[ ])
      (?P<attributes>\{{(?::|[ ]?[.\#][a-zA-Z]|[ ]?(?:width|height|target|loading|align|fig-\w+)=)[^{{}}\n]{{0,200}}\}})
    | (?P<note>\[(?:see[ ])?-?@\w[^\[\]]{{0,200}}\](?![(\[:]) | \[\^[\w-]{{1,40}}\](?!:) | \^\[[^\[\]]{{1,500}}\])
    | (?P<reference>\\@ref\([\w:-]+\) | (?<![\w/])@(?:fig|tbl|sec|eq|lst|thm|def)-[\w-]+)
    | (?P<icon>:(?:material|octicons|fontawesome|simple)-[\w-]+:)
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
_TAG_NAME = re.compile(r"\{*[<%]-?\s*(/?[\w./#-]*)")
_SHORTCODE_TAGS = re.compile(r"\{\{?[<%]-?\s*+(?P<closes>/\s*+|end)?(?P<name>[\w-]++)[^{}]{0,2000}+\}\}?")
_COMPONENT_TAGS = re.compile(rf"<(?P<closes>/)?(?P<name>[A-Z][\w.]*+){_ATTRIBUTES}(?<!/>)")
_LINK_LABEL = re.compile(r"(\[@[^\[\]]*+\]):")
_UNSHOWN_BODIES = re.compile(
    "comment|hidden|hide|todo|draft|highlight|code|codeblock|code-block|mermaid|katex|math|plantuml|chart|schema|"
    "javascript|stylesheet|style|script|macro",
    re.I,
)
_ARGUMENT = re.compile(r"""\s([\w-]++)=(?:"([^"]*)"|'([^']*)')""")
_BLOCK_ARGUMENTS = ["title", "header", "label", "summary", "caption", "description", "content"]
_INLINE_NAME = re.compile("tooltip|abbr|term|link", re.I)
_TERM_ARGUMENT = re.compile(r"""\s(?:term(?:_id)?=|(?<=term\s)|(?<=tooltip\s)|(?<=glossary\s))["']([^"']*)["']""")
_FIRST_ARGUMENT = re.compile(r'^\{\{[<%] *(?!(?:rel)?ref )[\w-]+ +"([^"/ ]+ [^"/]+)"')
_HIDDEN_ARGUMENT = re.compile(r"""\shidden(?:=\{true\}|=["'])?(?!=)[\s>"]|display["']?:\s*["']?none""")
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
        self._ends: dict[re.Pattern[str], dict[int, int]] = {}
        self._link_labels = set(_LINK_LABEL.findall(text))

    def strip(self) -> str:
        parts: list[str] = []
        text, at = self._text, 0
        while match := _SYNTAX.search(text, at):
            shown, end = self._replace(match)
            lost_lines = text.count("\n", match.start(), end) - shown.count("\n")
            before = text[at : match.start()]
            parts += before.rstrip(" ") if match["note"] and not shown else before, shown, "\n" * lost_lines
            at = end
        return "".join([*parts, text[at:]])

    def _replace(self, match: re.Match[str]) -> tuple[str, int]:
        """What a piece of syntax shows, and where it ends."""
        kind, source, end = match.lastgroup, match[0], match.end()
        if kind == "code" or source in self._link_labels:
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
            return self._shortcode(match)
        if kind == "component":
            return self._component(match)
        if kind == "element":  # JSX, which HTML's parser would take for text
            return _EXPRESSION.sub(lambda value: '="' + re.sub("[\"'{}<>]", "", value[1]) + '"', source), end
        if kind == "span":
            return "" if HIDING_CLASS.search(match["classes"]) else match["words"], end
        if kind in ("insertion", "link"):  # a link's label may be defined in another file
            return match["inserted"] or match["linked"] or "", end
        return {"space": " ", "reference": ELSEWHERE, "variable": TAG}.get(kind or "", ""), end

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

    def _shortcode(self, match: re.Match[str]) -> tuple[str, int]:
        name = _TAG_NAME.findall(match[0])[0].lower()
        if name in ("raw", "endraw"):  # no container: what is indented in it is code
            return "", match.end()
        if _UNSHOWN_BODIES.fullmatch(name) or match[0].strip("{%-} ") == "if false":
            return TAG, self._end_of_body(_SHORTCODE_TAGS, match.start()) or match.end()
        return _shown(match), match.end()

    def _component(self, match: re.Match[str]) -> tuple[str, int]:
        source, name = match[0], match["name"]
        is_empty = source.endswith("/>")
        if name == "Code" and not is_empty:  # HTML's parser takes it for its own
            return source, match.end()
        if _HIDDEN_ARGUMENT.search(re.sub(r'"[^":]*"', '""', source)):  # if it is never closed, it hides the rest
            return TAG, match.end() if is_empty else self._end_of_body(_COMPONENT_TAGS, match.start()) or len(
                self._text
            )
        if _UNSHOWN_BODIES.fullmatch(name) and name != "Highlight":
            return TAG, self._end_of_body(_COMPONENT_TAGS, match.start()) or match.end()
        shown = _shown(match)
        if TITLE in shown and not is_empty and self._text[match.end() : match.end() + 1].isalnum():  # text follows
            return shown + "<hr>", match.end()
        return shown, match.end()

    def _end_of_body(self, tags: re.Pattern[str], start: int) -> int | None:
        """Where the body of the tag at `start` ends, if it has one. All tags of a kind are paired at once."""
        if tags not in self._ends:
            ends = self._ends[tags] = {}
            unclosed: defaultdict[str, list[int]] = defaultdict(list)
            for tag in tags.finditer(self._text):
                starts = unclosed[tag["name"].lower()]
                if not tag["closes"]:
                    starts.append(tag.start())
                elif starts:
                    ends[starts.pop()] = tag.end()
        return self._ends[tags].get(start)

    def _find(self, pattern: str, start: int) -> re.Match[str] | None:
        """What was not found once is not sought again, or many openers would take quadratic time."""
        found = None if pattern in self._missing else re.compile(pattern, re.M).search(self._text, start)
        if not found:
            self._missing.add(pattern)
        return found


def _shown(tag: re.Match[str]) -> str:
    """The words among a tag's arguments that a reader sees. Within a sentence, a title is only a hint on hover."""
    source, before = tag[0], tag.string[max(0, tag.start() - 40) : tag.start()].rpartition("\n")[2]
    arguments = {name: double or single for name, double, single in _ARGUMENT.findall(source)}
    is_block = before.rstrip(" ")[-1:] in ("", ">", "}", "-") and not _INLINE_NAME.search(_TAG_NAME.findall(source)[0])
    names = ["text"] if "text" in arguments else _BLOCK_ARGUMENTS if is_block else ["label"]
    texts = [arguments[name] for name in names if name in arguments]
    if not texts and (source[0] == "{" or source.endswith("/>")):  # an opening component has the words in its body
        texts = _TERM_ARGUMENT.findall(source) or _FIRST_ARGUMENT.findall(source)
    return "".join(TITLE + " ".join(text.split()) + TAG for text in texts if "://" not in text) or TAG
