"""A fight as its players are shown it: gauges, status lines and the picture."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Json
from mush.engine.shown import FighterStatus, Looks
from mush.ground import paths
from mush.ground.picture import picture as ground_picture
from mush.ground.scene import scene_of
from mush.rules.magnum import charges, moving, objectives, stealth
from mush.rules.magnum.sight import wounds_of
from mush.rules.magnum.unit import OUT, Gun, Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

_LYING_FEET = 1.0


def vitals(unit: Unit) -> dict[str, int]:
    """AP and morale can pass their usual most, and then the maximum goes with them."""
    return {
        "hp": unit.hp,
        "maxhp": unit.max_hp,
        "ap": unit.ap,
        "maxap": max(unit.max_ap, unit.ap),
        "morale": unit.morale,
        "maxmorale": max(unit.max_morale, unit.morale),
    }


def _plain_to_see(unit: Unit) -> list[str]:
    signs = {"crouched": unit.crouched, "bleeding": unit.bleeding, "panicked": unit.panicked}
    return [sign for sign, holds in signs.items() if holds and unit.up]


def _conditions(fight: "MagnumFight", unit: Unit) -> list[str]:
    if unit.state == OUT:
        return ["stable" if unit.dying is None else f"dying ({unit.dying})"]
    known = {"watching": unit.watching, "noticed": stealth.is_noticed(fight, unit)}
    return _plain_to_see(unit) + [sign for sign, holds in known.items() if holds]


def looks(unit: Unit) -> Looks:
    wounds = [wounds_of(unit)] if unit.up and unit.hp < unit.max_hp else []
    name = unit.weapon.name if unit.weapon else None
    return Looks(unit.side, unit.state, (*wounds, *_plain_to_see(unit)), name, place=unit.place)


def status(fight: "MagnumFight", unit: Unit) -> FighterStatus:
    ready = unit.can_act and unit.side == fight.phase and not fight.over
    gun, weapon = unit.gun, unit.weapon
    # Only what matters now, so that the line fits 80 columns.
    plan = f"ammo {gun.loaded}/{weapon.magazine}" if gun and weapon and ready else ""
    turn = "ready" if ready else "done" if unit.side == fight.phase else f"{fight.phase} to act"
    turn = turn if unit.up else ""
    line = unit.state, tuple(_conditions(fight, unit)), ready, turn, plan
    busy = unit.up and not fight.over
    return FighterStatus(*line, unit.side, busy, unit.place, unit.modifiers)


def _gun_line(unit: Unit, gun: Gun) -> str:
    def rounds(kind: str) -> str:
        return unit.book.ammunition[kind].name if kind else "loads"

    weapon = unit.fitted(gun.key)
    spare = ", ".join(f"{n} {rounds(kind)}" for kind, n in sorted(gun.spare.items()) if n)
    loaded = f"{gun.loaded}/{weapon.magazine} {rounds(gun.ammunition)}"
    return f"{weapon.name}, {loaded}; spare: {spare or 'none'}"


def particulars(fight: "MagnumFight", unit: Unit) -> list[tuple[str, str]]:
    book, load = fight.book, unit.laden()
    lines = [
        ("In hand" if key == unit.held else "Carried", _gun_line(unit, gun))
        for key, gun in unit.guns.items()
    ]
    items = ", ".join(f"{book.items[key].name} x{n}" for key, n in sorted(unit.items.items()))
    return [
        *lines,
        ("Items", items or "none"),
        ("Armour", book.armour[unit.sheet.armour].name),
        ("Load", f"{float(load.perceived):g} of {load.carry} kg; {load.ap} AP a round"),
        ("Efficiency", f"{unit.efficiency}%"),
        *(("Objective", line) for line in objectives.sentences(fight, unit.side)),
        *(("Charge", charges.sentence(fight, one)) for one in charges.known(fight, unit.side)),
    ]


def picture(fight: "MagnumFight", me: Unit | None, whole: bool) -> Json:
    side, name_of = me.side if me else None, fight.field.layout.name_of
    drawn = ground_picture(fight.field, side, whole)
    entries = {entry["id"]: entry | {"state": "unknown"} for entry in drawn["fighters"]}
    for unit in fight.units.values():
        if not (whole or fight.sees(me.id if me else None, unit.id)):
            continue
        if not unit.up:
            entries[unit.id] = {
                "id": unit.id,
                "tile": unit.place,
                "side": unit.side,
                "friend": unit.side == side,
                "feet": _LYING_FEET,
                "eye_feet": _LYING_FEET,
                "stale": False,
            }
        if unit.id in entries:
            entries[unit.id]["state"] = unit.state
            if unit.side == fight.phase and (whole or unit.side == side):
                entries[unit.id]["resolved"] = unit.up and not unit.can_act
    drawn["fighters"] = [entries[who] for who in sorted(entries)]
    drawn["charges"] = [charges.drawn(fight, one) for one in charges.known(fight, side, whole)]
    if me is not None:
        costs = moving.reach(fight, me) if me.id in fight.waiting_for() else {}
        reach = {name_of(cell): f"{ap:g} AP" for cell, ap in costs.items() if ap}
        drawn |= {"you": me.id, "reach": reach, "threat": _threat(fight, me), "threatened": True}
    return drawn


def _threat(fight: "MagnumFight", me: Unit) -> list[str]:
    """The known tiles that the enemies in sight have in view and within their guns' range."""
    ground, cells = fight.known(me), set()
    scene = scene_of(ground)
    for foe in fight.seen_foes(me.side):
        eye, tiles = scene.eye(foe.cell, foe.feet), foe.weapon.range.max if foe.weapon else 1
        for cell in ground.around(foe.cell, tiles):
            fit = cell not in cells and ground.has_seen(cell) and ground.walkable(cell)
            if fit and scene.spots(eye, cell, fight.book.tactics.standing_feet, 0.0):
                cells.add(cell)
    return [ground.layout.name_of(cell) for cell in sorted(cells)]


def in_ap(fight: "MagnumFight", unit: Unit, tile: str, survey: Json, whole: bool) -> Json:
    """A tile's survey, with the steps out of it priced in AP."""
    ground, layout = fight.field if whole else fight.known(unit), fight.field.layout
    walk, sneak = (moving.step_cost(fight.book, unit, low) for low in (False, True))
    steps = {
        name: f"{walk(step):g} AP, or {sneak(step):g} sneaking"
        for step in paths.steps_from(ground, layout.cell(tile) or 0)
        if not step.climb and (name := layout.name_of(step.cell)) in survey["steps"]
    }
    return survey | {"steps": steps}
