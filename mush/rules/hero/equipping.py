"""EQUIP and UNEQUIP: putting a focus on or picking it up, and taking it off."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mush.engine.events import WORDINGS
from mush.engine.inputs import Order
from mush.engine.verbs import ArgumentKind, Verb
from mush.names import matches
from mush.rules.hero import withholding
from mush.rules.hero.actions import RESTRAINED, Action, enrol
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.foci import FALLEN, GONE, STOWED

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

EQUIP, UNEQUIP = "equip", "unequip"
VERBS = (
    Verb(EQUIP, ArgumentKind.WORD, "Put on a focus of yours, or pick it up where it fell."),
    Verb(UNEQUIP, ArgumentKind.WORD, "Take off a focus. Its powers are gone until you EQUIP it."),
)

WORDINGS.setdefault("hero", []).append(
    {
        "refused": {
            "which_focus": {"actor": "Which focus? +status lists yours."},
            "focus_gone": {"actor": "That is not here. You must get it back first."},
            "focus_worn": {"actor": "You are already using that."},
            "focus_not_worn": {"actor": "You are not using that."},
        }
    }
)


def foci_named(derived: DerivedStats, text: str) -> list[str]:
    """A focus answers to its own name, and failing that to those of its purchases."""
    foci = derived.loadout.foci
    own = {key: (key.partition(" ")[2], focus.label) for key, focus in foci.items()}
    held = {key: tuple(map(derived.label_of, focus.keys)) for key, focus in foci.items()}
    return matches(text, own) or matches(text, held)


def _meant(derived: DerivedStats, order: Order) -> list[str]:
    """With no name, it is any that the order could apply to."""
    if order.argument:
        return foci_named(derived, order.argument)
    places = (STOWED, FALLEN) if order.verb == EQUIP else (None,)
    return [key for key in derived.loadout.foci if derived.absent.get(key) in places]


def _obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if len(found := _meant(fighter.derived, order)) != 1:
        return "which_focus"
    place = fighter.derived.absent.get(found[0])
    if order.verb == UNEQUIP and place is not None:
        return "focus_not_worn"
    if order.verb == EQUIP and place in (None, GONE):
        return "focus_gone" if place else "focus_worn"
    return RESTRAINED if fighter.restrained else None


def _perform(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    (key,) = _meant(fighter.derived, order)
    fighter.maneuver = None
    withholding.move_focus(fight, fighter, key, None if order.verb == EQUIP else STOWED)


def conceivable(fighter: Fighter) -> Iterator[Order]:
    """An EQUIP for each focus that is at hand and not in use."""
    for key, place in fighter.derived.absent.items():
        if place in (STOWED, FALLEN) and key in fighter.derived.loadout.foci:
            yield Order(fighter.id, EQUIP, argument=key.partition(" ")[2])


for _verb in (EQUIP, UNEQUIP):
    enrol(_verb, Action(_obstacle, _perform))
