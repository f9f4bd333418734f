"""RELOAD: a fresh clip of Charges, or picking up one that is Recoverable."""

from typing import TYPE_CHECKING, TypeGuard

import attrs

from mush.engine.events import WORDINGS, Event
from mush.engine.inputs import Order
from mush.names import matches
from mush.rules.hero import durations
from mush.rules.hero.actions import RESTRAINED, Action, enrol
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight
    from mush.rules.hero.modifiers.special_charges import SpecialCharges

RELOAD = "reload"

WORDINGS.setdefault("hero", []).append(
    {
        "reloaded": {
            "clip": {"actor": "You reload {label}.", "other": "{who} reloads {label}."},
            "one": {
                "actor": "You recover a charge of {label}.",
                "other": "{who} recovers a charge of {label}.",
            },
        },
        "refused": {
            "clip_empty": {"actor": "That is empty. RELOAD puts in a fresh clip."},
            "nothing_to_reload": {
                "actor": "You have nothing like that to reload, or no clip left."
            },
            "which_reload": {"actor": "Reload what? Type RELOAD <power>."},
        },
    }
)


@attrs.define
class Reloaded(Event):
    type = "reloaded"

    label: str
    outcome: str  # clip or one


def _is_supply(part: object) -> TypeGuard["SpecialCharges"]:
    """Asked without the class, which a plain fight does not load."""
    return hasattr(part, "spare_clips")


def reloadable(fighter: Fighter, text: str = "") -> list[tuple[str, "SpecialCharges"]]:
    """One power for each supply that this name may mean. With no name, empty ones come first."""
    derived = fighter.derived
    own = {
        key: part
        for key, hooks in derived.limited.items()
        for part in hooks.parts
        if _is_supply(part) and part.tally(fighter, key) in (fighter.used or ())
        if part.recoverable or part.spare_clips(fighter, key)
        if key not in (fighter.withheld or ())
    }
    if text:
        keys = matches(text, {key: derived.names_of(key) for key in own})
    else:
        keys = [key for key, part in own.items() if part.obstacle(fighter, key)] or list(own)
    return list({own[key].tally(fighter, key): (key, own[key]) for key in keys[::-1]}.values())


def delay(fighter: Fighter, order: Order, now: int) -> tuple[str, int]:
    """The power that the order reloads, and the segments that it takes beyond a Phase."""
    if len(found := reloadable(fighter, order.argument)) != 1:
        return "", 0
    return found[0][0], durations.wait_from(fighter, now, found[0][1].reload)


def _obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if len(found := reloadable(fighter, order.argument)) != 1:
        return "which_reload" if found else "nothing_to_reload"
    return RESTRAINED if fighter.restrained else None


def _reload(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    fighter.maneuver = None
    for key, charges in reloadable(fighter, order.argument)[:1]:
        outcome = "clip" if charges.spare_clips(fighter, key) else "one"
        charges.refill(fighter, key)
        fight.emit(Reloaded(fighter.id, fighter.derived.label_of(key), outcome))


enrol(RELOAD, Action(_obstacle, _reload))
