"""MXP links. The client is locked out of reading tags, but for the length of each link."""

import html

_SECURE = "\x1b[1z"
LOCK = "\x1b[7z"


def link(label: str, command: str) -> str:
    """The label must already be in the client's character set: a stand-in can be a `<`."""
    shown = html.escape(label, quote=False)
    return f'{_SECURE}<send href="{command}">{shown}</send>{LOCK}'
