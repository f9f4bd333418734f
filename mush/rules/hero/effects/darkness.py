"""Darkness."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import Json
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.derived_stats import DerivedStats, Guard
from mush.rules.hero.effects import Hindrance, condition, effect
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.physique import SENSE_ADDERS, SIGHT, sense_names, senses_named
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.senses import Sensory, Shrouded
from mush.rules.hero.span import HEX, Shape, Span
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@condition("darkening")
@attrs.frozen
class Darkening(Sensory):
    """Keeping up a Darkness over some tiles of a map."""

    groups: str = SIGHT
    tiles: str = ""


@effect("darkness")
@attrs.frozen(slots=False, kw_only=True)
class Darkness(Hindrance):
    """Cuts off some senses for a Turn, within a radius of `amount` metres."""

    designer_ids = ("DARKNESS",)
    designer_adders = SENSE_ADDERS
    messages: ClassVar[Json] = {
        "hindered": {
            "darkness": {
                "actor": "{target} is caught inside it.",
                "target": "You are caught inside it, and your senses are cut off!",
                "other": "{target} is caught inside it.",
            }
        }
    }

    senses: str = attrs.field(default=SIGHT, converter=sense_names)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        metres = purchase.levels * (HEX if purchase.edition == 5 else 1)
        return cls(label=bought.label, amount=max(metres, 1), senses=senses_named(purchase))

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return attrs.evolve(move, dice=DamageDice(move.dice.kind, 0), hinders=self.name, area=True)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, shape=Shape.RADIUS, size=self.points)

    def modify_guard(self, guard: Guard, book: Rulebook) -> Guard:
        return guard.changed("area", dict.fromkeys(guard.dcv, book.tables.area_dcv))

    def on_hit(self, hit: Hit) -> None:
        """With no map they are out of it once they have had a Phase to move."""
        if hit.fight.arena is None:
            until = hit.victim.phase_after(max(hit.fight.now, hit.victim.spent)) + 1
            hit.inflict(Shrouded(until=until, groups=self.senses))
        hit.report(True)

    def on_ground(self, fight: "HeroFight", user: Fighter, tiles: list[str]) -> None:
        assert fight.arena is not None
        arena, until = fight.arena, fight.now + SEGMENTS_PER_TURN
        user.put(Darkening(until=until, groups=self.senses, tiles=" ".join(tiles)))
        fight.schedule(user)
        for tile in tiles if SIGHT in self.senses.split() else ():
            arena.ground.add_smoke(arena.layout.area(tile)[0], 0, until - 1)
        arena.look()

    def describe(self, tables: Tables) -> str:
        return f"cuts off {self.senses} within {self.points} m, for a Turn"
