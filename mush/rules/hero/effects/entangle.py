"""Entangle, and the bonds that it leaves."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

import attrs

from mush.rules.hero.effects import Condition, Hindrance, condition, effect
from mush.rules.hero.events import Freed
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@condition("entangled")
@attrs.frozen
class Entangled(Condition):
    restrains = pins = True

    body: int = 1
    defence: int = 0

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        """It frays, so that nobody is pinned for good."""
        self._wear(fighter, 1)
        if self.name not in fighter.conditions:
            fight.emit(Freed(fighter.id, "untangled"))

    def struggle(self, fighter: Fighter, effort: int) -> None:
        self._wear(fighter, max(effort - self.defence, 0))

    def _wear(self, fighter: Fighter, body: int) -> None:
        if body < self.body:
            fighter.put(attrs.evolve(self, body=self.body - body))
        else:
            fighter.lift(self.name)

    def undone_to(self, then: Self) -> Self:
        return attrs.evolve(then, body=min(self.body, then.body))

    def detail(self, name_of: Callable[[str], str], time_to: Callable[[int], str]) -> str:
        return f"({self.body} BODY, {self.defence} DEF)"


@effect("entangle")
class Entangle(Hindrance):
    """Pins its victim until ESCAPE breaks the BODY rolled. It has 1 DEF for each die."""

    designer_ids = ("ENTANGLE",)

    def on_hit(self, hit: Hit) -> None:
        if body := hit.rolled[1]:
            old = hit.victim.condition(Entangled) or Entangled()
            hit.inflict(Entangled(max(old.body, body), max(old.defence, hit.move.dice.count)))
        hit.report(body > 0)

    def describe(self, tables: Tables) -> str:
        return f"{self.dice(tables)}, ranged: pins until broken by ESCAPE"
