"""Folders, and picking letters out of a mailbox."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from commands.core.call import Refusal
from commands.core.finding import by_ref, find_player
from commands.core.mush import Mush
from commands.mail.office import Letter, PostOffice
from mush.text import plain
from mush.world.objects import Obj

FOLDERS = 16
CURRENT_FOLDER, FOLDER_NAMES = "mail_folder", "mail_folder_names"  # In a player's `data`.

_DAY = 86400
_RANGE = re.compile(r"([0-9]{1,9})?(-)?([0-9]{1,9})?")
_AGE = re.compile(r"([~<>])([0-9]{1,9})")
_KINDS: dict[str, Callable[[Letter], bool]] = {
    "all": lambda _: True,
    "folder": lambda _: True,
    "read": lambda letter: letter.read,
    "unread": lambda letter: not letter.read,
    "new": lambda letter: not letter.read,
    "cleared": lambda letter: letter.cleared,
    "tagged": lambda letter: letter.tagged,
    "urgent": lambda letter: letter.urgent,
}


class Numbered(NamedTuple):
    number: int  # Within its folder, from 1.
    letter: Letter

    @property
    def label(self) -> str:
        return f"{self.letter.folder}:{self.number}"


def current_folder(player: Obj) -> int:
    return int(player.data.get(CURRENT_FOLDER, 0))


def folder_name(player: Obj, folder: int) -> str:
    return str(player.data.get(FOLDER_NAMES, {}).get(str(folder), "unnamed" if folder else "INBOX"))


def folder_named(player: Obj, text: str) -> int:
    for folder in range(FOLDERS):
        if plain(text).strip().upper() in (str(folder), folder_name(player, folder)):
            return folder
    raise Refusal(
        f"MAIL: A folder is a number from 0 to {FOLDERS - 1}, or a name that you gave one."
    )


def choose(game: Mush, player: Obj, text: str) -> list[Numbered]:
    """The letters that a list such as 3, 2-5, 1:4, *Ann, >7 or unread names."""
    text, folder = plain(text).strip().lower(), current_folder(player)
    if ":" in text and text[0] not in "*#":
        name, _, text = text.partition(":")
        folder = folder_named(player, name)
    counts: Counter[int] = Counter()
    numbered = []
    for letter in game.part(PostOffice).mailbox(player.id, None if text == "all" else folder):
        counts[letter.folder] += 1
        numbered.append(Numbered(counts[letter.folder], letter))
    return narrowed(game, player, numbered, text)


def narrowed(game: Mush, player: Obj, letters: list[Numbered], text: str) -> list[Numbered]:
    if span := _RANGE.fullmatch(text):
        low, dash, high = span.groups()
        first = int(low or 1)
        last = first if low and not dash else int(high or len(letters))
        return [each for each in letters if first <= each.number <= last]
    if age := _AGE.fullmatch(text):
        now, wanted = game.services.now(), "<~>".index(age[1]) - 1
        gaps = [(now - each.letter.time) // _DAY - int(age[2]) for each in letters]
        return [e for e, gap in zip(letters, gaps, strict=True) if (gap > 0) - (gap < 0) == wanted]
    if text[0] in "*#":
        sender = by_ref(game, player, text) or find_player(game, player, text)
        return [each for each in letters if each.letter.sender == sender.id]
    if text not in _KINDS:
        raise Refusal("MAIL: Invalid message specification. See: help @mail")
    return [each for each in letters if _KINDS[text](each.letter)]


def some(game: Mush, player: Obj, text: str) -> list[Numbered]:
    if not (found := choose(game, player, text)):
        raise Refusal("MAIL: You don't have any matching messages!")
    return found


def tally(letters: list[Letter]) -> tuple[int, int, int]:
    """How many are read, unread and cleared."""
    cleared = sum(letter.cleared for letter in letters)
    unread = sum(not (letter.read or letter.cleared) for letter in letters)
    return len(letters) - unread - cleared, unread, cleared
