"""What an object may be called."""

import unicodedata

from commands.core.call import Refusal
from mush.text import plain
from mush.world.objects import Kind

LONGEST_NAME = 255
_RESERVED = ("me", "here", "home")
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Zl", "Zp")


def object_name(typed: str, kind: Kind) -> str:
    """The name as it is stored, if an object could be found by it."""
    name = plain(typed).strip()
    parts = [part.strip() for part in name.split(";")] if kind is Kind.EXIT else [name]
    parts[1:] = filter(None, parts[1:])
    silly = f"That's a silly name for {'an' if kind is Kind.EXIT else 'a'} {kind}!"
    if not parts[0] or len(name) > LONGEST_NAME:
        raise Refusal(f"{silly} A name is 1 to {LONGEST_NAME} characters.")
    if any(c in "[]%\\=&|" or unicodedata.category(c) in _UNPRINTABLE for c in name):
        raise Refusal(f"{silly} It cannot hold control characters or any of [ ] % \\ = & |")
    if any(part[0] in "#*!" or part.lower() in _RESERVED for part in parts):
        raise Refusal(f"{silly} It cannot start with # * or !, or be me, here or home.")
    return ";".join(parts)
