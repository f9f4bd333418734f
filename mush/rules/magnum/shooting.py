"""Shots, bursts and intercepts, and their exact odds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import attrs

from mush.engine.inputs import Order
from mush.engine.shown import Preview
from mush.engine.verbs import ArgumentKind, Verb
from mush.ground import things
from mush.ground.field import Cell, Field
from mush.ground.scene import scene_of
from mush.rules.magnum import ballistics, challenge, elements
from mush.rules.magnum.actions import Action
from mush.rules.magnum.book import Book
from mush.rules.magnum.events import Attacked, Intercepted
from mush.rules.magnum.sight import Foe, foe_of
from mush.rules.magnum.tables import Armour, Roll, Weapon
from mush.rules.magnum.unit import Gun, Unit
from mush.text import capital

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

SHOOT, BURST, AIM = "shoot", "burst", "aim"
ROLLS = {"hit": (None, 100), "intercept": (1, 100), "penetration": (None, 20), "damage": (None, 20)}


class Odds(NamedTuple):
    modifiers: list[tuple[str, int]]  # Those of the first bullet.
    needs: list[int]  # On a d100, for each bullet.


def _armed(unit: Unit) -> tuple[Gun, Weapon]:
    gun, weapon = unit.gun, unit.weapon
    assert gun is not None and weapon is not None
    return gun, weapon


def ap_for(book: Book, unit: Unit, options: Sequence[str] = ()) -> int:
    _, weapon = _armed(unit)
    return (weapon.burst_ap if BURST in options else weapon.ap) + book.costs.aim * (AIM in options)


def fire_cost(fight: "MagnumFight", unit: Unit, options: Sequence[str] = ()) -> int:
    return ap_for(fight.book, unit, options)


def gun_obstacle(fight: "MagnumFight", unit: Unit) -> str | None:
    return "no_gun" if unit.gun is None else None if unit.gun.loaded else "empty"


def discharge(fight: "MagnumFight", unit: Unit, rounds: int = 1) -> None:
    gun, weapon = _armed(unit)
    unit.guns[gun.key] = attrs.evolve(gun, loaded=gun.loaded - rounds)
    fight.noise(unit.cell, weapon.noise, unit, "shot")


def odds(
    book: Book, ground: Field, unit: Unit, cell: Cell, foe: Foe, options: Sequence[str] = ()
) -> Odds | None:
    """For a shot from this tile, or None if the unit could see nothing of the foe from there."""
    scene = scene_of(ground)
    eye = scene.eye(cell, unit.feet)
    if not scene.spots(eye, foe.cell, foe.feet, 0.0):
        return None
    (gun, weapon), values, numbers = _armed(unit), book.modifiers, book.tactics
    shown, burst = 100 * scene.exposure(eye, foe.cell, foe.feet), BURST in options
    cover = values.cover_low if shown <= numbers.cover_low_shown else 0
    found = [
        *ballistics.shot_modifiers(weapon, ground.distance(cell, foe.cell)),
        ("cover", values.cover_high if shown <= numbers.cover_high_shown else cover),
        ("concealment", values.concealment * bool(ground.terrain(foe.cell).concealment)),
        *elements.modifiers(book, ground, cell, foe.cell),
        ("crouching target", values.crouched * foe.crouched),
        ("ammunition", book.ammunition[gun.ammunition].bonus if gun.ammunition else 0),
        ("aim", values.aim * (AIM in options)),
        ("grip", weapon.burst_bonus * burst),
        ("called out", numbers.called * (foe.id in unit.called)),
        ("GM", unit.modifiers.get("hit", 0)),
    ]
    total, skill = sum(value for _, value in found), unit.stats.challenge(weapon.skill)
    resistance, efficiency = foe.agility * 5 + foe.level, unit.efficiency
    needs = [
        challenge.rate(
            book.options.constant, skill, resistance, total + n * values.burst, efficiency
        )
        for n in range(min(weapon.burst, gun.loaded) if burst else 1)
    ]
    return Odds([(label, value) for label, value in found if value], needs)


def chance_from(
    book: Book, ground: Field, unit: Unit, cell: Cell, foe: Foe, options: Sequence[str] = ()
) -> int:
    """In 100, for the first bullet. It is 0 with no gun or no line of fire."""
    found = odds(book, ground, unit, cell, foe, options) if unit.gun else None
    return found.needs[0] if found and found.needs else 0


def _load(book: Book, unit: Unit) -> tuple[Roll, Roll, int]:
    """The damage roll, the penetration roll, and the percentage of damage."""
    gun, weapon = _armed(unit)
    percent = book.ammunition[gun.ammunition].damage if gun.ammunition else 100
    return weapon.damage, ballistics.penetration_roll(book, weapon, gun.ammunition), percent


def damage_a_hit(book: Book, unit: Unit, foe: Foe) -> float:
    """On average."""
    return _mean(*_load(book, unit), book.armour[foe.armour or "none"])


@lru_cache(maxsize=1024)
def _mean(damage: Roll, penetration: Roll, percent: int, armour: Armour) -> float:
    return float(ballistics.mean(ballistics.damage_odds(damage, penetration, armour, percent)))


def odds_at(fight: "MagnumFight", unit: Unit, target: Unit, options: Sequence[str] = ()) -> Odds:
    found = odds(fight.book, fight.field, unit, unit.cell, foe_of(target), options)
    assert found is not None
    return found


def obstacle(fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    if problem := gun_obstacle(fight, unit):
        return problem
    if BURST in order.options and not _armed(unit)[1].burst:
        return "no_burst"
    if order.target is None:
        return "no_target"
    target = fight.units.get(order.target)
    if target is None or not fight.side_sees(unit.side, target):
        return "unseen_target"
    if target.side == unit.side:
        return "own_side"
    if not target.up:
        return "target_down"
    return None if fight.field.fog.seen_by(unit.id, target.id) else "no_line"


def _wound(fight: "MagnumFight", unit: Unit, victim: Unit, hits: int, order: Order | None) -> int:
    """The damage of this many bullets, each with its own penetration."""
    (damage, penetration, percent), armour = _load(fight.book, unit), victim.sheet.armour

    def totals(label: str, roll: Roll) -> list[int]:
        count = roll.count
        faces = fight.roll(unit, label, hits * count, roll.sides, order) if hits * count else []
        return [sum(faces[n * count : (n + 1) * count]) + roll.plus for n in range(hits)]

    worn = fight.book.armour[armour]
    rolled = zip(totals("penetration", penetration), totals("damage", damage), strict=True)
    return sum(ballistics.damage(n, level - worn.absorbs, worn, percent) for level, n in rolled)


def _fire(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    target, (_, weapon) = fight.units[order.target or ""], _armed(unit)
    needs = odds_at(fight, unit, target, order.options).needs
    sparks = _always_ignites(fight.book, unit)
    faces = fight.roll(unit, "hit", len(needs), 100, order)
    hits = sum(face <= need for face, need in zip(faces, needs, strict=True))
    damage = _wound(fight, unit, target, hits, order)
    discharge(fight, unit, len(needs))
    outcome = "burst_" * (len(needs) > 1) + ("hit" if damage else "stopped" if hits else "miss")
    rolls = {f"bullet {n + 1}" if n else "hit": [face] for n, face in enumerate(faces)}
    shot = Attacked(unit.id, target.id, SHOOT, weapon.name, outcome, hits > 0, damage, hits)
    shot.shots, shot.needs, shot.rolls = len(needs), needs[0], rolls
    fight.tell(shot)
    fight.hurt(target, damage, unit, weapon.bleeds)
    if hits and weapon.blast:
        _splash(fight, unit, target, weapon)
    if hits and sparks:
        elements.kindle(fight, [target.cell], unit)


def _always_ignites(book: Book, unit: Unit) -> bool:
    gun, weapon = _armed(unit)
    load = book.ammunition.get(gun.ammunition)
    return weapon.ignites == 100 or (load is not None and load.ignites)


def _splash(fight: "MagnumFight", unit: Unit, target: Unit, weapon: Weapon) -> None:
    """Flame and shells catch everyone else who stands near, on any side."""
    cells = things.blast(fight.field, target.cell, weapon.blast)
    for victim in fight.units.values():
        if victim.up and victim.cell in cells and victim.id not in (unit.id, target.id):
            stream = unit.id if fight.side_sees(unit.side, victim) else victim.id
            damage, penetration, percent = _load(fight.book, unit)
            level, rolled = (
                sum(fight.dice.roll(stream, label, roll.count, roll.sides, aside="splash"))
                + roll.plus
                for label, roll in (("penetration", penetration), ("damage", damage))
            )
            worn = fight.book.armour[victim.sheet.armour]
            dealt = ballistics.damage(rolled, level - worn.absorbs, worn, percent)
            outcome = "hit" if dealt else "stopped"
            fight.tell(Attacked(unit.id, victim.id, "splash", weapon.name, outcome, True, dealt))
            fight.hurt(victim, dealt, unit, weapon.bleeds)


def interceptors(fight: "MagnumFight", mover: Unit) -> list[Unit]:
    """The enemies who see what it has just done, have a shot worth its AP, and are quick enough."""
    fog, book, found = fight.field.fog, fight.book, []
    for who in fog.watchers(mover.id) if mover.up else ():
        foe = fight.units[who]
        if fog.is_hidden(mover.id, foe.side):
            continue
        if foe.panicked or gun_obstacle(fight, foe) or foe.ap < ap_for(book, foe):
            continue
        if odds_at(fight, foe, mover).needs[0] < book.tactics.intercept_least:
            continue
        modifiers = book.modifiers.intercept + book.tactics.watching * foe.watching
        skill, resistance = foe.stats.challenge("awareness"), mover.stats.resistance("AGI")
        needs = fight.rate(skill, resistance, modifiers, foe.efficiency)
        if fight.dice.roll(who, "intercept", 1, 100, aside=f"intercept {mover.id}")[0] <= needs:
            found.append(foe)
    return found


def fire_intercepts(fight: "MagnumFight", mover: Unit, foes: Sequence[Unit]) -> None:
    for foe in foes:
        order = Order(foe.id, SHOOT, mover.id)
        if foe.up and not obstacle(fight, foe, order):
            foe.ap -= ap_for(fight.book, foe)
            fight.noise(foe.cell, 0, foe, "shot")  # It is seen before it is named.
            fight.tell(Intercepted(foe.id, mover.id))
            _fire(fight, foe, order)


def _preview(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    """Its chance is that of at least one hit."""
    book, target, (gun, weapon) = fight.book, fight.units[order.target or ""], _armed(unit)
    modifiers, needs = odds_at(fight, unit, target, order.options)
    misses = 1
    for need in needs:
        misses *= 100 - need
    every, each = 100 ** len(needs), damage_a_hit(book, unit, foe_of(target))
    skill = f"{unit.stats.challenge(weapon.skill)} against {target.stats.resistance('AGI')}"
    notes = [(weapon.skill.replace("_", " ").title(), skill)]
    notes += [("Distance", f"{fight.field.distance(unit.cell, target.cell)} tiles")]
    notes += [(capital(label), f"{value:+}%") for label, value in modifiers]
    if unit.efficiency < 100:
        notes.append(("Efficiency", f"{unit.efficiency}%"))
    if len(needs) > 1:
        notes.append(("Burst", f"{book.modifiers.burst:+}% for each further bullet"))
        notes.append(("Bullets", ", ".join(f"{need}%" for need in needs)))
    notes.append(("Damage", f"{each:.1f} a hit, {each * sum(needs) / 100:.1f} expected"))
    notes.append(("Loaded", f"{gun.loaded} of {weapon.magazine}"))
    if _always_ignites(book, unit):
        notes += elements.spark_notes(fight, unit, [target.cell])
    name_of = fight.field.layout.name_of
    line = things.flight(fight.known(unit), unit.cell, target.cell)[1:]
    struck = things.blast(fight.known(unit), target.cell, weapon.blast)
    return Preview(
        path=tuple(map(name_of, line)),
        reach=tuple(map(name_of, struck)),
        chance=(every - misses) / every,
        notes=tuple(notes),
    )


def offers(fight: "MagnumFight", unit: Unit) -> Iterator[Order]:
    if (weapon := unit.weapon) is not None:
        ways = [(), (AIM,), (BURST,)] if weapon.burst else [(), (AIM,)]
        for foe in fight.seen_foes(unit.side):
            yield from (Order(unit.id, SHOOT, foe.id, options=options) for options in ways)


ACTIONS = (
    Action(
        Verb(
            SHOOT,
            ArgumentKind.OPPONENT,
            "Fire the gun in hand. SHOOT/AIM costs more AP for a better chance, SHOOT/BURST fires"
            " several bullets, and SHOOT AT <tile> fires at a thing.",
            ("fire",),
        ),
        "attack",
        obstacle,
        lambda fight, unit, order: ap_for(fight.book, unit, order.options),
        _fire,
        _preview,
        offers,
        (AIM, BURST),
    ),
)
