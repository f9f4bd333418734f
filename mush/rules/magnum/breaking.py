"""Shots and blows at things: locks, doors, furniture, fences and tanks."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mush.engine.inputs import Order
from mush.engine.shown import Preview
from mush.ground import spills
from mush.ground.layout import Cell
from mush.ground.legend import Feature
from mush.ground.sight import sees_cell
from mush.ground.things import BROKEN, batter, flight
from mush.rules.magnum import ballistics, elements, locks, melee, shooting
from mush.rules.magnum.actions import AT, Action
from mush.rules.magnum.explosions import explode, rupture
from mush.rules.magnum.handling import (
    Handled,
    Note,
    Roller,
    SkillTest,
    names,
    skill_test,
    things_beside,
    tile_beside,
    tile_named,
)
from mush.rules.magnum.tables import FISTS, Weapon
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

ROLLS = {"spark": (1, 100)}

LOCK = "lock"  # As a switch, it goes for a lock that cannot be harmed, rather than for its door.
_DENTS = "lock_damage"
_HOPELESS = SkillTest(0, (("attacking this lock", "always fails"),))


class _Attack(NamedTuple):
    cell: Cell
    feature: Feature | None  # As the unit's side knows it. None for a shot at oil.
    name: str
    at_lock: bool
    weapon: Weapon
    ignites: int  # The percentage of hits that set off a tank.
    test: SkillTest


def _attack_of(fight: "MagnumFight", unit: Unit, order: Order) -> _Attack | str:
    book, known, by_hand = fight.book, fight.known(unit), order.verb == melee.STRIKE.name
    if not by_hand and (problem := shooting.gun_obstacle(fight, unit)):
        return problem
    cell = tile_beside(fight, unit, order) if by_hand else tile_named(fight, order)
    if isinstance(cell, str):
        return cell
    if not (by_hand or sees_cell(fight.field, unit.id, cell)):
        return "unseen_thing"
    if (feature := known.feature(cell)) is None:
        if by_hand or not spills.flammable(known, [cell]):
            return "no_thing"
        gun, parts, ignites = _gunfire(fight, unit, cell)
        test = skill_test(fight, unit, gun.skill, book.things.tile_resistance, parts)
        return _Attack(cell, None, spills.OIL, False, gun, ignites, test)
    against = locks.resistance(book, unit, feature.lock, "attack") if feature.lock else None
    at_lock = LOCK in order.options or against is not None
    at_lock |= bool(feature.lock) and not known.yields(cell)
    if at_lock and not feature.lock:
        return "no_lock"
    if not (at_lock or known.yields(cell)):
        return "needs_explosives" if known.yields(cell, explosive=True) else "unbreakable"
    modifiers: list[tuple[str, int]] = []
    if by_hand:
        weapon = melee.weapon_for(fight, unit, order)
        ignites = weapon.ignites
    else:
        weapon, modifiers, ignites = _gunfire(fight, unit, cell)
    name = locks.lock_name(book, feature.lock) if at_lock and feature.lock else feature.name
    test = _HOPELESS
    if against is not None or not at_lock:
        test = skill_test(
            fight, unit, weapon.skill, against or book.things.tile_resistance, modifiers
        )
    return _Attack(cell, feature, name, at_lock, weapon, ignites, test)


def _gunfire(
    fight: "MagnumFight", unit: Unit, cell: Cell
) -> tuple[Weapon, list[tuple[str, int]], int]:
    gun, weapon = unit.gun, unit.weapon
    assert gun is not None and weapon is not None
    modifiers = ballistics.shot_modifiers(weapon, max(1, fight.field.distance(unit.cell, cell)))
    if (load := fight.book.ammunition.get(gun.ammunition)) is None:
        return weapon, modifiers, weapon.ignites
    return weapon, [*modifiers, (load.name, load.bonus)], 100 if load.ignites else weapon.ignites


def _obstacle(fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    return found if isinstance(found := _attack_of(fight, unit, order), str) else None


def _perform(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    attack, roller = _attack_of(fight, unit, order), Roller(fight, unit.id, order)
    assert not isinstance(attack, str)
    cell, outcome, damage = attack.cell, "missed", 0
    if attack.test is _HOPELESS:
        outcome = "proof"
    elif roller.passes("hit", attack.test.needs):
        outcome, damage = _land(fight, attack, roller)
    tile, needs = fight.field.layout.name_of(cell), attack.test.needs
    fight.tell(Handled(unit.id, outcome, attack.name, tile, damage, needs, roller.rolls), cell)
    if attack.weapon.is_melee:
        fight.noise(cell, fight.book.noises.batter, unit)
    else:
        shooting.discharge(fight, unit)
    if outcome == "ignited" and attack.feature is None:
        elements.kindle(fight, [cell], unit)
    elif outcome == "ignited" and fight.field.feature(cell):
        explode(fight, rupture(fight, cell), cell, unit, order)
    elif outcome == "holed" and fight.field.feature(cell):
        leak = spills.patch(fight.field, cell, fight.book.things.leak_radius)
        elements.lay(fight, spills.OIL, leak, unit)


def _land(fight: "MagnumFight", attack: _Attack, roller: Roller) -> tuple[str, int]:
    """The outcome of a hit, and its damage. A tank either goes up or leaks."""
    if attack.feature is None or attack.feature.explosive:
        caught = attack.ignites == 100 or (
            attack.ignites and roller.passes("spark", attack.ignites)
        )
        return "ignited" if caught else "holed", 0
    damage = max(0, roller.total("damage", attack.weapon.damage))
    if not attack.at_lock:
        return "broken" if batter(fight.field, attack.cell, damage) == BROKEN else "dented", damage
    dents, tile = fight.things.setdefault(_DENTS, {}), fight.field.layout.name_of(attack.cell)
    dents[tile] = dents.get(tile, 0) + damage
    if dents[tile] < fight.book.things.lock_hit_points:
        return "dented", damage
    del dents[tile]
    fight.field.unlock(attack.cell)
    return "lock_broken", damage


def _preview(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    attack = _attack_of(fight, unit, order)
    assert not isinstance(attack, str)
    numbers, weapon = fight.book.things, attack.weapon
    notes: list[Note] = []
    if attack.feature is None:
        notes.append((attack.name, f"{attack.ignites}% of hits light it"))
        notes += elements.spark_notes(fight, unit, [attack.cell] if attack.ignites else [])
    elif attack.feature.explosive:
        danger = f"{attack.ignites}% of hits set it off, over {numbers.tank_radius} tiles"
        notes.append((attack.name, danger))
    elif attack.test is not _HOPELESS:
        whole = f"{numbers.lock_hit_points} HP when whole"
        left = whole if attack.at_lock else f"{attack.feature.hit_points} HP"
        notes += [(weapon.name, f"{weapon.damage} damage"), (attack.name, left)]
    noise = fight.book.noises.batter if weapon.is_melee else weapon.noise
    path = names(fight, flight(fight.known(unit), unit.cell, attack.cell))
    reach = names(fight, [attack.cell])
    return attack.test.preview(*notes, ("noise", f"{noise} tiles"), path=path, reach=reach)


def _offers(verb: str, fight: "MagnumFight", unit: Unit) -> Iterator[Order]:
    """Only the locks and fences at hand, or the menu would list every stool."""
    known = fight.known(unit)
    for cell in things_beside(fight, unit):
        if (feature := known.feature(cell)) and (feature.lock or feature.kind == "fence"):
            yield Order(unit.id, verb, terms={AT: known.layout.name_of(cell)})


def _shot_cost(fight: "MagnumFight", unit: Unit, order: Order) -> int:
    return shooting.fire_cost(fight, unit)


ACTIONS = tuple(
    Action(
        *(verb, "attack", _obstacle, cost, _perform, _preview, partial(_offers, verb.name)),
        options=options,
        aimed=True,
        at=True,
    )
    for verb, cost, options in (
        (shooting.ACTIONS[0].verb, _shot_cost, (LOCK,)),
        (melee.STRIKE, melee.cost, (LOCK, FISTS)),
    )
)
