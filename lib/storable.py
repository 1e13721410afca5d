"""PostgreSQL stores no NUL, and UTF-8 has no half of a surrogate pair, which a cut emoji leaves behind."""

import re

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def storable(text: str) -> str:
    """The text with a replacement mark for each such character."""
    return _UNSTORABLE.sub("\ufffd", text)
