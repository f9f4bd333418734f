"""The maneuvers that are contests of STR, and what else a maneuver's elements do."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import events, health, motion, withholding
from mush.rules.hero.arithmetic import scaled
from mush.rules.hero.attack_stats import AttackStats, strength_dice
from mush.rules.hero.catalog import Damage, Element, Maneuver, ManeuverEffect
from mush.rules.hero.conditions import Held, Holding
from mush.rules.hero.damage import DamageDice, Roll, harm_done, read_dice, steps_for
from mush.rules.hero.effects.postures import Aiming, Maneuvered, Opening
from mush.rules.hero.effects.prone import knock_down
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.meeting import impact_of
from mush.rules.hero.tables import Rules
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _muscle(fight: "HeroFight", who: Fighter, label: str, count: int, order: Order) -> int:
    """The BODY of a roll of STR, on which a contest is won."""
    faces = fight.dice.roll(who.id, label, count, 6, order.dice)
    return read_dice(DamageDice(Damage.NORMAL, count), faces)[1]


def _seize(fight: "HeroFight", holder: Fighter, victim: Fighter, dice: int) -> None:
    health.untangle(fight, victim)
    health.let_go(fight, holder)
    holder.put(Holding(victim.id))
    holder.hold_dice = dice
    victim.put(Held(holder.id))


def _seize_too(fight: "HeroFight", holder: Fighter, victim: Fighter) -> None:
    """A grab that comes with another effect, and is held with plain STR."""
    if holder.up and victim.up and holder.holding != victim.id:
        _seize(fight, holder, victim, strength_dice(holder.derived))
        victim.maneuver = None
        fight.emit(events.Hindered(holder.id, victim.id, ManeuverEffect.GRAB.value))


def _grab(hit: Hit) -> None:
    if hit.victim.up:
        _seize(hit.fight, hit.attacker, hit.victim, hit.move.dice.count)
    hit.report(hit.victim.up)


def _bind(hit: Hit) -> None:
    victim = hit.victim
    grip = _muscle(hit.fight, victim, "resist", strength_dice(victim.derived), hit.order)
    if took := victim.up and hit.rolled[1] >= grip:
        _seize(hit.fight, hit.attacker, victim, hit.move.dice.count)
    hit.report(took)


def _shove(hit: Hit) -> None:
    """It spoils whatever the victim was in the middle of. A rooted block holds its ground."""
    fight, victim = hit.fight, hit.victim
    guarding = victim.derived.book.maneuvers.get(victim.maneuver or "")
    rooted = guarding and guarding.effect is ManeuverEffect.BLOCK and guarding.strength_plus
    steps = hit.move.dice.count
    if guarding and rooted:
        steps -= strength_dice(victim.derived, guarding)
    hit.report(steps > 0)
    if steps > 0:
        victim.maneuver = victim.winding = None
        victim.lift(Aiming.name)
        health.untangle(fight, victim)
        metres = motion.METRES_PER_INCH if fight.book.options.rules is Rules.FIFTH else 1
        motion.push(fight, victim, hit.attacker, steps * metres)


def _disarm(hit: Hit) -> None:
    victim = hit.victim
    grip = _muscle(
        hit.fight, victim, "resist", strength_dice(victim.derived) * victim.up, hit.order
    )
    won = hit.rolled[1] > grip
    if won and victim.wielded is None and withholding.disarm(hit.fight, victim):
        return
    if took := won and victim.wielded is not None:
        victim.put_away()
    hit.report(took)


ON_HIT: Mapping[str, Callable[[Hit], None]] = defaultdict(
    lambda: lambda hit: None,
    {
        ManeuverEffect.GRAB: _grab,
        ManeuverEffect.DISARM: _disarm,
        ManeuverEffect.BIND: _bind,
        ManeuverEffect.SHOVE: _shove,
    },
)


@attrs.frozen
class FollowThrough(Hooks):
    """What a maneuver's elements do once it has hit."""

    maneuver: Maneuver

    def on_hit(self, hit: Hit) -> None:
        fight, attacker, victim = hit.fight, hit.attacker, hit.victim
        elements = self.maneuver.elements
        if hit.move.source is not None and self.maneuver.effect is not ManeuverEffect.STRIKE:
            ON_HIT[self.maneuver.effect](hit)
        if Element.DISABLES in elements and hit.event.body:
            victim.put_away()
        if Element.TARGET_FALLS in elements:
            if Element.FOLLOWS_GRAB in elements:
                health.let_go(fight, attacker)
            knock_down(fight, victim, 0, hit.order)
        if Element.GRABS in elements:
            _seize_too(fight, attacker, victim)
        if Element.YOU_FALL in elements:
            knock_down(fight, attacker, None)
        if self.maneuver.recoil:
            _recoil(hit, self.maneuver)


def _recoil(hit: Hit, maneuver: Maneuver) -> None:
    """A share of the damage rolled. One who runs through a target that stays put takes it all."""
    fight, attacker, (total, body) = hit.fight, hit.attacker, hit.rolled
    flew = isinstance(hit.event, events.Struck) and hit.event.knockback
    moved = flew or not (fight.book.options.has_knockback and hit.victim.up)
    if moved or not maneuver.metres_per_ocv:
        total, body = scaled(total, maneuver.recoil), scaled(body, maneuver.recoil)
    dice = DamageDice(Damage.NORMAL, hit.move.dice.count)
    jolt = AttackStats(hit.move.verb, "", hit.move.reach, {}, dice, hit.move.against, 0)
    impact = impact_of(jolt, attacker)
    stun, body = harm_done(steps_for(impact, fight.book.options), impact, Roll(total, body))
    if stun or body:
        fight.emit(Maneuvered(attacker.id, "recoil", stun=stun, body=body))
        health.hurt(fight, attacker, stun, body)


def blocked(fight: "HeroFight", blocker: Fighter, attacker: Fighter, order: Order) -> None:
    """What follows a block that has worked."""
    maneuvers = blocker.derived.book.maneuvers
    known = (maneuvers[key] for key in blocker.derived.grants if key in maneuvers)
    if any(Element.FOLLOWS_BLOCK in maneuver.elements for maneuver in known):
        blocker.put(Opening(on=attacker.id))
    if (block := maneuvers.get(blocker.maneuver or "")) is not None:
        if Element.TARGET_FALLS in block.elements:
            knock_down(fight, attacker, 0, order)
        if Element.GRABS in block.elements:
            _seize_too(fight, blocker, attacker)


def escape(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """Struggle against a grab, or else against the first other condition that restrains."""
    fighter.maneuver = order.verb
    maneuver = fighter.derived.book.maneuvers[order.verb]
    count = strength_dice(fighter.derived, maneuver)
    if fighter.held_by is None:
        bond = next(held for held in fighter.conditions.values() if held.restrains)
        count = bond.escape_dice(fighter, count)
    effort = _muscle(fight, fighter, "strength", count, order)
    if (holder := fight.fighters.get(fighter.held_by or "")) is None:
        next(held for held in fighter.conditions.values() if held.restrains).struggle(
            fighter, effort
        )
    elif effort >= _muscle(fight, holder, "resist", holder.hold_dice, order):
        health.untangle(fight, fighter)
    fight.emit(events.Freed(fighter.id, "struggling" if fighter.restrained else "escaped"))
    if holder is not None and Element.GRABS in maneuver.elements and not fighter.restrained:
        _seize_too(fight, fighter, holder)
    if not fighter.restrained and fighter.standing and fighter.standing.verb == order.verb:
        fighter.standing = None
