"""The attack and the stance that someone names when they ask for odds."""

from collections.abc import Iterable

from mush.engine.verbs import in_capitals
from mush.names import NoMatch, pick
from mush.rules.hero.attack_stats import is_attack
from mush.rules.hero.rulebook import PARAMEDICS, RECOVER, SHOOT, Rulebook

NOTHING_IN_FORCE = "none"


def stances(book: Rulebook) -> list[str | None]:
    """All that a defender may have in force."""
    return [None, *book.maneuvers, RECOVER, PARAMEDICS]


def find_stance(book: Rulebook, text: str) -> str | None:
    """Shooting and using a power may be named too: they leave nothing in force."""
    others = [NOTHING_IN_FORCE, SHOOT, *(key for key in book.powers if is_attack(book, key))]
    key = pick(text, _names(book, [*filter(None, stances(book)), *others]), "maneuver")
    return key if key in stances(book) else None


def find_attack(book: Rulebook, text: str) -> tuple[str, tuple[str, ...]]:
    """The verb and options of `ATTACK[/option...]`."""
    name, *options = (word.strip() for word in text.lower().split("/"))
    verbs = [key for key in (*book.grantable, SHOOT) if is_attack(book, key)]
    if name in book.grantable and name not in verbs:
        raise NoMatch(f"{name.upper()} is not an attack.")
    if name not in verbs and is_attack(book, name):  # A standard maneuver, such as MOVEBY.
        verbs.append(name)
    return pick(name, _names(book, verbs), "attack"), tuple(options)


def _names(book: Rulebook, keys: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """A purchase goes first by its own name, unless an order of the game has it."""
    names = {}
    for key in keys:
        label = book.grantable[key].label if key in book.grantable else key
        whole, short = key.replace("_", " "), in_capitals(key).lower()
        own = (whole if short in book.grantable else short, whole) if " " in key else ()
        names[key] = (*own, key, label)
    return names
