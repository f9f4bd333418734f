"""One attack, from the block to the harm done."""

from mush.engine.dice import Dice, Forced
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.catalog import Damage, ManeuverEffect
from mush.rules.hero.damage import (
    Defence,
    killing_harm,
    mental_harm,
    normal_harm,
    read_dice,
    rolled_multiplier,
)
from mush.rules.hero.derived_stats import Guard, Reach
from mush.rules.hero.events import Attacked
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.tables import Location, Region

# By label: how many dice, where that is fixed.
ROLLS: dict[str, int | None] = {
    **dict.fromkeys(("activation", "block", "hit", "location"), 3),
    **dict.fromkeys(("damage", "region", "strength", "resist")),
    "multiplier": 1,
}
MAP_ROLLS = ("mobility", "delayed", "contest")  # Any number of ten-sided dice.


def ocv_of(move: AttackStats, attacker: Fighter) -> dict[str, int]:
    """The parts of an attack's OCV. Blind, it is halved hand to hand, and nothing at range."""
    parts = move.ocv_parts
    if attacker.modifiers and "OCV" in attacker.modifiers:
        parts = {**parts, "GM": attacker.modifiers["OCV"]}
    if not attacker.blind_until or move.reach is Reach.MENTAL:
        return parts
    left = nearest(move.ocv, 2) if move.reach is Reach.HAND else 0
    return {**parts, "blind": min(left - move.ocv, 0)}


def guard_against(book: Rulebook, move: AttackStats, guard: Guard) -> Guard:
    """An area attack has only to hit the spot, and cannot be blocked."""
    if not move.modifiers.area:
        return guard
    spot = {reach: min(dcv, book.tables.area_dcv) for reach, dcv in guard.dcv.items()}
    return guard.changed("area", spot)


def rolls_needed(
    book: Rulebook, move: AttackStats, guard: Guard, ocv: int | None = None
) -> tuple[int | None, int]:
    """The highest 3d6 that blocks, if a block is rolled, and the highest that hits."""
    base, ocv = book.tables.base_roll, move.ocv if ocv is None else ocv
    guard, block = guard_against(book, move, guard), None
    if guard.block_ocv is not None and move.reach is Reach.HAND:
        block = base + guard.block_ocv - ocv
    return block, base + ocv - guard.dcv[move.reach]


def succeeds(book: Rulebook, total: int, needs: int) -> bool:
    if book.options.automatic_hits and total in (3, 18):
        return total == 3
    return total <= needs


def has_location(book: Rulebook, move: AttackStats) -> bool:
    located = book.options.hit_locations and not move.modifiers.area
    return located and move.dice.kind is not Damage.MENTAL


def location_in(book: Rulebook, region: Region, total: int) -> tuple[str, Location]:
    return book.location_by_roll[min(max(total + region.plus, 3), 18)]


def damage_modifier(attacker: Fighter) -> int:
    """What a GM has added to the total of their dice."""
    return attacker.modifiers.get("damage", 0) if attacker.modifiers else 0


def modified(rolled: tuple[int, int], plus: int) -> tuple[int, int]:
    return (max(rolled[0] + plus, 0), rolled[1]) if plus else rolled


def defence_against(move: AttackStats, defender: Fighter) -> Defence:
    mental = move.dice.kind is Damage.MENTAL
    defence = defender.derived.mental_defence if mental else defender.defence(move.against)
    return defence.pierced() if move.modifiers.armor_piercing else defence


def harm_done(
    book: Rulebook,
    move: AttackStats,
    rolled: tuple[int, int],
    defence: Defence,
    place: Location | None,
    multiplier_face: int = 0,
) -> tuple[int, int]:
    """The STUN and BODY taken. `rolled` is from `read_dice`."""
    (total, body), kind = rolled, move.dice.kind
    if kind is Damage.MENTAL:
        return mental_harm(total, defence)
    if kind is Damage.NORMAL:
        stun, body = normal_harm(total, body, defence, place)
    else:
        multiplier = place.killing_stun if place else rolled_multiplier(multiplier_face)
        stun, body = killing_harm(total, multiplier, defence, place, book.options)
    return stun, body // 2 if move.pulled else body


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
    rolled, defence = read_dice(move.dice, rolls["damage"]), defence_against(move, defender)
    if attacker.modifiers and (plus := damage_modifier(attacker)):
        rolled = modified(rolled, plus)
        attack.damage += f", GM {plus:+}"
    attack.stun, attack.body = harm = harm_done(book, move, rolled, defence, place, face)
    attack.outcome = "hit_anywhere" if place is None else "hit" if any(harm) else "harmless"
    return attack
