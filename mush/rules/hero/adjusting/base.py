"""What the powers that act on a named characteristic or power have in common."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId, Json
from mush.rules.hero.adjusting import shares, subjects
from mush.rules.hero.bought import PART_DIE_ADDERS, Bought
from mush.rules.hero.damage import DamageDice, read_dice
from mush.rules.hero.effects import lasting
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.powers import Power
from mush.rules.hero.purchase import Purchase

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_AT_ONCE = {"ONE": 1, "TWO": 2, "FOUR": 4, "ALL": 99}


@attrs.define
class Changed(Event):
    """A characteristic or a power has been raised or lowered."""

    type = "adjusted"

    target: FighterId
    label: str
    outcome: str  # raised, lowered, restored, gained, dispelled or nothing
    subject: str = secret(Clearance.TARGET, "")
    amount: int = secret(Clearance.TARGET, 0)

    def involves(self) -> FighterId:
        return self.target


def _line(actor: str, target: str, other: str) -> Json:
    return {"actor": actor, "target": target, "other": other}


MESSAGES: Json = {
    "adjusted": {
        "style": "magenta",
        "raised": _line(
            "Your {label} gives {target} {amount} {subject}.",
            "{who}'s {label} gives you {amount} {subject}.",
            "{who} aids {target}.",
        ),
        "restored": _line(
            "Your {label} gives {target} back {amount} {subject}.",
            "{who}'s {label} gives you back {amount} {subject}.",
            "{who} heals {target}.",
        ),
        "lowered": _line(
            "{target} loses {amount} {subject}.",
            "You lose {amount} {subject}, for a while.",
            "{target} sags.",
        ),
        "dispelled": _line(
            "You dispel {target}'s {subject}.",
            "Your {subject} is dispelled.",
            "One of {target}'s powers goes out.",
        ),
        "gained": {"actor": "Your {label} gives you {amount} {subject}.", "other": "{who} swells."},
        "nothing": {"actor": "Your {label} does nothing.", "other": "Nothing comes of it."},
    }
}


def most_of(dice: DamageDice) -> int:
    return read_dice(dice, [6] * dice.count)[0]


def at_once_of(written: Purchase | None, expanded: Purchase | None = None) -> int:
    """How many things a Variable Effect and an Expanded Effect let it act on together."""
    if expanded is not None:
        return min(max(expanded.levels, 2), 99)
    return _AT_ONCE.get(written.option, 1) if written else 0


@attrs.frozen(slots=False, kw_only=True)
class Adjustment(Power):
    """A power whose dice are character points of whatever `affects` names."""

    designer_adders: ClassVar[tuple[str, ...]] = PART_DIE_ADDERS
    designer_modifiers: ClassVar[tuple[str, ...]] = ("VARIABLEEFFECT", "EXPANDEDEFFECT")
    example: ClassVar[Json] = {"affects": "STR"}

    affects: str  # Characteristics, kinds of power, their names or their special effects.
    # How many of those each get all the points. At 0 those that it lists share them.
    at_once: int = attrs.field(default=0, validator=between(0, 99))
    every: int = attrs.field(default=1, validator=between(1, shares.DAY))  # Turns to each fading.
    kept_up: bool = False  # It lasts while its END is paid, and does not fade.

    def __attrs_post_init__(self) -> None:
        if not subjects.names_in(self.affects):
            raise ValueError(f'"{self.affects[:60]}" names no characteristic or power')

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        return cls(**cls.fields_from(bought)) if bought.purchase.input else None

    @classmethod
    def fields_from(cls, bought: Bought) -> dict[str, Any]:
        delay = bought.modifier("DELAYEDRETURNRATE")
        kept = bought.purchase.xmlid in ("SUCCOR", "SUPPRESS")
        variable, expanded = bought.modifier("VARIABLEEFFECT"), bought.modifier("EXPANDEDEFFECT")
        return {
            "label": bought.label,
            "amount": bought.dice_points(10),
            "affects": bought.purchase.input,
            "at_once": at_once_of(variable, expanded),
            "every": shares.turns_in(delay.option) if delay else 1,
            "kept_up": kept or bought.modifier("COSTSENDTOMAINTAIN") is not None,
        }

    def portions(
        self, fighter: Fighter, points: int, chosen: tuple[str, ...] = ()
    ) -> Iterator[tuple[str, int]]:
        """What it acts on in this fighter, with the points for each. `chosen` names come first."""
        names, derived = subjects.names_in(self.affects), fighter.derived
        if self.at_once:
            ordered = sorted(names, key=lambda name: name.lower() not in chosen)
            found = subjects.found_on(derived, tuple(ordered))[: self.at_once]
            return ((subject, points) for subject in found)
        found = [key for name in names for key in subjects.found_on(derived, (name,))[:1]]
        return ((subject, points // len(names)) for subject in found)

    def share(self, user: Fighter, key: str, subject: str, points: int) -> shares.Share:
        kept_by = lasting.source_of(user.id, key) if self.kept_up else ""
        return shares.Share(subject, points, self.every, self.every, kept_by)

    def sustain(self, fight: "HeroFight", user: Fighter, key: str, fighter: Fighter) -> None:
        if self.kept_up:
            end = self.end_for(fight.book.tables, self.points)
            lasting.start(fight, fighter, lasting.Run(user.id, key, self.label, end=end))

    def event(self, user: Fighter, fighter: Fighter, outcome: str, subject: str, n: int) -> Changed:
        if power := fighter.derived.book.powers.get(subject):
            subject = power.label if outcome == "dispelled" else f"points of {power.label}"
        return Changed(user.id, fighter.id, self.label, outcome if n else "nothing", subject, n)


def key_of(user: Fighter, power: Power) -> str:
    return next((key for key, own in user.derived.powers.items() if own is power), "")
