"""One attack, from the block to the harm done."""

from collections.abc import Sequence

import attrs

from mush.engine.dice import Dice, Forced
from mush.rules.hero import knockback
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.catalog import Against, Damage, ManeuverEffect
from mush.rules.hero.damage import (
    DamageDice,
    Harm,
    harm_done,
    read_dice,
    roll_of,
    rolled_steps,
    standard_faces,
    steps_for,
)
from mush.rules.hero.deflection import Deflection
from mush.rules.hero.derived_stats import Guard, Reach
from mush.rules.hero.effects.postures import steadied
from mush.rules.hero.events import Attacked, Struck
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.meeting import impact_of, normal_harm, passes_through, roll_covers
from mush.rules.hero.powers import Modifier
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.tables import Location, Region, Rules
from mush.rules.hero.traits import Traits, frame_of, traits_of

Aim = str | Region | None
_ORIGINAL = Rules.ORIGINAL

# By label: how many dice, where that is fixed.
ROLLS: dict[str, int | None] = {
    **dict.fromkeys(("activation", "block", "hit", "location"), 3),
    **dict.fromkeys(("damage", "region", "strength", "resist", "knockback", "landing")),
    "multiplier": 1,
    "side_effect": None,
    "skill": 3,
    "scatter": 1,
    "perception": 3,
}
MAP_ROLLS = ("mobility", "delayed", "contest")  # Any number of ten-sided dice.


def ocv_of(move: AttackStats, attacker: Fighter) -> dict[str, int]:
    """The parts of an attack's OCV. Blind, it is halved hand to hand, and nothing at range."""
    parts = move.ocv_parts
    if attacker.modifiers and "OCV" in attacker.modifiers:
        parts = {**parts, "GM": attacker.modifiers["OCV"]}
    if attacker.conditions and move.reach is Reach.RANGED:
        parts = steadied(parts, attacker)
    if (
        not (attacker.conditions and attacker.blind)
        or move.reach is Reach.MENTAL
        or "blind" in parts
    ):
        return parts
    left = nearest(move.ocv, 2) if move.reach is Reach.HAND else 0
    return {**parts, "blind": min(left - move.ocv, 0)}


def guard_against(book: Rulebook, move: AttackStats, guard: Guard) -> Guard:
    """The defender's guard as this attack meets it."""
    for part in move.hooks[Hooks.modify_guard]:
        guard = part.modify_guard(guard, book)
    return guard


def rolls_needed(
    book: Rulebook,
    move: AttackStats,
    guard: Guard,
    ocv: int | None = None,
    defender: Fighter | None = None,
) -> tuple[int | None, int]:
    """The highest 3d6 that blocks, if a block is rolled, and the highest that hits.

    `guard` is from `guard_against`.
    """
    base, ocv = book.tables.base_roll, move.ocv if ocv is None else ocv
    block = None
    if guard.block_ocv is not None and can_block(defender, move):
        block = base + guard.block_ocv - ocv
    return block, base + ocv - guard.dcv[move.reach]


def can_block(defender: Fighter | None, move: AttackStats) -> bool:
    """Whether the block that they have in force is of a kind that meets this attack."""
    stance = defender and defender.derived.book.maneuvers.get(defender.maneuver or "")
    return stance.meets(move) if isinstance(stance, Deflection) else move.reach is Reach.HAND


def succeeds(book: Rulebook, total: int, needs: int) -> bool:
    if book.options.automatic_hits and total in (3, 18):
        return total == 3
    return total <= needs


def has_location(book: Rulebook, move: AttackStats) -> bool:
    located = book.options.hit_locations and not move.area
    return located and move.dice.kind is not Damage.MENTAL


def location_in(book: Rulebook, region: Region, total: int) -> tuple[str, Location]:
    return book.location_by_roll[min(max(total + region.plus, 3), 18)]


def damage_modifier(attacker: Fighter) -> int:
    """What a GM has added to the total of their dice."""
    return attacker.modifiers.get("damage", 0) if attacker.modifiers else 0


def energy_harm(victim: Fighter, faces: Sequence[int]) -> Harm:
    return normal_harm(victim, faces, Against.ENERGY)


def hits_made(move: AttackStats, total: int, needs: int) -> int:
    """For a roll that hits: one, and with Autofire another for each full 2 that it is made by."""
    return min(1 + max(needs - total, 0) // 2, move.shots_left or traits_of(move.hooks).shots)


def as_loaded(move: AttackStats, attacker: Fighter) -> AttackStats:
    """The attack with no more shots than it has charges left."""
    if move.source is None or (shots := traits_of(move.hooks).shots) == 1:
        return move
    limits = (part for part in move.hooks.parts if isinstance(part, Modifier))
    left = min((part.uses_left(attacker, move.source) or shots for part in limits), default=shots)
    return attrs.evolve(move, shots_left=left) if left < shots else move


def aim_at(book: Rulebook, move: AttackStats, defender: Fighter) -> tuple[Aim, bool]:
    """Where the attack is placed, and whether it strikes one part of the defender at all."""
    if frame_of(defender.derived.hooks).no_locations or traits_of(move.hooks).unlocated:
        return None, False
    return move.aim, has_location(book, move)


def roll_attack(
    book: Rulebook,
    dice: Dice,
    attacker: Fighter,
    move: AttackStats,
    defender: Fighter,
    forced: Forced | None,
    aside: str = "",
) -> Attacked:
    """Roll it all, from the attacker's dice or a stream `aside`. The caller applies it."""
    who, guard = attacker.id, guard_against(book, move, defender.guard)
    options, traits = book.options, traits_of(move.hooks)
    plain = options.rules is _ORIGINAL and not (options.knockback or " " in move.verb)
    plain = plain and traits.shots == 1 and not defender.derived.hooks[Hooks.on_met]
    attack = (Attacked if plain else Struck)(attacker.id, defender.id, move.verb, move.label)
    attack.ocv, attack.dcv = ocv_of(move, attacker), guard.dcv[move.reach]
    attack.dcv_parts = guard.parts[move.reach]
    block_needs, needs = rolls_needed(book, move, guard, sum(attack.ocv.values()), defender)
    attack.block_needs, attack.needs = block_needs, needs
    attack.damage = move.damage
    rolls = attack.rolls
    if block_needs is not None:
        rolls["block"] = dice.roll(defender.id, "block", 3, 6, forced)
        if succeeds(book, sum(rolls["block"]), block_needs):
            attack.blocked, attack.outcome = True, "blocked"
            return attack
    rolls["hit"] = dice.roll(who, "hit", 3, 6, forced, aside)
    if not succeeds(book, sum(rolls["hit"]), needs):
        return attack

    if passes_through(attacker, move, defender):
        attack.outcome = "through"
        return attack
    attack.hit = True
    hits = hits_made(move, sum(rolls["hit"]), needs) if traits.shots > 1 else 1
    if move.hinders:
        attack.outcome = "touch"
        if move.hinders != ManeuverEffect.GRAB:
            rolls["damage"] = _faces(dice, who, move.dice, traits, forced, aside)
        if isinstance(attack, Struck):
            attack.hits = 1
            if traits.knockback and "damage" in rolls and options.has_knockback:
                body = read_dice(move.dice, rolls["damage"])[1]
                knockback.roll(dice, attack, move, defender, body, forced, aside)
        return attack
    roll_damage(book, dice, attacker, move, defender, attack, hits, forced, aside)
    return attack


def roll_damage(
    book: Rulebook,
    dice: Dice,
    attacker: Fighter,
    move: AttackStats,
    defender: Fighter,
    attack: Attacked,
    hits: int,
    forced: Forced | None,
    aside: str = "",
) -> None:
    """Fill in the harm of so many hits. The event keeps the place and the dice of the last."""
    who, rolls, options, place = attacker.id, attack.rolls, book.options, None
    aim, located = aim_at(book, move, defender)
    if plus := damage_modifier(attacker) if attacker.modifiers else 0:
        attack.damage += f", GM {plus:+}"
    for _ in range(hits):
        face, down = 0, []
        if isinstance(aim, str):
            attack.location, place = aim, book.tables.locations[aim]
        elif aim is not None:
            rolls["region"] = dice.roll(who, "region", aim.dice, 6, forced, aside)
            attack.location, place = location_in(book, aim, sum(rolls["region"]))
        elif located:
            rolls["location"] = dice.roll(who, "location", 3, 6, forced, aside)
            attack.location, place = book.location_by_roll[sum(rolls["location"])]
        if defender.derived.hooks[Hooks.cover]:
            down = roll_covers(dice, defender, move, place, forced)
        impact = impact_of(move, defender, plus, down)
        rolls["damage"] = _faces(dice, who, impact.dice, impact.traits, forced, aside)
        if place is None and move.dice.kind is Damage.KILLING:
            (face,) = rolls["multiplier"] = dice.roll(who, "multiplier", 1, 6, forced, aside)
        roll = roll_of(impact, rolls["damage"], place, face)
        stun, body = harm_done(steps_for(impact, options), impact, roll)
        attack.stun, attack.body = attack.stun + stun, attack.body + body
        if isinstance(attack, Struck):
            rolled = harm_done(rolled_steps(impact, options), impact, roll)
            attack.hits += 1
            attack.harms.append([stun, body, *rolled])
            if options.has_knockback and knockback.is_done_by(impact):
                knockback.roll(dice, attack, move, defender, rolled[1], forced, aside)
    harmed = attack.stun or attack.body
    attack.outcome = "hit_anywhere" if place is None else "hit" if harmed else "harmless"
    if hits > 1:
        attack.outcome = "burst"


def _faces(
    dice: Dice, who: str, rolled: DamageDice, traits: Traits, forced: Forced | None, aside: str
) -> list[int]:
    if traits.standard:
        return standard_faces(rolled)
    return dice.roll(who, "damage", rolled.count, 6, forced, aside)
