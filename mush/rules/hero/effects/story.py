"""The powers whose results are the players' to tell. Each rolls, and says how it went."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId, Json
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage, Stat
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.effects import Support, effect
from mush.rules.hero.events import Supported
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.tables import Tables

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@attrs.define
class Told(Event):
    type = "story"

    target: FighterId
    label: str
    result: str = secret(Clearance.TARGET, "")
    rolls: dict[str, list[int]] = secret(Clearance.TARGET, attrs.Factory(dict))

    def involves(self) -> FighterId:
        return self.target


class _Story(Support):
    is_ranged = True
    results: ClassVar[tuple[str, str]] = ("it fails", "it works")  # Of a failed and a made roll.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        return cls(label=bought.label)

    def dice(self, tables: Tables) -> DamageDice:
        return DamageDice(Damage.NORMAL, 3)

    def needs(self, user: Fighter, other: Fighter) -> int:
        """The highest 3d6 that makes the roll. Unless overridden, it is its user's INT roll."""
        from mush.rules.hero import rolls  # It needs the effects.

        return rolls.characteristic_roll(user.derived, Stat.INT)

    def result(self, user: Fighter, other: Fighter, faces: list[int]) -> str:
        total, needs = sum(faces), self.needs(user, other)
        made = total == 3 or total <= min(needs, 17)
        return f"{self.results[made]} ({total} against {needs})"

    def apply(self, fight: "HeroFight", patient: Fighter, event: Supported) -> bool:
        user = fight.fighters[event.who or ""]
        result = self.result(user, patient, event.rolls["damage"])
        fight.emit(Told(user.id, patient.id, self.label, result, event.rolls))
        return True

    def describe(self, tables: Tables) -> str:
        return "rolls, and tells both parties how it went"


def _perception(fighter: Fighter) -> int:
    from mush.rules.hero import rolls  # It needs the effects.

    return rolls.perception_roll(fighter.derived, "sight")


@effect("images")
@attrs.frozen(slots=False, kw_only=True)
class Images(_Story):
    """Shows someone what is not there. Their PER roll sees through it."""

    designer_ids = ("IMAGES", "SHAPESHIFT")
    designer_adders = ("DECREASEDPERROLL",)
    results = ("it is believed", "it is seen through")
    messages: ClassVar[Json] = {
        "story": {
            "style": "green",
            "actor": "You use {label}: {result}.",
            "target": "{who} uses {label} on you: {result}.",
            "other": "{who} uses {label}.",
        }
    }

    penalty: int = attrs.field(default=0, validator=between(-100, 100))  # To the PER roll.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        adder = bought.purchase.adder("DECREASEDPERROLL")
        return cls(label=bought.label, penalty=adder.levels if adder else 0)

    def needs(self, user: Fighter, other: Fighter) -> int:
        return _perception(other) - self.penalty


@effect("clairsentience")
class Clairsentience(_Story):
    """Perceives from somewhere else, on a PER roll."""

    designer_ids = ("CLAIRSENTIENCE",)
    results = ("the view is clouded", "the view is clear")

    def needs(self, user: Fighter, other: Fighter) -> int:
        return _perception(user)


@effect("mind_link")
class MindLink(_Story):
    """Opens a link to a willing mind, on a roll against a mental DCV of 0."""

    designer_ids = ("MINDLINK",)
    results = ("no link is made", "the minds are linked")

    def needs(self, user: Fighter, other: Fighter) -> int:
        return user.derived.book.tables.base_roll + user.derived.omcv


@effect("travel")
class Travel(_Story):
    """Finds the way to another dimension or star, on an INT roll. It moves nobody in the game."""

    designer_ids = ("EXTRADIMENSIONALMOVEMENT", "FTL")
    results = ("the way is found, but off the mark", "the way is found")


@effect("ambience")
class Ambience(_Story):
    """Changes the surroundings in a way that has no effect on a fight, as finely as an INT roll."""

    designer_ids = ("CHANGEENVIRONMENT",)
    list_price = 1
    results = ("the change is rough", "the change is just as meant")


@effect("luck")
class Luck(_Story):
    """Rolls a die for each level. Each 6 is a level of luck."""

    designer_ids = ("LUCK",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=bought.purchase.levels)

    def dice(self, tables: Tables) -> DamageDice:
        return DamageDice(Damage.NORMAL, self.points)

    def result(self, user: Fighter, other: Fighter, faces: list[int]) -> str:
        return f"luck of level {faces.count(6)}" if 6 in faces else "no luck"
