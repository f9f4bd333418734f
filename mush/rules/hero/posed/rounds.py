"""The round: jump to the next Phase, wait for orders, resolve them by DEX."""

from typing import TYPE_CHECKING

from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Refused
from mush.engine.fight import FightKind
from mush.engine.inputs import FighterId, Input, Join, Order, Proceed, Tick, Timeout
from mush.rules.hero import bystanders, fading, host_inputs, phases
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.posed import declaring, fallbacks, marks, placed, turns
from mush.rules.hero.posed.events import Awaited, Paced, RoundOpened
from mush.rules.hero.posed.state import Round

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def switch(fight: "HeroFight", to_posed: bool) -> None:
    """Change the pace. Whoever has yet to act in this segment still does so before it ends."""
    posed = fight.posed
    if to_posed != fight.timed or fight.fight_kind is FightKind.OUT_OF_COMBAT:
        return
    if posed.round is None:
        posed.round, posed.overdue = Round(), []
    else:
        left = posed.round.turns
        left = list(fight.fighters) if left is None else left
        posed.overdue = [who for who in left if posed.passed.get(who, 0) <= fight.now]
        posed.round, posed.engaging, posed.idle_rounds = None, [], 0
        fight.stirred_at = fight.now
        bystanders.stand_all_by(fight)
        for fighter in fight.roster:
            fight.schedule(fighter)
    fight.timed = not to_posed
    fight.waits += 1
    fight.emit(Paced(None, "posed" if to_posed else "timed"))


def handle(fight: "HeroFight", given: Input) -> None:
    """An input to a fight that is posed."""
    if fight.over and type(given) in (Order, Timeout):
        return
    dormant = _dormant(fight)
    match given:
        case Tick():
            return
        case Order(who) if who not in fight.fighters:
            fight.emit(Refused(who, "not_fighting", given.verb))
        case Order(who):
            declaring.submit(fight, fight.fighters[who], given)
        case Proceed(who, obstacle):
            declaring.answered(fight, fight.fighters[who], obstacle)
        case Timeout():
            _time_out(fight)
        case _:
            host_inputs.handle(fight, given)
    joined = type(given) is Join and not fight.stands_by(given.state["id"])
    if joined or (dormant and not _dormant(fight)):
        fight.waits += 1  # Whoever is newly waited for gets a whole deadline.


def waiting_for(fight: "HeroFight") -> list[FighterId]:
    current = fight.posed.round
    assert current is not None
    if fight.over:
        return []
    asked = (
        fight.roster
        if current.turns is None
        else map(fight.fighters.__getitem__, current.turns[:1])
    )
    return [fighter.id for fighter in asked if declaring.is_awaited(fight, fighter)]


def _dormant(fight: "HeroFight") -> bool:
    """Whether this is no fight yet, and no order is held up by it."""
    current = fight.posed.round
    if fight.begun or fight.fight_kind is FightKind.STAGED or (current and current.turns):
        return False
    held_up = (fighter.queued for fighter in fight.roster if fighter.queued is not None)
    return all(order.automatic and not fallbacks.is_hostile(fight, order) for order in held_up)


def _anyone_to_ask(fight: "HeroFight") -> bool:
    return any(fighter.up and not fight.stands_by(fighter.id) for fighter in fight.roster)


def _time_out(fight: "HeroFight") -> None:
    posed, current = fight.posed, fight.posed.round
    assert current is not None
    posed.engaging = []
    if _dormant(fight):
        fight.waits += 1
        return
    if current.turns is None:
        posed.idle_rounds += 1
    if posed.idle_rounds > fight.book.options.idle_rounds and fight.fight_kind is FightKind.LIVE:
        fight.peter_out()
        return
    for who in waiting_for(fight):
        current.defaulted.append(who)
        turns.default(fight, fight.fighters[who])
    if not _anyone_to_ask(fight):
        for _ in range(SEGMENTS_PER_TURN):
            _next_segment(fight)
        fight.waits += 1


def go_on(fight: "HeroFight") -> None:
    """Run until someone's order is needed."""
    posed = fight.posed
    while (current := posed.round) is not None and not fight.check_end() and not posed.engaging:
        if current.turns is not None:
            if not _resolve(fight, current):
                return
            if any(declaring.is_awaited(fight, fighter) for fighter in fight.roster):
                posed.round = Round()  # They came, or woke, while the round was resolving.
                fight.waits += 1
            else:
                _next_segment(fight)
        elif waiting := waiting_for(fight):
            if not _dormant(fight):
                _announce(fight, current, waiting)
            return
        elif _anyone_to_ask(fight):
            due = fight.in_order([f.id for f in fight.roster if _has_a_turn(fight, f)])
            current.turns = [fighter.id for fighter in due]
            fading.expire(fight, due)
        else:
            return


def _has_a_turn(fight: "HeroFight", fighter: Fighter) -> bool:
    ready = fighter.phase_at <= fight.now and fighter.up
    relaxes = fighter.acted_at + fight.book.options.relax_segments <= fight.now
    return ready or relaxes or fighter.next_expiry is not None or fighter.id in fight.posed.marks


def _announce(fight: "HeroFight", current: Round, waiting: list[FighterId]) -> None:
    if not current.announced:
        if not current.number:
            current.number = fight.posed.rounds = fight.posed.rounds + 1
        placed.tell_watchers(fight, RoundOpened(None, current.number), waiting)
    for who in waiting:
        if who not in current.announced:
            current.announced.append(who)
            fight.emit(Awaited(who, "first"))


def _next_segment(fight: "HeroFight") -> None:
    posed = fight.posed
    if fight.next_segment():
        marks.sweep(fight)
        fight.take_agenda()
        posed.round = Round()
        posed.passed = {who: until for who, until in posed.passed.items() if until > fight.now}
        posed.barred = {who: until for who, until in posed.barred.items() if until > fight.now}
        fight.waits += bool(waiting_for(fight))


def _resolve(fight: "HeroFight", current: Round) -> bool:
    """Take the turns that are left. False if it has to stop."""
    assert current.turns is not None
    while current.turns:
        fighter = fight.fighters[who := current.turns[0]]
        marks.lapse_if_due(fight, fighter)
        if not phases.steady(fight, fighter) and fighter.holds_phase(fight.now):
            if current.asked and declaring.is_awaited(fight, fighter):
                return False
            acts = fighter.queued is not None
            if not turns.take(fight, fighter):
                _ask_again(fight, current)
                continue
            if acts and who in fight.fighters:
                current.resolved.append(who)
                marks.sweep(fight)
        if who in fight.fighters:
            del current.turns[0]
            current.asked = 0
            phases.relax(fight, fighter)
        if fight.check_end():
            return False
    return True


def _ask_again(fight: "HeroFight", current: Round) -> None:
    assert current.turns is not None
    fighter = fight.fighters[current.turns[0]]
    current.asked += 1
    if fighter.id in current.defaulted or current.asked > fight.book.options.most_asks:
        turns.default(fight, fighter, standing=fighter.id not in current.defaulted)
        current.defaulted.append(fighter.id)
    else:
        fight.waits += 1
        fight.emit(Awaited(fighter.id, "again"))


def catch_up(fight: "HeroFight") -> None:
    """On the clock again, as a segment ends: the turns that its round had left, and marks."""
    posed = fight.posed
    overdue, posed.overdue = posed.overdue, []
    marks.sweep(fight)
    phases.attend(fight, fight.in_order(overdue))
    for marker in fight.in_order(posed.marks):
        marks.lapse_if_due(fight, marker)
