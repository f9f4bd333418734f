"""MXP links. The client is locked out of reading tags, but for the length of each link."""

import html
from collections.abc import Callable
from typing import TypeAlias

# A link opens with one SGR code that no terminal knows: 9, a seal, then any exit's number.
LINK = r"\x1b\[9(?P<seal>[0-9]{20})(?P<exit>[0-9]{0,12})m(?P<label>[^\n]{1,200}?)(?=\x1b\[0m)"
# Given those three parts, the command that a link sends, or None if it is forged.
LinkReader: TypeAlias = Callable[[str, str, str], str | None]

_SECURE = "\x1b[1z"
LOCK = "\x1b[7z"


def link(label: str, command: str) -> str:
    """The label must already be in the client's character set: a substitute can be a `<`."""
    shown = html.escape(label, quote=False)
    return f'{_SECURE}<send href="{command}">{shown}</send>{LOCK}'
