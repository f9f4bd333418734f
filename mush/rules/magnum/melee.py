"""Blows with a melee weapon, or with fists."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.engine.shown import Preview
from mush.engine.verbs import ArgumentKind, Verb
from mush.ground.things import within_reach
from mush.rules.magnum import ballistics
from mush.rules.magnum.actions import Action
from mush.rules.magnum.book import Book
from mush.rules.magnum.events import Attacked
from mush.rules.magnum.handling import Roller, SkillTest, skill_test
from mush.rules.magnum.sheet import AVERAGE
from mush.rules.magnum.tables import FISTS, Weapon
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

STRIKE = Verb(
    "strike",
    ArgumentKind.OPPONENT,
    "Hit a foe or a thing beside the unit, with its melee weapon or else its fists.",
    form="[<name> | at <tile>]",
)
ROLLS: dict[str, tuple[int | None, int]] = {}  # It rolls as a shot does.


def weapon_for(fight: "MagnumFight", unit: Unit, order: Order) -> Weapon:
    return _wielded(fight.book, unit, FISTS in order.options)


def damage_a_blow(book: Book, unit: Unit, armour: str | None) -> float:
    """On average, when it lands."""
    weapon = _wielded(book, unit, bare=False)
    penetration = ballistics.penetration_roll(book, weapon)
    odds = ballistics.damage_odds(weapon.damage, penetration, book.armour[armour or "none"])
    return float(ballistics.mean(odds))


def _wielded(book: Book, unit: Unit, bare: bool) -> Weapon:
    """With the unit's Strength in its damage."""
    weapon = book.weapons[FISTS if bare else unit.sheet.melee or FISTS]
    extra = max(0, unit.stats.attributes["STR"] - AVERAGE) * book.things.strength_damage
    damage = attrs.evolve(weapon.damage, plus=weapon.damage.plus + extra)
    return attrs.evolve(weapon, damage=damage)


def cost(fight: "MagnumFight", unit: Unit, order: Order) -> int:
    return weapon_for(fight, unit, order).ap


def _beside(fight: "MagnumFight", unit: Unit) -> list[Unit]:
    known = fight.known(unit)
    return [foe for foe in fight.seen_foes(unit.side) if within_reach(known, unit.cell, foe.cell)]


def _obstacle(fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    if order.target is None:
        return {0: "nobody_beside", 1: None}.get(len(_beside(fight, unit)), "no_target")
    foe = fight.units.get(order.target)
    if foe is None or not fight.side_sees(unit.side, foe):
        return "unseen_target"
    if foe.side == unit.side:
        return "own_side"
    if not foe.up:
        return "target_down"
    return None if within_reach(fight.known(unit), unit.cell, foe.cell) else "not_adjacent"


def _blow(fight: "MagnumFight", unit: Unit, order: Order) -> tuple[Unit, Weapon, SkillTest]:
    foe = fight.units[order.target] if order.target else _beside(fight, unit)[0]
    weapon = weapon_for(fight, unit, order)
    unaware = 0 if fight.side_sees(foe.side, unit) else fight.book.things.unaware
    test = skill_test(
        fight, unit, weapon.skill, foe.stats.resistance("AGI"), [("unaware", unaware)]
    )
    return foe, weapon, test


def _strike(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    (foe, weapon, test), roller = _blow(fight, unit, order), Roller(fight, unit.id, order)
    armour, damage = fight.book.armour[foe.sheet.armour], 0
    if hit := roller.passes("hit", test.needs):
        pierced = roller.total("penetration", ballistics.penetration_roll(fight.book, weapon))
        rolled = roller.total("damage", weapon.damage)
        damage = ballistics.damage(rolled, pierced - armour.absorbs, armour)
    outcome = "blow" if damage else "blow_stopped" if hit else "blow_missed"
    fight.tell(
        Attacked(
            *(unit.id, foe.id, STRIKE.name, weapon.name, outcome, hit, damage),
            hits=int(hit),
            needs=test.needs,
            rolls=roller.rolls,
        )
    )
    if damage:
        fight.hurt(foe, damage, unit, weapon.bleeds)
    fight.noise(unit.cell, weapon.noise, unit)


def _preview(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    foe, weapon, test = _blow(fight, unit, order)
    penetration = ballistics.penetration_roll(fight.book, weapon)
    odds = ballistics.damage_odds(weapon.damage, penetration, fight.book.armour[foe.sheet.armour])
    mean = float(ballistics.mean(odds))
    return test.preview(
        (weapon.name, f"{min(odds)} to {max(odds)} damage, {mean:.1f} on average"),
        ("noise", f"{weapon.noise} tiles"),
        reach=[fight.field.layout.name_of(foe.cell)],
    )


def _offers(fight: "MagnumFight", unit: Unit) -> Iterator[Order]:
    return (Order(unit.id, STRIKE.name, foe.id) for foe in _beside(fight, unit))


ACTIONS = (Action(STRIKE, "attack", _obstacle, cost, _strike, _preview, _offers, (FISTS,)),)
