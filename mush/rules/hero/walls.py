"""Barriers in a fight: which stand in an attack's way, what it does to them, and when they fall."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.dice import Dice
from mush.engine.inputs import Order
from mush.rules.hero import endurance, events, health, slots
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack import roll_attack
from mush.rules.hero.attack_stats import AttackStats, plain_attacks
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import Defence, Harm, Impact, Roll, read_dice
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.effects.barrier import Barrier, Upholding, Wall, Walled, Walling, walls_of
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.meeting import normal_harm
from mush.rules.hero.physique import SIGHT
from mush.rules.hero.span import span_of
from mush.rules.hero.traits import traits_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

Standing = tuple[Fighter, Wall]  # A wall, and the fighter whose condition it is.
_UNBREAKABLE = 10**6
_ADJUSTMENTS = ("DRAIN", "SUPPRESS", "TRANSFER", "DISPEL", "TRANSFORM")


@attrs.frozen
class Behind(Hooks):
    """What the walls in its way do to an attack's damage."""

    takes: int  # Off its STUN and its BODY.
    needs: int  # The BODY that breaks them all.

    def modify_defence(self, defence: Defence) -> Defence:
        more = self.takes
        return attrs.evolve(defence, total=defence.total + more, resistant=defence.resistant + more)

    def after_defence(self, impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
        rolled = roll.total if impact.dice.kind is Damage.KILLING else roll.body
        return (stun, body) if rolled >= self.needs else (0, 0)


def _does_body(move: AttackStats) -> bool:
    plain = Impact(move.dice, move.against, Defence(), traits=traits_of(move.hooks))
    return not move.hinders and plain.does_body


def _defence(wall: Wall, move: AttackStats) -> int:
    if move.dice.kind is Damage.KILLING and wall.has("nonresistant"):
        return 0
    points = wall.energy if move.against is Against.ENERGY else wall.physical
    return nearest(points, 2) if traits_of(move.hooks).piercing > wall.hardened else points


def _needs(wall: Wall, attacker: Fighter, move: AttackStats) -> int:
    """The BODY that the attack must roll to get past the wall: 0 if it is not in the way."""
    power = attacker.derived.powers.get(move.source or "")
    if span_of(move).indirect and not wall.has("stops_indirect"):
        return 0
    if isinstance(power, Barrier) or (wall.has("one_way") and wall.side == attacker.team):
        return 0
    if wall.has("one_attack") and wall.by == attacker.id:
        powers = attacker.derived.powers.values()
        attacks = (p for p in powers if p.is_attack and not isinstance(p, Barrier))
        if power is not None and power is next(attacks, None):
            return 0
    if move.reach is Reach.MENTAL:
        return _UNBREAKABLE if SIGHT in wall.opaque.split() else wall.mental and wall.mental + 1
    if move.hinders and move.reach is Reach.RANGED and power is not None:
        if senses := getattr(power, "senses", ""):
            return _UNBREAKABLE * bool(set(senses.split()) & set(wall.opaque.split()))
        if (power.bought.purchase.xmlid if power.bought else power.name.upper()) in _ADJUSTMENTS:
            return wall.power and wall.power + 1
    if move.against in wall.transparent.split():
        return 0
    return _defence(wall, move) + max(wall.body, 1) if _does_body(move) else _UNBREAKABLE


def _around(attacker: Fighter, victim: Fighter) -> list[Standing]:
    both = () if attacker is victim else (attacker, victim)
    return [(f, wall) for f in both for wall in walls_of(f) if not isinstance(wall, Walling)]


def in_sight(fight: "HeroFight", one: Fighter, other: Fighter) -> bool:
    """Whether the one can see that a wall stands between them."""
    arena = fight.arena
    return bool(_around(one, other) or (arena and arena.wall_seen_between(one, other)))


def in_the_way(
    fight: "HeroFight", attacker: Fighter, move: AttackStats, victim: Fighter
) -> list[Standing]:
    """The walls that the attack meets, from the attacker outward."""
    settle(fight)
    found = _around(attacker, victim)
    if fight.arena is not None:
        near = sum(holder is attacker for holder, _ in found)
        found[near:near] = fight.arena.walls_between(attacker, victim)
    return [(holder, wall) for holder, wall in found if _needs(wall, attacker, move)]


def _behind(move: AttackStats, attacker: Fighter, walls: list[Wall]) -> AttackStats:
    needs = [_needs(wall, attacker, move) for wall in walls]
    if _does_body(move) and move.reach is not Reach.MENTAL:
        takes = sum(_defence(wall, move) + wall.body for wall in walls)
        part = Behind(takes, takes + (not walls[-1].body))
    else:
        part = Behind(0, max(needs))
    return attrs.evolve(move, hooks=Gathered(*move.hooks.parts, part))


def as_met(move: AttackStats, attacker: Fighter | None, defender: Fighter) -> AttackStats:
    """The attack behind the walls around either fighter, for the odds."""
    attacker = attacker or Fighter.fresh("", defender.derived)
    walls = [wall for _, wall in _around(attacker, defender) if _needs(wall, attacker, move)]
    return _behind(move, attacker, walls) if walls else move


def roll_through(
    fight: "HeroFight",
    dice: Dice,
    attacker: Fighter,
    move: AttackStats,
    victim: Fighter,
    order: Order,
    aside: str,
    standing: list[Standing],
) -> events.Attacked | None:
    """Roll an attack that meets these walls. None if they stop it, and all has been told."""
    met = _behind(move, attacker, [wall for _, wall in standing])
    rolled = roll_attack(fight.book, dice, attacker, met, victim, order.dice, aside)
    if "damage" not in rolled.rolls:  # It strikes the wall even if it would have missed.
        count = move.dice.count
        rolled.rolls["damage"] = dice.roll(attacker.id, "damage", count, 6, order.dice, aside)
    faces = rolled.rolls["damage"]
    behind = met.hooks.parts[-1]
    assert isinstance(behind, Behind)
    body = body_of(move, faces)
    if isinstance(rolled, events.Struck) and len(rolled.harms) > 1 and rolled.body:
        body = max(body, behind.needs)
    through = body >= behind.needs
    if not through:
        stopped = events.Attacked(attacker.id, victim.id, move.verb, move.label, "walled")
        stopped.needs, stopped.block_needs = rolled.needs, rolled.block_needs
        fight.emit(attrs.evolve(stopped, damage=rolled.damage, rolls=rolled.rolls))
    elif isinstance(rolled, events.Struck) and behind.takes:
        rolled.force = None  # The wall takes the knockback.
    harms = _does_body(move) and move.reach is not Reach.MENTAL
    for holder, wall in standing if harms or not through else ():
        if (body := batter(fight, attacker, move, (holder, wall), body * harms, faces)) < 0:
            break
    return rolled if through else None


def body_of(move: AttackStats, faces: list[int]) -> int:
    dice = attrs.evolve(move.dice, whole=max(len(faces) - move.dice.half, 0))
    return read_dice(dice, faces)[move.dice.kind is not Damage.KILLING] if faces else 0


def batter(
    fight: "HeroFight",
    attacker: Fighter,
    move: AttackStats,
    standing: Standing,
    body: int,
    faces: list[int],
) -> int:
    """Strike a wall with so much BODY. It gives what passes on, or -1 if the wall holds."""
    holder, wall = standing
    over = max(body - _defence(wall, move), 0)
    broken = over >= max(wall.body, 1)
    if broken:
        holder.lift(wall.name)
    else:
        holder.put(attrs.evolve(wall, body=wall.body - over))
    fight.stirred_at = fight.now if over else fight.stirred_at
    if isinstance(wall, Walling) and fight.arena is not None:
        outcome = "broken" if broken else "hit" if over else "unharmed"
        fight.arena.tell_of_wall(attacker, wall, outcome)
    else:
        outcome = "broken" if broken else "held" if over else "unmarked"
        fight.emit(Walled(holder.id, outcome, wall.label, max(wall.body - over, 0)))
    if wall.has("feedback") and (maker := fight.fighters.get(wall.by)):
        _harm(fight, maker, (body, 0))
    if wall.has("backlash") and body and not broken and wall.name in attacker.conditions:
        _harm(fight, attacker, normal_harm(attacker, faces, move.against))
    settle(fight)
    return over - wall.body if broken else -1


def _harm(fight: "HeroFight", victim: Fighter, harm: Harm) -> None:
    if any(harm) and not victim.dead:
        fight.emit(events.Harmed(victim.id, *harm))
        health.hurt(fight, victim, *harm)


def hardest_blow(fighter: Fighter) -> AttackStats | None:
    """The attack that they can pay for with the most BODY in it."""
    moves = plain_attacks(fighter.derived, fighter.wielded)
    usable = (m for m in moves if _does_body(m) and m.end <= fighter.end and fighter.can_use(m))
    per_die = {Damage.KILLING: 7}
    return max(usable, key=lambda m: m.dice.count * per_die.get(m.dice.kind, 2), default=None)


def keep_up(fight: "HeroFight", maker: Fighter) -> None:
    """Pay for an upheld wall, with an action."""
    if (held := maker.condition(Upholding)) is not None:
        power = maker.derived.powers.get(held.key)
        end = power.end_for(fight.book.tables, power.points) if power else 0
        if not endurance.pay(maker, held.key, end):
            maker.lift(held.name)
            settle(fight)


def dismiss(fight: "HeroFight", maker: Fighter) -> bool:
    """Drop their walls that are upheld or Dismissable. False if they have none."""
    own = [(f, w) for f in fight.roster for w in walls_of(f) if w.by == maker.id]
    going = [(f, w) for f, w in own if w.has("sustained") or w.has("dismissable")]
    for holder, wall in going:
        take_down(fight, holder, wall)
    return bool(going)


def take_down(fight: "HeroFight", holder: Fighter, wall: Wall) -> None:
    holder.lift(wall.name)
    if not isinstance(wall, Walling):
        fight.emit(Walled(holder.id, "gone", wall.label))
    elif fight.arena is not None:
        fight.arena.tell_of_wall(holder, wall, "gone")


def _is_upheld(fight: "HeroFight", wall: Wall) -> bool:
    maker = fight.fighters.get(wall.by)
    if maker is None or maker.state != "ok" or maker.condition(Upholding) != Upholding(wall.key):
        return False
    return wall.key in maker.derived.powers


def make_room(fight: "HeroFight", maker: Fighter, key: str) -> None:
    """Drop an upheld wall if this slot of the same Multipower or pool needs its points."""
    held, powers = maker.condition(Upholding), maker.derived.powers
    if held is None or held.key == key or held.key not in powers:
        return
    wall, slot = (slots.slot_of(powers[each].bought) for each in (held.key, key))
    if wall and slot and wall.framework and not slots.fit(wall.framework, {wall: None, slot: None}):
        maker.lift(held.name)
        settle(fight)


def settle(fight: "HeroFight") -> None:
    """Take down the walls that can no longer stand, and bring the map into line with the rest."""
    upheld, any_left = set(), False
    for holder in fight.roster:
        for wall in walls_of(holder) if holder.conditions else ():
            sustained = wall.has("sustained")
            if wall.turns <= 0 or holder.dead or (sustained and not _is_upheld(fight, wall)):
                take_down(fight, holder, wall)
            else:
                any_left = True
                upheld |= {wall.by} if sustained else set()
    for maker in fight.roster:
        if Upholding.name in maker.conditions and maker.id not in upheld:
            maker.lift(Upholding.name)
    if fight.arena is not None:
        fight.arena.draw_walls()
    fight.walled = any_left
