"""Fetch Princeton's WordNet 3.0 as NLTK publishes it."""

import hashlib
from itertools import islice

import httpx  # brings its own certificates, which python.org's Python for macOS lacks

from glossator.base import progress
from glossator.base.errors import ResourceError

_COMMIT = "96f9b3252457a2b97e52aec64c3dfceeb5c312d5"
URL = f"https://raw.githubusercontent.com/nltk/nltk_data/{_COMMIT}/packages/corpora/wordnet.zip"
SHA256 = "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59"
_PIECES, _PIECE_BYTES = 42, 1 << 18  # just over the file's 10.8 MB


def download() -> bytes:
    """The zip file, checked. It is held in memory, so a broken download leaves nothing behind."""
    try:
        with httpx.stream("GET", URL, timeout=30, follow_redirects=True) as response:
            if not response.is_success:
                raise OSError(f"the server answered {response.status_code} {response.reason_phrase}")
            pieces = islice(response.iter_bytes(_PIECE_BYTES), _PIECES)
            data = b"".join(progress.track(pieces, "Downloading WordNet (once)", _PIECES))
        if hashlib.sha256(data).hexdigest() != SHA256:
            raise OSError("what arrived is incomplete or altered")
    except (OSError, httpx.HTTPError) as error:
        raise ResourceError(
            f"WordNet is not installed, and downloading {URL} failed ({error}); install it with "
            "`sudo apt-get install wordnet-base wordnet-sense-index` or "
            "`pip install nltk && python -m nltk.downloader wordnet`, or give --wordnet PATH"
        ) from error
    return data
