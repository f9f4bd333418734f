"""Who perceives whom, and what it costs in OCV and DCV not to."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import TYPE_CHECKING, ClassVar

import attrs

from mush.engine.events import Clearance, Event
from mush.engine.inputs import FighterId, Json, Order
from mush.rules.hero import rolls
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.conditions import SOMEONE, TimedCondition, condition
from mush.rules.hero.derived_stats import Guard, Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.physique import PLAIN, SIGHT, Sense, physique_of
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.span import HEX, span_of
from mush.rules.hero.tables import Rules

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

NOTHING, ROUGHLY, COMBAT, DANGER = "nothing", "roughly", "combat", "danger"
_TOTALS = [sum(faces) for faces in product(range(1, 7), repeat=3)]


@attrs.define
class Sensed(Event):
    """A roll to find a foe whom no targeting sense perceives."""

    type = "sensed"
    clearance = Clearance.ACTOR

    outcome: str  # nothing, roughly, combat or danger
    roll: int
    needs: int


@attrs.frozen
class Sensory(TimedCondition):
    """A condition that changes who perceives whom."""

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        if fight.arena is not None:
            fight.arena.dazzle(fighter)


@condition("dazzled")
@attrs.frozen
class Dazzled(Sensory):
    """Flashed, in one or more sense groups."""

    groups: dict[str, int] = attrs.Factory(dict)  # When each comes back.

    def left(self, now: int) -> "Dazzled | None":
        """`until` is when the first comes back."""
        groups = {group: until for group, until in self.groups.items() if until > now}
        return Dazzled(min(groups.values()), groups) if groups else None

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        shift = self.until - min(self.groups.values(), default=0)  # From a change of count.
        groups = {group: until + shift for group, until in self.groups.items()}
        if (left := Dazzled(groups=groups).left(fight.now)) is not None:
            fighter.put(left)
        super().on_end(fight, fighter)


@condition("shrouded")
@attrs.frozen
class Shrouded(Sensory):
    """Inside a Darkness, in an open room."""

    groups: str = SIGHT


@condition("exposed")
@attrs.frozen
class Exposed(Sensory):
    """Their Invisibility has lapsed until their next Phase."""


@condition("searching")
@attrs.frozen
class Searching(Sensory):
    """They have made this Phase's roll to find an unperceived foe."""

    lingers = False
    messages: ClassVar[Json] = {
        "sensed": {
            "style": "cyan",
            NOTHING: {"actor": "You cannot tell where your foe is ({roll} against {needs})."},
            ROUGHLY: {"actor": "You make out roughly where your foe is ({roll} against {needs})."},
            COMBAT: {"actor": "Your Combat Sense finds your foe ({roll} against {needs})."},
            DANGER: {"actor": "You sense the attack coming ({roll} against {needs})."},
        }
    }

    whom: FighterId = SOMEONE
    found: str = NOTHING


def _open_to(one: Fighter, other: Fighter, dark: Collection[str]) -> list[Sense]:
    """Those of one's senses that reach the other, walls aside."""
    shut = {*dark, *veil_of(other)}
    if one.conditions:
        if dazzled := one.condition(Dazzled):
            shut.update(dazzled.groups)
        if one.blind:
            shut.add(SIGHT)
    for fighter in (one, other):
        if fighter.conditions and (inside := fighter.condition(Shrouded)):
            shut.update(inside.groups.split())
    return [s for s in physique_of(one.derived).senses if s.group not in shut and s.id not in shut]


def veil_of(fighter: Fighter) -> frozenset[str]:
    """The groups and senses that they are invisible to now."""
    return frozenset() if Exposed.name in fighter.conditions else physique_of(fighter.derived).veil


def targeting(one: Fighter, other: Fighter, dark: Collection[str] = ()) -> list[Sense]:
    """The senses with which one can aim at the other. `dark` is the groups cut off between them."""
    return [sense for sense in _open_to(one, other, dark) if sense.targeting]


def found(one: Fighter, other: Fighter) -> str:
    search = one.condition(Searching)
    return search.found if search and search.whom == other.id else NOTHING


def matter(one: Fighter, other: Fighter) -> bool:
    """Whether either might fail to perceive the other, in an open room."""
    if one.conditions or other.conditions:
        return True
    return bool(physique_of(one.derived).veil or physique_of(other.derived).veil)


@attrs.frozen(slots=False)
class _Unperceived(Hooks):
    """The guard of one who does not perceive their attacker."""

    name = "unperceived"

    how: str
    halved: bool  # Already, and for another reason than blindness.
    blind: bool

    def modify_guard(self, guard: Guard, book: Rulebook) -> Guard:
        if self.halved or any("area" in parts for parts in guard.parts.values()):
            return guard
        if self.how == NOTHING:
            return guard if self.blind else guard.halved()
        dcv = {r: n - guard.parts[r].get("halved", 0) * self.blind for r, n in guard.dcv.items()}
        dcv[Reach.HAND] -= self.how == ROUGHLY and dcv[Reach.HAND] > 0
        return guard.changed("sensed", dcv, guard.block_ocv)


def met(
    move: AttackStats, attacker: Fighter, defender: Fighter, dark: Collection[str] = ()
) -> AttackStats:
    """The attack, given what each perceives of the other."""
    if move.reach is Reach.MENTAL or attacker is defender:
        return move
    if not (dark or matter(attacker, defender)):
        return move
    for condition_held in defender.conditions.values():
        move = condition_held.meet(move, attacker)
    how = found(attacker, defender)
    if not targeting(attacker, defender, dark) and (how != NOTHING or not attacker.blind):
        left = nearest(move.ocv, 2) if move.reach is Reach.HAND or how != NOTHING else 0
        left = move.ocv if how == COMBAT and move.reach is Reach.HAND else left
        if attacker.blind or span_of(move).shape is None:  # An area needs only the spot.
            move = attrs.evolve(
                move, ocv_parts={**move.ocv_parts, "blind": min(left - move.ocv, 0)}
            )
    how = found(defender, attacker)
    if defender.up and not targeting(defender, attacker, dark):
        held = defender.conditions.values()
        halved = any(c.pins or (c.halves_dcv and not c.blinds) for c in held)
        guard = _Unperceived(how, halved, defender.blind)
        move = attrs.evolve(move, hooks=Gathered(*move.hooks.parts, guard))
    return move


def _chances(
    one: Fighter, other: Fighter, move: AttackStats, metres: float, dark: Collection[str]
) -> list[tuple[str, int]]:
    """Each roll by which one might find the other, with what it would find."""
    own, theirs = physique_of(one.derived), physique_of(other.derived)
    chances = []
    if own.combat_sense and move.reach is Reach.HAND:
        chances.append((COMBAT, own.combat_sense))
    far = 2 * int(metres // 8).bit_length() if metres > 8 else 0

    def perception(group: str) -> int:
        offset = min(own.telescopic.get(group, 0), far)
        return rolls.perception_roll(one.derived, group) + own.alertness + offset - far

    if senses := _open_to(one, other, dark):
        best = max(perception(sense.group) for sense in senses)
        chances.append((ROUGHLY, best + len(senses) - 1 + theirs.noticed))
    eyes = not one.blind and SIGHT not in dark and Shrouded.name not in one.conditions
    if eyes and veil_of(other) and 0 < metres <= theirs.fringe:
        chances.append((ROUGHLY, perception(SIGHT) + theirs.noticed))
    return chances


def _search(
    fight: "HeroFight", one: Fighter, other: Fighter, chances: list[tuple[str, int]], order: Order
) -> None:
    outcome, total, needs = NOTHING, 0, 0
    for how, needs in chances:
        total = sum(fight.dice.roll(one.id, "perception", 3, 6, order.dice, aside="senses"))
        if rolls.succeeds(total, needs):
            outcome = how
            break
    until = one.phase_after(max(fight.now, one.spent)) + (one.id != order.who)
    one.put(Searching(until=until, whom=other.id, found=outcome))
    fight.schedule(one)
    fight.emit(Sensed(one.id, outcome, total, needs))
    if fight.arena is not None and outcome != NOTHING:
        fight.arena.look()


def engage(
    fight: "HeroFight", attacker: Fighter, move: AttackStats, defender: Fighter, order: Order
) -> AttackStats:
    """As `met`, after the rolls of whichever of them cannot perceive the other."""
    dark = () if fight.arena is None else fight.arena.darkness_between(attacker, defender)
    if not (dark or matter(attacker, defender)) or attacker is defender:
        return move
    if physique_of(attacker.derived).shows_to_attack or move.reach is Reach.HAND:
        give_away(fight, attacker, attacking=not span_of(move).hidden)
    metres = None if fight.arena is None else fight.arena.metres_between(attacker, defender)
    for one, other, chances in list(_searches(move, attacker, defender, metres, dark)):
        _search(fight, one, other, chances, order)
    return met(move, attacker, defender, dark)


def _searches(
    move: AttackStats,
    attacker: Fighter,
    defender: Fighter,
    metres: float | None = None,
    dark: Collection[str] = (),
) -> Iterator[tuple[Fighter, Fighter, list[tuple[str, int]]]]:
    """Who has rolls to make before this attack, to find whom."""
    plain = all(physique_of(f.derived) is PLAIN for f in (attacker, defender))
    if plain and attacker.derived.book.options.rules is Rules.ORIGINAL:
        return
    metres = HEX if move.reach is Reach.HAND else metres or 2 * HEX
    for one, other in ((attacker, defender), (defender, attacker)):
        if one.state != "ok" or Searching.name in one.conditions or targeting(one, other, dark):
            continue
        chances = _chances(one, other, move, metres, dark)
        if one is defender:
            chances = [] if span_of(move).hidden else chances
            if danger := physique_of(one.derived).danger_sense:
                chances.insert(0, (DANGER, danger))
        if chances and (one is defender or move.reach is not Reach.MENTAL):
            yield one, other, chances


def ways(
    move: AttackStats, attacker: Fighter, defender: Fighter
) -> list[tuple[float, AttackStats]]:
    """What `engage` may make of the attack in an open room, and the chance of each."""
    if not matter(attacker, defender):
        return [(1.0, move)]
    results = {attacker: [(1.0, attacker)], defender: [(1.0, defender)]}
    for one, other, chances in _searches(move, attacker, defender):
        left, results[one] = 1.0, []
        for how, needs in chances:
            share = sum(rolls.succeeds(total, needs) for total in _TOTALS) / len(_TOTALS)
            finder = attrs.evolve(one)
            finder.put(Searching(whom=other.id, found=how))
            results[one].append((left * share, finder))
            left *= 1 - share
        results[one].append((left, one))
    pairs = product(results[attacker], results[defender])
    return [(p * q, met(move, one, other)) for (p, one), (q, other) in pairs]


def give_away(fight: "HeroFight", fighter: Fighter, attacking: bool = False) -> None:
    """They move, or attack. That may show them until their next Phase."""
    own = physique_of(fighter.derived)
    if own.veil and (own.shows_to_move or (attacking and own.shows_to_attack)):
        fighter.put(Exposed(until=fighter.phase_after(max(fight.now, fighter.spent))))
        fight.schedule(fighter)
        if fight.arena is not None:
            fight.arena.look()
