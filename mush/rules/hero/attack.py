"""One attack, from the block to the harm done."""

from mush.engine.dice import Dice, Forced
from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import (
    killing_harm,
    mental_harm,
    normal_harm,
    read_dice,
    rolled_multiplier,
)
from mush.rules.hero.events import Attacked
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.moves import Move
from mush.rules.hero.profile import Guard, Reach
from mush.rules.hero.rulebook import Rulebook

ROLL_LABELS = ("block", "hit", "location", "damage", "multiplier")


def rolls_needed(book: Rulebook, move: Move, guard: Guard) -> tuple[int | None, int]:
    """The highest 3d6 that blocks, if a block is rolled, and the highest that hits."""
    base = book.tables.base_roll
    block = None
    if guard.block_ocv is not None and move.reach is Reach.HAND:
        block = base + guard.block_ocv - move.ocv
    return block, base + move.ocv - guard.dcv[move.reach]


def succeeds(book: Rulebook, total: int, needs: int) -> bool:
    if book.options.automatic_hits and total in (3, 18):
        return total == 3
    return total <= needs


def roll_attack(
    book: Rulebook, dice: Dice, who: str, move: Move, defender: Fighter, forced: Forced | None
) -> Attacked:
    """Roll it all. The caller applies the harm."""
    guard = defender.guard
    block_needs, needs = rolls_needed(book, move, guard)
    attack = Attacked(who, defender.id, move.verb, move.label)
    attack.block_needs, attack.needs = block_needs, needs
    attack.ocv, attack.dcv = move.ocv_parts, guard.dcv[move.reach]
    attack.damage = f"{move.dice} {move.dice.kind}"
    rolls = attack.rolls
    if block_needs is not None:
        rolls["block"] = dice.roll(defender.id, "block", 3, 6, forced)
        if succeeds(book, sum(rolls["block"]), block_needs):
            attack.blocked, attack.outcome = True, "blocked"
            return attack
    rolls["hit"] = dice.roll(who, "hit", 3, 6, forced)
    if not succeeds(book, sum(rolls["hit"]), needs):
        return attack

    attack.hit = True
    kind, place = move.dice.kind, None
    if kind is not Damage.MENTAL and book.options.hit_locations:
        rolls["location"] = dice.roll(who, "location", 3, 6, forced)
        attack.location, place = book.location_by_roll[sum(rolls["location"])]
    rolls["damage"] = dice.roll(who, "damage", move.dice.count, 6, forced)
    total, body = read_dice(move.dice, rolls["damage"])
    if kind is Damage.MENTAL:
        harm = mental_harm(total, defender.profile.mental_defence)
    elif kind is Damage.NORMAL:
        harm = normal_harm(total, body, defender.defence(move.against), place)
    else:
        if place is None:
            rolls["multiplier"] = dice.roll(who, "multiplier", 1, 6, forced)
        multiplier = place.killing_stun if place else rolled_multiplier(rolls["multiplier"][0])
        harm = killing_harm(total, multiplier, defender.defence(move.against), place, book.options)
    attack.stun, attack.body = harm
    attack.outcome = "hit_anywhere" if place is None else "hit" if any(harm) else "harmless"
    return attack
