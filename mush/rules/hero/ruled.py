"""What is left to a GM: naming it when a power is used, and invoking a power that is all ruled."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import WORDINGS, Event
from mush.engine.inputs import FighterId, Order
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.wording import detail_of, title_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

WORDINGS.setdefault("hero", []).append(
    {
        "ruled_mark": {
            "style": "yellow",
            "actor": "You use {label}, subject to a ruling: {text}.",
            "other": "{who} uses {label}, subject to a ruling: {text}.",
        },
        "ruled_power": {
            "style": "yellow",
            "alone": {
                "actor": "You use {text}. A GM rules on what it does.",
                "other": "{who} uses {text}. A GM rules on what it does.",
            },
            "aimed": {
                "actor": "You use {text} on {target}. A GM rules on what it does.",
                "target": "{who} uses {text} on you. A GM rules on what it does.",
                "other": "{who} uses {text} on {target}. A GM rules on what it does.",
            },
        },
    }
)


@attrs.define
class Marked(Event):
    """A power is being used that has modifiers or adders which the game does not enforce."""

    type = "ruled_mark"

    label: str
    text: str


@attrs.define
class Announced(Event):
    """A power has been used whose whole effect is left to a GM."""

    type = "ruled_power"

    target: FighterId
    label: str
    text: str
    outcome: str  # alone or aimed

    def involves(self) -> FighterId:
        return self.target


def mark(fight: "HeroFight", fighter: Fighter, keys: Iterable[str]) -> None:
    """Name what is ruled about these purchases, which are being used."""
    derived = fighter.derived
    for key in keys:
        if text := derived.loadout.marks.get(key):
            fight.emit(Marked(fighter.id, derived.label_of(key), text))


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if order.verb not in fighter.derived.loadout.invocable:
        return "not_known"
    arena = fight.arena
    if arena and order.target != fighter.id and not arena.side_sees(fighter.team, order.target):
        return "unseen"
    return fighter.derived.withheld.get(order.verb)


def end_cost(fighter: Fighter, order: Order) -> int:
    try:
        return fighter.derived.loadout.items[order.verb].bought.price.end
    except ValueError:  # A malformed purchase has no price.
        return 0


def invoke(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    item, target = fighter.derived.loadout.items[order.verb], order.target or fighter.id
    details = ", ".join(map(detail_of, item.ruled))
    text = title_of(item.bought.purchase) + (f" [{details}]" if details else "")
    fighter.maneuver = None
    outcome = "alone" if target == fighter.id else "aimed"
    fight.emit(Announced(fighter.id, target, item.bought.label, text, outcome))
