"""Fetch Princeton's WordNet 3.0 as NLTK publishes it."""

import hashlib
from http.client import HTTPException
from urllib.request import urlopen

from glossator.base import progress
from glossator.base.errors import ResourceError

URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
SHA256 = "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59"
_PIECES, _PIECE_BYTES = 42, 1 << 18  # just over the file's 10.8 MB


def download() -> bytes:
    """The zip file, checked. It is held in memory, so a broken download leaves nothing behind."""
    try:
        with urlopen(URL, timeout=30) as response:
            pieces = progress.track(range(_PIECES), "Downloading WordNet (once)", _PIECES)
            data = b"".join(response.read(_PIECE_BYTES) for _ in pieces)
        if hashlib.sha256(data).hexdigest() != SHA256:
            raise OSError("what arrived is incomplete or altered")
    except (OSError, HTTPException) as error:
        raise ResourceError(
            f"WordNet is not installed, and downloading {URL} failed ({error}); install it with "
            "`sudo apt-get install wordnet-base wordnet-sense-index` or "
            "`pip install nltk && python -m nltk.downloader wordnet`, or give --wordnet PATH"
        ) from error
    return data
