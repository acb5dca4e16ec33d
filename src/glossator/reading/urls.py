"""What may be shown or stored of a URL: never its user, password or query string."""

import re
from urllib.parse import parse_qsl

import xxhash

_LINK = re.compile(r"::(?![\w:]*\])")  # fsspec chains URLs, as in zip://a.txt::https://host/b.zip
# The second form is a password with a slash or the like in it, which is not allowed but is typed all the same.
_USER = re.compile(r"(?<=://)(?:[^/?#:\[]*:(?!\d*(?:[/?#]|$))[^@]*@(?:[^/?#]*@)?|[^/?#]*@)")
_SESSION = re.compile(r";\w*sessi?o?n?id=[^/]*", re.I)
_MARK = "#query-"
_FILE = re.compile(r"[^/]/[^/]+\.(?!php|aspx?|ashx|jsp|cgi|do$)\w+$", re.I)
_PASSWORD = re.compile(r"passw|pwd", re.I)
_ACCESS = re.compile(r"token|secret|signature|credential|(api|access).?key|^(sig|expires|x-amz-.*|x-goog-.*)$", re.I)


def is_url(path: str) -> bool:
    return re.match(r"[a-z][a-z0-9+]+://", path, re.I) is not None


def is_web(path: str) -> bool:
    return path.lower().startswith(("http://", "https://"))


def links(url: str) -> list[str]:
    return [url] if is_web(url) else _LINK.split(url)


def public(url: str) -> str:
    return "::".join(_parts(link)[0] for link in links(url))


def without_secrets(message: str) -> str:
    """For what a library says of a URL."""
    return re.sub(r"\w+://[^\s\"<>]*[^\s\"<>'),.:;]", lambda match: public(match[0]), message)


def identity(url: str) -> str:
    """The public URL, with a hash of any query, so that `page?id=1` and `page?id=2` stay two documents.

    If the path names a file, a token only grants access to it, and a new token does not make a new document.
    """
    if _MARK in url and "?" not in url:
        return url
    names_a_file = _FILE.search(public(url))
    fields = sorted(field for link in links(url) for field in parse_qsl(_parts(link)[1], keep_blank_values=True))
    telling = [
        field for field in fields if not (_PASSWORD.search(field[0]) or (names_a_file and _ACCESS.search(field[0])))
    ]
    return public(url) + (_MARK + xxhash.xxh3_64_hexdigest(ascii(telling).encode())[:12] if telling else "")


def _parts(link: str) -> tuple[str, str]:
    """The address and the query. Only on the web does `#` start a fragment: elsewhere a file's name may hold one."""
    link = _USER.sub("", link, count=1)
    address, _, query = (link.partition("#")[0] if is_web(link) else link.partition(_MARK)[0]).partition("?")
    return _SESSION.sub("", address), query
