"""From a model's reply to one or two plain sentences."""

import re

from glossator.english.spelling import key_of
from glossator.text.clean import clean, one_line
from glossator.text.tokens import tokenize
from glossator.writing.server import Reply

_TAGS = "think|thinking|thought|reasoning|reflection"
# A chat template may open the reasoning itself, so that only its end is in the reply.
_REASONING = re.compile(rf"\A.*(?:</(?:{_TAGS})>|\[/THINK\])|(?:<(?:{_TAGS})>|\[THINK\]).*", re.S | re.I)
_PREAMBLE = re.compile(r"\A(?:sure|certainly|of course|here is|here's)\b[^\n]*[:!]\s*\n", re.I)
_MARKUP = re.compile(r"\*\*|`|^[ \t]*(?:#+|[-*>]) +", re.M)
_LABEL = re.compile(r"\A(?:definition|answer): ", re.I)
_HEAD = re.compile(r"(?:(?:An?|The) )?(.+?)(?: \(.*?\))?(?::| [-–—]) (.+)")
_ENDED = re.compile(r"""[.!?]["')]*\Z""")
_FEW_WORDS = 8  # so short a first sentence is given with the second. Otherwise that one mostly pads, or invents.
_LONGEST = 600  # characters


def text_of(reply: Reply, term: str) -> str:
    """The definition, without the term as its label; or "" if the reply has no whole one."""
    answer = _MARKUP.sub("", _PREAMBLE.sub("", _REASONING.sub("", clean(reply.text)).strip()))
    paragraphs = [one_line(paragraph) for paragraph in re.split(r"\n\s*\n", answer) if paragraph.strip()]
    if paragraphs and key_of(paragraphs[0].rstrip(":")) == key_of(term):  # a heading
        paragraphs = [f"{term}: {paragraph}" for paragraph in paragraphs[1:]]
    if not paragraphs:
        return ""
    text = _LABEL.sub("", paragraphs[0][: 2 * _LONGEST])
    if reply.is_cut_off and key_of(term) not in key_of(text[: len(term) + len("The ")]):
        return ""  # it may be reasoning whose end never came
    if (labelled := _HEAD.fullmatch(text)) and _is_label(labelled[1], term):
        text = labelled[2]
        text = text[0].upper() + text[1:] if text.split()[0].islower() else text
    sentences = _sentences(text)
    if sentences and reply.is_cut_off and len(paragraphs) == 1 and not _ENDED.search(sentences[-1]):
        sentences.pop()
    if not sentences:
        return ""
    kept = " ".join(sentences[: 2 if len(sentences[0].split()) < _FEW_WORDS else 1])
    return "" if len(kept) > _LONGEST else kept if _ENDED.search(kept) else kept + "."


def is_all_reasoning(reply: Reply) -> bool:
    """Also true of an empty reply, since servers may take the reasoning out."""
    return not _REASONING.sub("", reply.text).strip()


def _is_label(words: str, term: str) -> bool:
    """The term, a part of it, or one word such as its acronym. A longer name stays: the definition is of that."""
    return key_of(words).removesuffix("s") in key_of(term) or " " not in words


def _sentences(text: str) -> list[str]:
    starts = [token.start for token in tokenize(text) if token.opens_sentence]
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]
