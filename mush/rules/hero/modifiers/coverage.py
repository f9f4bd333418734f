"""The limitations that let a hit past a defence."""

import re
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects.frames import describes
from mush.rules.hero.meeting import ALWAYS, NEVER
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.tables import Location
from mush.rules.hero.traits import keywords

if TYPE_CHECKING:
    from mush.rules.hero.fighter import Fighter

Words = frozenset[str] | None

_LOCATIONS = re.compile(r"\blocations?:? *((?:\d{1,2}|[-–, &]|and)+)", re.IGNORECASE)
_SPAN = re.compile(r"(\d+)(?: *[-–] *(\d+))?")
_FIRST_WORN_ROLL, _LAST_WORN_ROLL = 15, 8


class _OnDefence(Modifier):
    """It goes on defences."""

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power) and entry.is_defence


@modifier("coverage")
@attrs.frozen(slots=False, kw_only=True)
class Coverage(_OnDefence):
    """A defence works against a hit only on that roll, or only on the locations that it covers."""

    designer_ids = ("ACTIVATIONROLL", "REQUIRESASKILLROLL")
    designer_adders = ("EVERYPHASE",)
    example: ClassVar[Json] = {"roll": 11}

    roll: int = attrs.field(validator=between(3, 18))
    locations: tuple[int, ...] = ()  # The chart's rolls that it covers, if hits have locations.

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        if not written.option.isdecimal():
            return None
        listed = _LOCATIONS.search(f"{written.text('COMMENTS')} {written.option_alias}")
        spans = _SPAN.findall(listed[1]) if listed else ()
        rolls = (n for low, high in spans for n in range(int(low), min(int(high or low), 18) + 1))
        return cls(roll=int(written.option), locations=tuple(rolls))

    def cover(self, owner: "Fighter", key: str, words: Words, place: Location | None) -> int:
        if self.locations and place is not None:
            return ALWAYS if any(roll in self.locations for roll in place.rolls) else NEVER
        return self.roll

    def describe(self) -> str:
        return f"covers on {self.roll}-"


@modifier("ablative")
@attrs.frozen(slots=False, kw_only=True)
class Ablative(_OnDefence):
    """A defence needs a roll of 15- once a hit has exceeded it, then 14-, and is gone after 8-."""

    designer_ids = ("ABLATIVE",)

    body_only: bool = False

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(body_only=written.option == "BODYONLY")

    def cover(self, owner: "Fighter", key: str, words: Words, place: Location | None) -> int:
        if not (worn := (owner.used or {}).get(f"{key} worn", 0)):
            return ALWAYS
        return roll if (roll := _FIRST_WORN_ROLL + 1 - worn) >= _LAST_WORN_ROLL else NEVER

    def on_met(self, owner: "Fighter", key: str, stun_over: bool, body_over: bool) -> None:
        if body_over or (stun_over and not self.body_only):
            used, key = owner.used or {}, f"{key} worn"
            owner.used = {**used, key: min(used.get(key, 0) + 1, _FIRST_WORN_ROLL)}


@modifier("real_armor")
class RealArmor(_OnDefence):
    """A defence is no help against falls, knockback and burning ground."""

    designer_ids = ("REALARMOR",)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def cover(self, owner: "Fighter", key: str, words: Words, place: Location | None) -> int:
        return NEVER if words is None else ALWAYS


@modifier("only_against")
@attrs.frozen(slots=False, kw_only=True)
class OnlyAgainst(_OnDefence):
    """A defence works only against attacks with that special effect."""

    designer_ids = ("ONLYAGAINSTLIMITEDTYPE",)
    example: ClassVar[Json] = {"effects": "energy"}

    effects: str

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        named = written.input or written.text("COMMENTS")
        return cls(effects=named) if keywords(named) else None

    def cover(self, owner: "Fighter", key: str, words: Words, place: Location | None) -> int:
        return ALWAYS if words is not None and describes(self.effects, words) else NEVER

    def describe(self) -> str:
        return f"only against {self.effects}"
