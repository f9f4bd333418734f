"""Keeps any Python string in a text column.

UTF-8 cannot hold a lone surrogate and PostgreSQL cannot hold NUL, so each is stored as the
noncharacter U+FFFF and four hex digits. All other text is stored as it is.
"""

import hashlib
import re

_MARK = "\uffff"
_SEPARATOR = "\x1f"
_UNSTORABLE = re.compile("[\x00\ud800-\udfff\uffff]")
_ESCAPED = re.compile(_MARK + "([0-9a-f]{4})")


def escape(text: str) -> str:
    if text.isascii() and "\x00" not in text:
        return text
    return _UNSTORABLE.sub(lambda found: f"{_MARK}{ord(found[0]):04x}", text)


def unescape(stored: str) -> str:
    if _MARK not in stored:
        return stored
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), stored)


def fold(*texts: str) -> str:
    """Text to search in, or for. No match can run from one of the texts into the next.

    Case is folded here because databases disagree about it outside ASCII.
    """
    kept = (_UNSTORABLE.sub("\ufffd", text).replace(_SEPARATOR, "\ufffd") for text in texts)
    return _SEPARATOR.join(kept).casefold()


def digest(text: str) -> str:
    """A short caseless key for a text, since PostgreSQL refuses to index a long one."""
    return hashlib.blake2b(escape(text.casefold()).encode(), digest_size=12).hexdigest()
