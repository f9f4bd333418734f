"""One attack, from the block to the harm done."""

from collections.abc import Sequence

from mush.engine.dice import Dice, Forced
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.catalog import Against, Damage, ManeuverEffect
from mush.rules.hero.damage import DamageDice, Harm, Impact, Roll, harm_done, read_dice, steps_for
from mush.rules.hero.derived_stats import Guard, Reach
from mush.rules.hero.events import Attacked
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.tables import Location, Region

# By label: how many dice, where that is fixed.
ROLLS: dict[str, int | None] = {
    **dict.fromkeys(("activation", "block", "hit", "location"), 3),
    **dict.fromkeys(("damage", "region", "strength", "resist")),
    "multiplier": 1,
    "scatter": 1,
    "perception": 3,
}
MAP_ROLLS = ("mobility", "delayed", "contest")  # Any number of ten-sided dice.


def ocv_of(move: AttackStats, attacker: Fighter) -> dict[str, int]:
    """The parts of an attack's OCV. Blind, it is halved hand to hand, and nothing at range."""
    parts = move.ocv_parts
    if attacker.modifiers and "OCV" in attacker.modifiers:
        parts = {**parts, "GM": attacker.modifiers["OCV"]}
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
    book: Rulebook, move: AttackStats, guard: Guard, ocv: int | None = None
) -> tuple[int | None, int]:
    """The highest 3d6 that blocks, if a block is rolled, and the highest that hits.

    `guard` is from `guard_against`.
    """
    base, ocv = book.tables.base_roll, move.ocv if ocv is None else ocv
    block = None
    if guard.block_ocv is not None and move.reach is Reach.HAND:
        block = base + guard.block_ocv - ocv
    return block, base + ocv - guard.dcv[move.reach]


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


def impact_of(move: AttackStats, defender: Fighter, plus: int = 0) -> Impact:
    """The attack as it meets the defender now. `plus` is the attacker's `damage_modifier`."""
    against = move.meets
    defence = defender.defence(against)
    for part in move.hooks[Hooks.modify_defence]:
        defence = part.modify_defence(defence)
    hooks = defender.derived.hooks[Hooks.after_defence] + move.hooks[Hooks.after_defence]
    return Impact(move.dice, against, defence, hooks, move.pulled, plus)


def energy_harm(victim: Fighter, faces: Sequence[int]) -> Harm:
    return normal_harm(victim, faces, Against.ENERGY)


def normal_harm(victim: Fighter, faces: Sequence[int], against: Against) -> Harm:
    """What these dice of normal damage do when they are nobody's attack, such as fire or a fall."""
    dice, derived = DamageDice(Damage.NORMAL, len(faces)), victim.derived
    defence, hooks = victim.defence(against), derived.hooks[Hooks.after_defence]
    impact = Impact(dice, against, defence, hooks)
    return harm_done(steps_for(impact, derived.book.options), impact, Roll(*read_dice(dice, faces)))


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
    attack = Attacked(attacker.id, defender.id, move.verb, move.label)
    attack.ocv, attack.dcv = ocv_of(move, attacker), guard.dcv[move.reach]
    attack.dcv_parts = guard.parts[move.reach]
    block_needs, needs = rolls_needed(book, move, guard, sum(attack.ocv.values()))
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

    attack.hit = True
    if move.hinders:
        attack.outcome = "touch"
        if move.hinders != ManeuverEffect.GRAB:
            rolls["damage"] = dice.roll(who, "damage", move.dice.count, 6, forced, aside)
        return attack
    place, face = None, 0
    if isinstance(move.aim, str):
        attack.location, place = move.aim, book.tables.locations[move.aim]
    elif move.aim is not None:
        rolls["region"] = dice.roll(who, "region", move.aim.dice, 6, forced, aside)
        attack.location, place = location_in(book, move.aim, sum(rolls["region"]))
    elif has_location(book, move):
        rolls["location"] = dice.roll(who, "location", 3, 6, forced, aside)
        attack.location, place = book.location_by_roll[sum(rolls["location"])]
    rolls["damage"] = dice.roll(who, "damage", move.dice.count, 6, forced, aside)
    if place is None and move.dice.kind is Damage.KILLING:
        (face,) = rolls["multiplier"] = dice.roll(who, "multiplier", 1, 6, forced, aside)
    if plus := damage_modifier(attacker) if attacker.modifiers else 0:
        attack.damage += f", GM {plus:+}"
    impact, (total, body) = impact_of(move, defender, plus), read_dice(move.dice, rolls["damage"])
    harm = harm_done(steps_for(impact, book.options), impact, Roll(total, body, place, face))
    attack.stun, attack.body = harm
    attack.outcome = "hit_anywhere" if place is None else "hit" if any(harm) else "harmless"
    return attack
