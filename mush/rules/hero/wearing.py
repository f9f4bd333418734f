"""WEAR and UNWEAR. Armour that is carried is on the sheet, and is `STOWED` until it is put on."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import WORDINGS, Event
from mush.engine.inputs import Order
from mush.engine.verbs import ArgumentKind, Verb
from mush.names import matches
from mush.rules.hero import withholding
from mush.rules.hero.actions import RESTRAINED, Action, enrol
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.foci import STOWED

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

WEAR, UNWEAR = "wear", "unwear"
VERBS = (
    Verb(WEAR, ArgumentKind.WORD, "Put on armour that you carry, in place of any.", gives_way=True),
    Verb(UNWEAR, ArgumentKind.NOTHING, "Take off your armour.", ("doff",), gives_way=True),
)

WORDINGS.setdefault("hero", []).append(
    {
        "armour": {
            "on": {"actor": "You put on your {label}.", "other": "{who} puts on a {label}."},
            "off": {"actor": "You take off your {label}.", "other": "{who} takes off a {label}."},
        },
        "refused": {
            "which_armour": {"actor": "Name armour that you carry, and are not yet wearing."},
            "no_armour": {"actor": "You are wearing no armour."},
        },
    }
)


@attrs.define
class Dressed(Event):
    """Armour has been put on or taken off."""

    type = "armour"

    label: str
    outcome: str  # on or off


def carried(derived: DerivedStats) -> list[str]:
    return [key for key, power in derived.powers.items() if power.is_worn]


def worn(derived: DerivedStats) -> list[str]:
    return [key for key in carried(derived) if key not in derived.absent]


def _meant(derived: DerivedStats, order: Order) -> list[str]:
    spare = {key: derived.names_of(key) for key in carried(derived) if key in derived.absent}
    return matches(order.argument, spare) if order.argument else list(spare)


def _obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if order.verb == WEAR and len(_meant(fighter.derived, order)) != 1:
        return "which_armour"
    if order.verb == UNWEAR and not worn(fighter.derived):
        return "no_armour"
    return RESTRAINED if fighter.restrained else None


def _perform(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    places: dict[str, str | None] = dict.fromkeys(worn(fighter.derived), STOWED)
    if order.verb == WEAR:
        places[_meant(fighter.derived, order)[0]] = None
    for key, place in places.items():
        fight.emit(Dressed(fighter.id, fighter.derived.label_of(key), "off" if place else "on"))
    fighter.maneuver = None
    withholding.place_foci(fight, fighter, places)


def offered(fighter: Fighter) -> Iterator[Order]:
    for key in _meant(fighter.derived, Order(fighter.id, WEAR)):
        yield Order(fighter.id, WEAR, argument=key)


for _verb in (WEAR, UNWEAR):
    enrol(_verb, Action(_obstacle, _perform))
