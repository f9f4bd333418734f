"""Transform, and being changed by it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import LEAVE, FighterId, Json, Order
from mush.rules.hero import health
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects import Condition, Hindrance, condition, effect
from mush.rules.hero.effects.lasting import source_of
from mush.rules.hero.effects.tallies import set_tally, tally
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.meeting import effect_through
from mush.rules.hero.rulebook import RECOVER
from mush.rules.hero.tables import Tables
from mush.rules.hero.traits import Exotic
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_GRADES = {"COSMETIC": 0, "MINOR": 1, "MAJOR": 2, "SEVERE": 2}


@attrs.define
class Turned(Event):
    type = "transform"

    target: FighterId
    outcome: str  # partly, wholly or back
    points: int = secret(Clearance.TARGET, 0)

    def involves(self) -> FighterId:
        return self.target


@condition("altered")
@attrs.frozen(slots=False, kw_only=True)
class Altered(Condition):
    """Changed in looks alone. The points heal back, and with the last the change goes."""

    messages: ClassVar[Json] = {
        "transform": {
            "style": "magenta",
            "partly": {
                "actor": "{target} has {points} points of the change.",
                "target": "You feel a change coming on: {points} points.",
                "other": "{target} shudders.",
            },
            "wholly": {"target": "You are transformed!", "other": "{target} is transformed!"},
            "back": {"actor": "You are yourself again.", "other": "{who} changes back."},
        },
        "refused": {"transformed": {"actor": "In this shape you can only RECOVER or leave."}},
    }

    points: int = 1
    rapid: bool = False

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        slow = fight.raging and not self.rapid
        if (left := self.points - (1 if slow else max(fighter.derived.recovery, 1))) > 0:
            fighter.put(attrs.evolve(self, points=left))
        else:
            fighter.lift(self.name)
            fight.emit(Turned(fighter.id, fighter.id, "back"))

    def undone_to(self, then: Self) -> Self:
        return attrs.evolve(then, points=min(self.points, then.points))

    def detail(self, name_of: Callable[[str], str], time_to: Callable[[int], str]) -> str:
        return f"({self.points} points)"


@condition("hampered")
class Hampered(Altered):
    """Under a Minor Transform."""

    halves_dcv = True


@condition("transformed")
class Transformed(Altered):
    """Under a Major or Severe Transform, and so unable to fight."""

    pins = True

    def forbids(self, fighter: Fighter, order: Order) -> str | None:
        return None if order.verb in (LEAVE, RECOVER) else "transformed"


@effect("transform")
@attrs.frozen(slots=False, kw_only=True)
class Transform(Hindrance):
    """Changes its victim once its rolls add up to twice their BODY. The change heals back."""

    designer_ids = ("TRANSFORM",)
    designer_modifiers: ClassVar[tuple[str, ...]] = (
        *("ALLORNOTHING", "PARTIALTRANSFORM", "RAPIDHEALING"),
    )

    grade: int = attrs.field(default=2, validator=between(0, 2))  # Cosmetic, minor or major.
    at_once: bool = False  # One roll must do it.
    partial: bool = False  # At half way it has the effect of the grade below.
    rapid: bool = False  # It heals as quickly in a fight as out of one.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        if (grade := _GRADES.get(bought.purchase.option)) is None:
            return None
        at_once, partial, rapid = (bool(bought.modifier(name)) for name in cls.designer_modifiers)
        flags = {"at_once": at_once, "partial": partial, "rapid": rapid}
        return cls(label=bought.label, amount=bought.dice_points(10), grade=grade, **flags)  # type: ignore[arg-type]

    def on_hit(self, hit: Hit) -> None:
        victim, source = hit.victim, source_of(hit.attacker.id, hit.move.source or "")
        points = tally(victim, source) + effect_through(hit, Exotic.POWER, hit.rolled[0])
        body = max(victim.body, 1)
        whole = points >= 2 * body
        if not (whole or (points and not self.at_once)):
            hit.report(False)
            return
        set_tally(victim, source, 0 if whole else points)
        grade = self.grade if whole else self.grade - 1 if self.partial and points >= body else -1
        if grade >= 0:
            shape = (Altered, Hampered, Transformed)[grade]
            hit.inflict(shape(points=min(points, 2 * body), rapid=self.rapid))
            if shape is Transformed:
                victim.drop_orders()
                health.let_go(hit.fight, victim)
        hit.fight.stirred_at = hit.fight.now
        hit.fight.emit(Turned(hit.attacker.id, victim.id, "wholly" if whole else "partly", points))

    def describe(self, tables: Tables) -> str:
        grade = ("cosmetic", "minor", "major")[self.grade]
        return f"{self.dice(tables)} toward twice BODY, ranged: a {grade} change"
