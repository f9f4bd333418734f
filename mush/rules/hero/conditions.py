"""What outlasts an action: holds, blindness, Aid and Drain, Healing's limit and spent charges."""

from math import ceil
from typing import TYPE_CHECKING

from mush.engine.fight import FightKind
from mush.engine.inputs import Order
from mush.rules.hero import events, health
from mush.rules.hero.attack_stats import AttackStats, effect_dice, strength_dice
from mush.rules.hero.catalog import Damage, ManeuverEffect, Modified, PowerEffect, Stat, stat_range
from mush.rules.hero.damage import DamageDice, read_dice
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def works(
    fight: "HeroFight", user: Fighter, key: str | None, entry: Modified, label: str, order: Order
) -> bool:
    """Spend a charge, and make the activation roll."""
    if entry.charges is not None and key is not None:
        used = user.used or {}
        user.used = {**used, key: min(used.get(key, 0) + 1, entry.charges)}
    if entry.activation is None:
        return True
    if sum(fight.dice.roll(user.id, "activation", 3, 6, order.dice)) <= entry.activation:
        return True
    fight.emit(events.Fizzled(user.id, label, "activation"))
    return False


def _muscle(fight: "HeroFight", who: Fighter, label: str, count: int, order: Order) -> int:
    """A contest of STR is won on the BODY of its dice."""
    faces = fight.dice.roll(who.id, label, count, 6, order.dice)
    return read_dice(DamageDice(Damage.NORMAL, count), faces)[1]


def hinder(
    fight: "HeroFight",
    attacker: Fighter,
    move: AttackStats,
    victim: Fighter,
    attack: events.Attacked,
    order: Order,
) -> None:
    """Apply an attack that has hit, and does something other than damage."""
    faces = attack.rolls.get("damage")
    total, body = read_dice(move.dice, faces) if faces else (0, 0)
    event = events.Hindered(attacker.id, victim.id, str(move.hinders), body)
    took = body > 0
    if move.hinders is PowerEffect.DRAIN:
        stat = fight.book.powers[move.verb].characteristic or Stat.STR
        # Points past the bottom would do nothing but put off the recovery.
        above = max(victim.derived.stats[stat] - max(stat_range(stat)[0], 0), 0)
        total = min(total, ceil(above * fight.book.tables.costs[stat]))
        derived = victim.changed(adjustments=_adjusted(victim, stat, -total))
        event.characteristic = stat.value
        event.amount = victim.derived.stats[stat] - derived.stats[stat]
        event.outcome = event.outcome if event.amount else "resisted"
        fight.emit(event)
        health.refit(fight, victim, derived)
        return
    if move.hinders is PowerEffect.FLASH and took:
        victim.blind_until = max(victim.blind_until, fight.now + body + 1)
        fight.schedule(victim)
    elif move.hinders is PowerEffect.ENTANGLE and took:
        victim.entangle_body = max(victim.entangle_body, body)
        victim.entangle_defence = max(victim.entangle_defence, move.dice.count)
    elif move.hinders is ManeuverEffect.DISARM:
        grip = _muscle(fight, victim, "resist", strength_dice(victim.derived) * victim.up, order)
        if took := victim.wielded is not None and body > grip:
            victim.put_away()
    elif move.hinders is ManeuverEffect.GRAB and (took := victim.up):
        health.untangle(fight, victim)
        attacker.holding, attacker.hold_dice = victim.id, move.dice.count
        victim.held_by = attacker.id
    if victim.restrained:
        victim.maneuver = None
    event.outcome = event.outcome if took else "resisted"
    fight.emit(event)


def _adjusted(fighter: Fighter, stat: Stat, points: int) -> dict[str, int]:
    adjustments = dict(fighter.derived.adjustments)
    adjustments[stat.value] = adjustments.get(stat.value, 0) + points
    return {name: amount for name, amount in sorted(adjustments.items()) if amount}


def escape(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    fighter.maneuver = order.verb
    count = strength_dice(fighter.derived, fight.book.maneuvers[order.verb])
    effort = _muscle(fight, fighter, "strength", count, order)
    if (holder := fight.fighters.get(fighter.held_by or "")) is not None:
        if effort >= _muscle(fight, holder, "resist", holder.hold_dice, order):
            health.untangle(fight, fighter)
    else:
        fighter.entangle_body -= max(effort - fighter.entangle_defence, 0)
        if fighter.entangle_body <= 0:
            fighter.entangle_body = fighter.entangle_defence = 0
    fight.emit(events.Freed(fighter.id, "struggling" if fighter.restrained else "escaped"))
    if not fighter.restrained and fighter.standing and fighter.standing.verb == order.verb:
        fighter.standing = None


def support(fight: "HeroFight", user: Fighter, order: Order) -> None:
    """Healing or Aid."""
    power, patient = fight.book.powers[order.verb], fight.fighters[order.target or ""]
    user.maneuver = None
    if not works(fight, user, order.verb, power, power.label, order):
        return
    dice = effect_dice(fight.book, power, power.amount * user.derived.grants[order.verb])
    faces = fight.dice.roll(user.id, "damage", dice.count, 6, order.dice)
    total, body = read_dice(dice, faces)
    event = events.Supported(user.id, patient.id, power.label, "nothing", rolls={"damage": faces})
    derived = patient.derived
    if (stat := power.characteristic) is not None:
        room = read_dice(dice, [6] * dice.count)[0] - derived.adjustments.get(stat.value, 0)
        derived = patient.changed(adjustments=_adjusted(patient, stat, max(min(total, room), 0)))
        event.characteristic = stat.value
        event.amount = derived.stats[stat] - patient.derived.stats[stat]
    elif total > patient.healed and not _unhurt(patient):
        share, patient.healed = total - patient.healed, total
        event.stun = min(share, derived.max_stun - patient.stun)
        event.body = min(body * share // total, derived.max_body - patient.body)
        patient.stun += event.stun
        patient.body += event.body
        patient.stabilised = True
    if event.stun or event.body or event.amount:
        event.outcome = power.effect.value
    fight.emit(event)
    health.refit(fight, patient, derived)
    if _unhurt(patient) if stat is None else total >= room:
        job_done(fight, user, order)


def _unhurt(fighter: Fighter) -> bool:
    return fighter.stun >= fighter.derived.max_stun and fighter.body >= fighter.derived.max_body


def job_done(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """If this is the standing order, it has nothing left to do."""
    if order.repeat and fighter.standing == order:
        fighter.standing = None
        fight.emit(events.Cancelled(fighter.id, order.verb, "done"))


def fade(fight: "HeroFight", fighter: Fighter) -> None:
    """As a Turn ends."""
    if adjustments := fighter.derived.adjustments:
        step = fight.book.tables.fade_per_turn
        left = {k: n - step if n > 0 else n + step for k, n in adjustments.items() if abs(n) > step}
        if not left:
            fight.emit(events.Renewed(fighter.id, "faded"))
        health.refit(fight, fighter, fighter.changed(adjustments=left))
    if fighter.entangle_body:  # It frays, so that nobody is pinned for good.
        fighter.entangle_body -= 1
        if not fighter.entangle_body:
            fighter.entangle_defence = 0
            fight.emit(events.Freed(fighter.id, "untangled"))
    relaxed = fight.now - fighter.acted_at >= fight.book.options.relax_segments
    if (fighter.used or fighter.healed) and relaxed and fight.fight_kind is FightKind.OUT_OF_COMBAT:
        if fighter.used:
            fight.emit(events.Renewed(fighter.id, "recharged"))
        fighter.used, fighter.healed = None, 0


def undo_since(fight: "HeroFight", fighter: Fighter, then: Fighter) -> None:
    """Keep only what the fighter already had then, and has not lost since."""
    health.untangle(fight, fighter)
    before, now = then.used or {}, fighter.used or {}
    fighter.used = {key: min(n, before[key]) for key, n in now.items() if key in before} or None
    fighter.blind_until = min(fighter.blind_until, then.blind_until)
    fighter.entangle_body = min(fighter.entangle_body, then.entangle_body)
    fighter.entangle_defence = then.entangle_defence if fighter.entangle_body else 0
    if adjustments := fighter.derived.adjustments:
        had = then.derived.adjustments
        kept = {k: min(n, had[k], key=abs) for k, n in adjustments.items() if n * had.get(k, 0) > 0}
        fighter.refit(fighter.changed(adjustments=kept), fight.now)
