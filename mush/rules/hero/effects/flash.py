"""Flash, and the blindness that it leaves."""

from typing import TYPE_CHECKING

from mush.rules.hero.effects import Hindrance, TimedCondition, condition, effect
from mush.rules.hero.events import Freed
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@condition("blind")
class Blind(TimedCondition):
    blinds = halves_dcv = True

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        if not fighter.dead:
            fight.emit(Freed(fighter.id, "sight"))


@effect("flash")
class Flash(Hindrance):
    """Blinds for a segment for each BODY rolled."""

    designer_ids = ("FLASH",)
    points_per_die = 5

    def on_hit(self, hit: Hit) -> None:
        if segments := hit.rolled[1]:
            already = hit.victim.condition(Blind) or Blind()
            hit.inflict(Blind(until=max(already.until, hit.fight.now + segments + 1)))
        hit.report(segments > 0)

    def describe(self, tables: Tables) -> str:
        return f"{self.dice(tables)}, ranged: blinds for a segment for each BODY rolled"
