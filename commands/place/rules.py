"""What holds what, and who may be moved."""

from typing import TYPE_CHECKING

from commands.core.call import Refusal
from commands.core.finding import fogged
from commands.core.verbs import did
from mush.world import locks, permissions
from mush.world.money import PENNIES as PENNIES
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

MOBILE = (Kind.PLAYER, Kind.THING)
# What an exit or a drop-to may lead to, besides an object.
VARIABLE_LINK, HOME_LINK = -2, -3

_DEEPEST = 50
_HELPLESS = {
    "out": "You are unconscious. +status says when you will wake.",
    "dead": "You are dead. +status says what happens next.",
}
_TIED_UP = "You are tied up. ESCAPE tries the bonds, and +status says how long they can last."
_FAILURE_NAMES = {
    "Basic": "FAILURE",
    "Enter": "EFAIL",
    "Leave": "LFAIL",
    "Use": "UFAIL",
    "Telout": "TOFAIL",
}


def surroundings(game: "Mush", obj: Obj) -> list[Obj]:
    """The object, what it is in, and so on outward to its room."""
    chain = [obj]
    while len(chain) <= _DEEPEST and chain[-1].kind is not Kind.ROOM:
        if (outer := game.world.get(chain[-1].location)) is None:
            break
        chain.append(outer)
    return chain


def fits(game: "Mush", obj: Obj, place: Obj) -> bool:
    """Whether it can be there: both exist, and it would be neither inside itself nor too deep."""
    if obj.kind not in MOBILE or place.kind is Kind.EXIT:
        return False
    chain, existing = surroundings(game, place), game.world.objects
    sound = obj not in chain and len(chain) <= _DEEPEST
    return sound and obj.id in existing and place.id in existing


def home_of(game: "Mush", obj: Obj) -> Obj:
    home = game.world.get(obj.home)
    return home if home and fits(game, obj, home) else game.default_home


def helplessness(game: "Mush", obj: Obj) -> str | None:
    if not game.fighters.can_fight(obj):
        return None
    status = game.fighters.status(obj)
    return _HELPLESS.get(status.state) or (_TIED_UP if "restrained" in status.conditions else None)


def require_awake(game: "Mush", actor: Obj) -> None:
    if reason := helplessness(game, actor):
        raise Refusal(reason)


def is_held_fast(game: "Mush", obj: Obj) -> bool:
    return game.fighters.fight_of(obj) is not None or helplessness(game, obj) is not None


def require_movable(game: "Mush", actor: Obj, obj: Obj) -> None:
    """Only a wizard moves someone who is fighting or fallen."""
    if not actor.is_wizard and is_held_fast(game, obj):
        state = "in a fight" if game.fighters.fight_of(obj) else "down"
        raise Refusal(f"{obj.name} is {state}, and cannot be moved.")


def may_carry(game: "Mush", actor: Obj, obj: Obj) -> bool:
    """A fighter is locked to those who control it, though a player may choose another lock."""
    if not game.fighters.can_fight(obj):
        return locks.passes(game, actor, obj)
    own = permissions.controls(game, actor, obj)
    return (own or obj.kind is Kind.PLAYER) and locks.passes(game, actor, obj, default=own)


def fail(game: "Mush", actor: Obj, obj: Obj, lock: str, message: str | None) -> None:
    """Run the verb for failing this lock."""
    prefix = f"{lock.upper()}_LOCK`"
    names = (f"{prefix}FAILURE", f"{prefix}OFAILURE", f"{prefix}AFAILURE")
    did(game, actor, obj, _FAILURE_NAMES.get(lock, names), message)


def admitted(game: "Mush", actor: Obj, obj: Obj, lock: str, message: str | None) -> bool:
    """Try a lock, and run its failure verb if it holds."""
    passed = locks.passes(game, actor, obj, lock)
    if not passed:
        fail(game, actor, obj, lock, message)
    return passed


def is_hidden(game: "Mush", obj: Obj) -> bool:
    """DARK hides a wizard, or what cannot listen. It never hides anyone who is fighting."""
    if "DARK" not in obj.flags or game.fighters.fight_of(obj):
        return False
    alive = game.fighters.can_fight(obj) or obj.hears
    return not alive or permissions.has_power(obj, "CAN_DARK")


def can_locate(game: "Mush", who: Obj, obj: Obj) -> bool:
    if fogged(game, who, obj):
        return False
    if permissions.nearby(who, obj) or permissions.can_examine(game, who, obj):
        return True
    if "FIND_UNFINDABLE" in who.data.get("powers", ()):
        return True
    hiding = any("UNFINDABLE" in outer.flags for outer in surroundings(game, obj))
    return obj.kind is Kind.PLAYER and not hiding
