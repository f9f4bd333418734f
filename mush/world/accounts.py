"""Players' names and passwords."""

import re
import unicodedata
from fnmatch import fnmatchcase

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from mush.world import old_passwords
from mush.world.base_game import BaseGame
from mush.world.objects import Obj
from mush.world.world import World

LONGEST_NAME = 24
LONGEST_PASSWORD = 256
BANNED_NAMES = "banned_names"  # A note of the world's: wildcard patterns, in lower case.
PASSWORD = "password"  # Its hash's key in a player's `data`.

_LONGEST_ALLOWED = 60  # Whatever player_name_len says.
_MOST_WORDS_IN_NAME = 8
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9'_.-]+")
_RESERVED = {"me", "here", "home", "you", "your", "all", "game", "none", "off"}


def name_problem(game: BaseGame, name: str, owner: Obj | None = None) -> str | None:
    """Why a new player cannot have this name. Accents are fine; other scripts could impersonate."""
    letters = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    longest = min(max(game.options.number("player_name_len"), 2), _LONGEST_ALLOWED)
    if game.options.on("player_name_spaces"):
        letters = re.sub(r"(?<=\S) (?=\S)", "_", letters, count=_MOST_WORDS_IN_NAME - 1)
    if len(name) > longest or not _NAME.fullmatch(letters):
        return (
            f"A name is 2 to {longest} characters. It starts with a letter, "
            "and may also hold digits and ' _ . -"
        )
    if name.casefold() in _RESERVED:
        return "That name means something else here. Choose another."
    banned = game.world.note(BANNED_NAMES, ())
    own = owner is not None and owner.name.casefold() == name.casefold()
    if not own and any(fnmatchcase(name.casefold(), bad) for bad in banned):
        return "That name is not allowed here. Choose another."
    if game.world.player_named(name) not in (None, owner):
        return "There is already a player with that name."
    return None


def credentials(world: World, text: str) -> tuple[str, str]:
    """The name and password in a login line. An imported name may hold spaces, quoted or not."""
    text = text.strip()
    if text.startswith('"'):
        name, _, password = text[1:].partition('"')
        return unicodedata.normalize("NFC", name), password.strip()
    words = text.split(" ", _MOST_WORDS_IN_NAME)
    for count in range(min(len(words), _MOST_WORDS_IN_NAME), 0, -1):
        name = unicodedata.normalize("NFC", " ".join(words[:count]))
        if world.player_named(name):
            break
    return name, " ".join(words[count:]).strip()


def password_problem(password: str, shortest: int) -> str | None:
    if shortest <= len(password) <= LONGEST_PASSWORD:
        return None
    return f"A password is {shortest} to {LONGEST_PASSWORD} characters."


class Passwords:
    """These calls are slow on purpose: make them off the reactor."""

    def __init__(self, cheap: bool = False) -> None:
        self._cheap = cheap
        self._hasher = (
            PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
            if cheap
            else PasswordHasher(parallelism=1)  # One lane leaves a core for the clock.
        )
        self._quick = self._hasher if cheap else PasswordHasher(2, 19 * 1024, 1)

    def quick_hash(self, password: str) -> str:
        """A lighter hash, for code that cannot wait. The first login replaces it."""
        return self._quick.hash(password)

    def hash(self, password: str) -> str:
        return self._hasher.hash(password)

    def matches(self, stored: str, password: str) -> bool:
        if not stored.startswith("$argon2"):
            return old_passwords.matches(stored, password)
        try:
            return self._hasher.verify(stored, password)
        except (VerificationError, InvalidHashError):
            return False

    def check(self, stored: str, password: str) -> str | None:
        """The hash to keep if the password is right, made anew if the stored one is weak."""
        if not self.matches(stored, password):
            return None
        if not stored.startswith("$argon2"):
            return self.hash(password)
        weak = not self._cheap and self._hasher.check_needs_rehash(stored)
        return self.hash(password) if weak else stored
