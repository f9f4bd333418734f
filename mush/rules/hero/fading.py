"""How conditions, adjusted characteristics and spent uses go back to normal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mush.engine.fight import FightKind
from mush.rules.hero import events, health
from mush.rules.hero.adjusting import shares
from mush.rules.hero.catalog import Stat
from mush.rules.hero.conditions import TimedCondition
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def expire(fight: "HeroFight", due: Sequence[Fighter]) -> None:
    """As a segment begins, end the conditions whose time is up."""
    for fighter in due:
        if fighter.conditions:
            for name in fighter.conditions:
                held = fighter.conditions.get(name)
                if isinstance(held, TimedCondition) and held.until <= fight.now:
                    fighter.lift(held.name)
                    held.on_end(fight, fighter)
                    if held.blinds and fight.arena is not None:
                        fight.arena.dazzle(fighter)


def _own(fighter: Fighter) -> dict[str, int]:
    """The points from the game's own Aid and Drain. Those of purchases are a condition's."""
    adjustments = fighter.derived.adjustments
    return {k: n for k, n in adjustments.items() if k in Stat.__members__}


def _with_own(fighter: Fighter, points: dict[str, int]) -> DerivedStats:
    bought = {k: n for k, n in shares.adjustments_of(fighter).items() if k not in Stat.__members__}
    return fighter.changed(adjustments=points | bought)


def fade(fight: "HeroFight", fighter: Fighter) -> None:
    """As a Turn ends."""
    if fighter.derived.adjustments and (adjustments := _own(fighter)):
        step = fight.book.tables.fade_per_turn
        left = {k: n - step if n > 0 else n + step for k, n in adjustments.items() if abs(n) > step}
        if not left:
            fight.emit(events.Renewed(fighter.id, "faded"))
        health.refit(fight, fighter, _with_own(fighter, left))
    for name in fighter.conditions:
        if (held := fighter.conditions.get(name)) is None:  # One that faded has ended another.
            continue
        held.fade(fight, fighter)
        if held.blinds and not fighter.blind and fight.arena is not None:
            fight.arena.dazzle(fighter)
    relaxed = fight.now - fighter.acted_at >= fight.book.options.relax_segments
    if (fighter.used or fighter.healed) and relaxed and fight.fight_kind is FightKind.OUT_OF_COMBAT:
        if fighter.used != fighter.used_for_good:
            fight.emit(events.Renewed(fighter.id, "recharged"))
        fighter.used, fighter.healed = fighter.used_for_good, 0


def undo_since(fight: "HeroFight", fighter: Fighter, then: Fighter) -> None:
    """Keep only what the fighter already had then, and has not lost since."""
    health.untangle(fight, fighter)
    before, now = then.used or {}, fighter.used or {}
    fighter.used = {key: min(n, before[key]) for key, n in now.items() if key in before} or None
    fighter.conditions = {
        name: held.undone_to(then.conditions[name])
        for name, held in fighter.conditions.items()
        if name in then.conditions
    }
    if fighter.derived.adjustments:
        adjustments = _own(fighter)
        had = then.derived.adjustments
        kept = {k: min(n, had[k], key=abs) for k, n in adjustments.items() if n * had.get(k, 0) > 0}
        fighter.refit(_with_own(fighter, kept), fight.now)
