"""Being hurt, and getting better."""

from typing import TYPE_CHECKING

from mush.engine.count import SEGMENTS_PER_TURN, end_of_turn, segment_of
from mush.engine.events import Died
from mush.rules.hero import events
from mush.rules.hero.conditions import Held, Holding
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.tables import Tables
from mush.rules.hero.traits import frame_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def hurt(
    fight: "HeroFight", fighter: Fighter, stun: int, body: int, worst: int | None = None
) -> None:
    """`worst` is the STUN of the hardest hit, if this is the total of several."""
    if not (stun or body):
        return
    fight.stirred_at = fight.now
    was_bleeding = fighter.bleeding
    fighter.stun -= stun
    fighter.body -= body
    if body:
        fighter.stabilised = False
    settle(fight, fighter)
    for held in fighter.conditions.values():
        held.on_hurt(fight, fighter)
    for key, part in fighter.derived.on_hurt:
        part.on_hurt(fight, fighter, key)
    if fighter.bleeding and not was_bleeding:
        fight.emit(events.Bleeding(fighter.id, "begun", fighter.body))
    if fighter.out and not fighter.dead:
        fighter.end = 0
        fight.newly_down.append(fighter)
    elif fighter.up and not fighter.stunned and _stuns(fighter, worst or stun, body):
        daze(fight, fighter)


def _stuns(fighter: Fighter, stun: int, body: int) -> bool:
    if (frame := frame_of(fighter.derived.hooks)).cannot_be_stunned:
        return frame.jarred_by_body and body > 0
    return stun > max(fighter.derived.con, 0)


def daze(fight: "HeroFight", fighter: Fighter) -> None:
    fighter.stunned, fighter.maneuver, fighter.winding = True, None, None
    fighter.spend_phases_to(fight.now)
    fight.emit(events.Stunned(fighter.id, segment_of(fighter.phase_at)))
    let_go(fight, fighter)
    _drop_powers(fight, fighter)
    fight.schedule(fighter)


def _drop_powers(fight: "HeroFight", fighter: Fighter) -> None:
    if fighter.derived.fragile:
        from mush.rules.hero import switching  # It is built on this module.

        switching.drop(fight, fighter)


def refit(fight: "HeroFight", fighter: Fighter, derived: DerivedStats) -> None:
    """Give a fighter new numbers. That may knock a wounded one out, but it never kills."""
    fighter.refit(derived, fight.now)
    if not fighter.dead:
        fighter.body = max(fighter.body, 1 - derived.max_body)
    settle(fight, fighter)
    fight.schedule(fighter)


def let_go(fight: "HeroFight", holder: Fighter) -> None:
    """End this fighter's grab, if they have one."""
    if (held := fight.fighters.get(holder.holding or "")) is not None:
        held.lift(Held.name)
        fight.emit(events.Freed(held.id, "released"))
    holder.lift(Holding.name)


def untangle(fight: "HeroFight", fighter: Fighter) -> None:
    """End any grab that this fighter is in, on either side of it."""
    if not fighter.conditions:
        return
    let_go(fight, fighter)
    if (holder := fight.fighters.get(fighter.held_by or "")) is not None:
        holder.lift(Holding.name)
    fighter.lift(Held.name)


def settle(fight: "HeroFight", fighter: Fighter) -> None:
    """Bring being out or dead into line with STUN and BODY."""
    fighter.stun = max(fighter.stun, fight.book.tables.lowest_stun)
    if fighter.dead:
        return
    if fighter.body <= -fighter.derived.max_body:
        fight.emit(Died(fighter.id))
        _fall(fight, fighter)
        fighter.dead, fighter.target = True, None
    elif fighter.stun < 0 and not fighter.out:
        fight.emit(events.KnockedOut(fighter.id))
        _fall(fight, fighter)
        fighter.out, fighter.turns_down = True, 0
        fight.newly_down.append(fighter)
        _drop_powers(fight, fighter)
    elif fighter.out and fighter.stun > 0:
        fighter.out = False
        fighter.spend_phases_to(fight.now)
        if fighter.up:
            fight.count_in(fighter)
        fight.emit(events.Woke(fighter.id))


def _fall(fight: "HeroFight", fighter: Fighter) -> None:
    if fighter.up:
        fight.count_out(fighter)
    fighter.end, fighter.stunned = 0, False
    fighter.drop_orders()
    untangle(fight, fighter)


def end_turn(fight: "HeroFight", fighter: Fighter) -> None:
    """What happens to a living fighter after segment 12."""
    fighter.recovery_at = fight.now + SEGMENTS_PER_TURN
    _bleed_or_mend(fight, fighter)
    if fighter.dead:
        return
    for key, part in fighter.derived.each_turn:
        part.each_turn(fight, fighter, key)
    if fighter.out:
        fighter.turns_down += 1
        fight.newly_down.append(fighter)
        if fight.raging and fighter.turns_down < _interval(fight.book.tables, fighter.stun):
            return
        fighter.turns_down = 0
    recover(fight, fighter)


def recover(fight: "HeroFight", fighter: Fighter) -> None:
    stun, end = regain(fighter)
    if stun or end:
        outcome = "both" if stun and end else "stun" if stun else "end"
        fight.emit(events.Recovered(fighter.id, stun, end, outcome))
        settle(fight, fighter)
        fight.schedule(fighter)


def regain(fighter: Fighter) -> tuple[int, int]:
    """Take back REC in STUN and END, up to each maximum, and say how much."""
    derived = fighter.derived
    stun = min(derived.recovery, derived.max_stun - fighter.stun)
    end = min(derived.recovery, derived.max_end - fighter.end)
    fighter.stun += stun
    fighter.end += end
    fighter.winded = fighter.winded and not end
    return stun, end


def _bleed_or_mend(fight: "HeroFight", fighter: Fighter) -> None:
    tables = fight.book.tables
    tended, fighter.tended = fighter.tended, False
    if fighter.bleeding:
        fighter.body -= tables.bleeding_per_turn
        fight.emit(events.Bleeding(fighter.id, "again", fighter.body))
        settle(fight, fighter)
    elif fighter.body < fighter.derived.max_body:
        progress = round(fighter.mending + fighter.derived.regeneration + tended, 9)
        points, fighter.mending = divmod(progress, tables.mending_per_body)
        mend(fight, fighter, int(points))


def mend(fight: "HeroFight", fighter: Fighter, points: int) -> None:
    points = min(points, fighter.derived.max_body - fighter.body)
    if points > 0 and not fighter.dead:
        fighter.body += points
        fight.emit(events.Mended(fighter.id, points))


def _interval(tables: Tables, stun: int) -> int:
    return next(row.turns for row in tables.waking if stun >= row.stun)


def segments_to_waking(fight: "HeroFight", fighter: Fighter) -> int | None:
    """How long until they wake, if they are left alone and the fight stays as it is."""
    if not fighter.derived.recovery:
        return None
    stun, waited = fighter.stun, fighter.turns_down
    moment = end_of_turn(max(fight.now, fighter.recovery_at)) - SEGMENTS_PER_TURN
    while stun <= 0:
        turns = _interval(fight.book.tables, stun) - waited if fight.raging else 1
        moment += max(turns, 1) * SEGMENTS_PER_TURN
        stun, waited = stun + fighter.derived.recovery, 0
    return moment + 1 - fight.now


def tell_of_waking(fight: "HeroFight", fighter: Fighter) -> None:
    if fighter.out and not fighter.dead:
        segments = segments_to_waking(fight, fighter)
        outcome = "lost" if segments is None else "waking"
        fight.emit(events.Unconscious(fighter.id, outcome, segments or 0))
