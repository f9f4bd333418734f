"""Which text must not be stored, since it may hold a password."""

import re

_MAY_HOLD_PASSWORD = re.compile(
    r"@(?:pas(?!te)|ne(?:wp|w?\s)|pc)|checkpass|pcreate"
    r"|char\.(?:login|resume)|^[\s\]]*(?:connect|create)\s",
    re.IGNORECASE,
)


def may_hold_password(line: str) -> bool:
    """For a line from someone who is logged in. At the login screen, any line may."""
    return _MAY_HOLD_PASSWORD.search(line) is not None
