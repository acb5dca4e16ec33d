"""The notice that a wordnet's licence wants in every copy of its text."""

import re

from glossator.wordnet.database import WordNet

_PRINCETON = """\
This software and database is being provided to you, the LICENSEE, by
Princeton University under the following license.  By obtaining, using
and/or copying this software and database, you agree that you have
read, understood, and will comply with these terms and conditions.:

Permission to use, copy, modify and distribute this software and
database and its documentation for any purpose and without fee or
royalty is hereby granted, provided that you agree to comply with
the following copyright notice and statements, including the disclaimer,
and that the same appear on ALL copies of the software, database and
documentation, including modifications that you make for internal
use or for distribution.

WordNet {version} Copyright {year} by Princeton University.  All rights reserved.

THIS SOFTWARE AND DATABASE IS PROVIDED "AS IS" AND PRINCETON
UNIVERSITY MAKES NO REPRESENTATIONS OR WARRANTIES, EXPRESS OR
IMPLIED.  BY WAY OF EXAMPLE, BUT NOT LIMITATION, PRINCETON
UNIVERSITY MAKES NO REPRESENTATIONS OR WARRANTIES OF MERCHANT-
ABILITY OR FITNESS FOR ANY PARTICULAR PURPOSE OR THAT THE USE
OF THE LICENSED SOFTWARE, DATABASE OR DOCUMENTATION WILL NOT
INFRINGE ANY THIRD PARTY PATENTS, COPYRIGHTS, TRADEMARKS OR
OTHER RIGHTS.

The name of Princeton University or Princeton may not be used in
advertising or publicity pertaining to distribution of the software
and/or database.  Title to copyright in this software, database and
any associated documentation shall at all times remain with
Princeton University and LICENSEE agrees to preserve same."""
_WORDNET_30 = _PRINCETON.format(version="3.0", year=2006)
_WORDNET_31 = _PRINCETON.format(version="3.1", year=2011)
_OPEN_ENGLISH = f"""\
Open English WordNet, by the Open English WordNet team, is licensed under
CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). It is derived
from Princeton WordNet, under this licence:

{_WORDNET_31}"""
# WN-LMF files give only a licence's address, and the first release's models kept nothing but the edition.
_BY_EDITION = {
    r"WordNet 3\.0|omw-en(30)?:.*|pwn:3\.0": _WORDNET_30,
    r"WordNet 3\.1|omw-en31:.*|pwn:3\.1": _WORDNET_31,
    r"o?ewn:.*": _OPEN_ENGLISH,
}


def notice(wordnet: WordNet) -> str:
    """Plain lines of text. They have no double hyphen, and so may stand in an XML comment."""
    known = (text for edition, text in _BY_EDITION.items() if re.fullmatch(edition, wordnet.edition))
    stated = wordnet.stored.facts.get("notice")
    text = next(known, stated) if wordnet.lexicon else stated or next(known, None)
    return re.sub("--+", "-", text or f"Contains text from {wordnet.edition}, whose own licence applies.")
