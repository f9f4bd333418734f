"""Points that build up on a fighter over several uses of a power."""

from typing import TYPE_CHECKING, Any

import attrs

from mush.engine.fight import FightKind
from mush.rules.hero.conditions import Condition, condition
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

UNTIL_RESTED = 10**6


def _rows(rows: Any) -> tuple[tuple[str, int, int], ...]:
    return tuple((name, points, turns) for name, points, turns in rows)


@condition("touched")
@attrs.frozen(slots=False, kw_only=True)
class Touched(Condition):
    """Counting the effect of a Cumulative power, or the Healing received. A rest clears it."""

    tallies: tuple[tuple[str, int, int], ...] = attrs.field(default=(), converter=_rows)

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        idle = fight.now - fighter.acted_at >= fight.book.options.relax_segments
        rested = idle and fight.fight_kind is FightKind.OUT_OF_COMBAT
        left = [(name, points, turns - 1) for name, points, turns in self.tallies if turns > 1]
        if left and not rested:
            fighter.put(Touched(tallies=left))
        else:
            fighter.lift(self.name)


def tally(fighter: Fighter, name: str) -> int:
    held = fighter.condition(Touched) or Touched()
    return next((points for key, points, _ in held.tallies if key == name), 0)


def set_tally(fighter: Fighter, name: str, points: int, turns: int = UNTIL_RESTED) -> None:
    """One that is already there keeps its time."""
    old = (fighter.condition(Touched) or Touched()).tallies
    turns = next((left for key, _, left in old if key == name), turns)
    if rows := [row for row in old if row[0] != name] + [(name, points, turns)] * (points > 0):
        fighter.put(Touched(tallies=rows))
    else:
        fighter.lift(Touched.name)
