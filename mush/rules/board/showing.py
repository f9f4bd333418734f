"""A fight as its players are shown it: gauges, status lines and the picture."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Json
from mush.engine.shown import FighterStatus
from mush.rules.board import aiming, blows
from mush.rules.board.fighter import Fighter
from mush.rules.board.glossary import action_text, surface_text
from mush.rules.board.pathing import closed_by
from mush.rules.board.shape import LEFT, RIGHT, cells_of, name_of
from mush.rules.board.tables import ATTRIBUTES

if TYPE_CHECKING:
    from mush.rules.board.fight import BoardFight


def vitals(fighter: Fighter) -> dict[str, int]:
    return {
        "health": fighter.health,
        "maxhealth": fighter.max_health,
        "heat": fighter.heat,
        "maxheat": fighter.max_heat,
    }


def conditions(fight: "BoardFight", fighter: Fighter) -> list[str]:
    surface = fight.under(fighter)
    signs = {"shielding": fighter.shielding, "stunned": fighter.stunned, f"in {surface}": surface}
    return [sign for sign, holds in signs.items() if holds]


def status(fight: "BoardFight", fighter: Fighter) -> FighterStatus:
    acting = fight.acting
    turn = "resting" if fight.resting else f"{acting.id} to act" if acting else ""
    ready = fighter.id in fight.waiting_for()
    line = fighter.state, tuple(conditions(fight, fighter)), ready, turn, ""
    busy = fighter.up and not fight.over
    return FighterStatus(*line, fighter.side, busy, fighter.place, fighter.modifiers)


def particulars(fight: "BoardFight", fighter: Fighter) -> list[tuple[str, str]]:
    book, kind, underfoot = fight.book, fighter.kind, fight.under(fighter)
    weapon = book.weapons[kind.weapon]
    numbers = ", ".join(f"{name.title()} {getattr(kind.attributes, name):+}" for name in ATTRIBUTES)
    lines = [
        ("Kind", f"{kind.name}, level {kind.level}"),
        ("Attributes", numbers),
        ("Weapon", f"{weapon.name}, d{weapon.die}"),
        ("Defence", str(blows.total(blows.defence_terms(book, fighter, underfoot)))),
    ]
    for key in kind.actions:
        action = book.actions.get(key)
        lines.append((key.title(), action_text(action) if action else "closes the slots round it"))
    if kind.immune:
        lines.append(("Immune to", ", ".join(kind.immune)))
    if fighter.half == LEFT and (count := len(fight.setup.encounters)) > 1:
        lines.append(("Encounter", f"{fight.encounter.name}, {fight.stage} of {count}"))
        lines.append(("Supplies", str(fight.supplies)))
    return lines


def picture(fight: "BoardFight", me: Fighter | None) -> Json:
    """The fallen are not in it, since they take up no slot."""
    shape, book = fight.shape, fight.book
    shields = fight.mask(LEFT, shielding=True) | fight.mask(RIGHT, shielding=True)
    free = aiming.steps(fight, me) if me and me.id in fight.waiting_for() else []
    return {
        "kind": "board",
        "name": fight.encounter.name,
        "text": fight.encounter.text,
        "width": shape.width,
        "height": shape.height,
        "front": shape.front,
        "slots": [name_of(cell) for cell in shape.cells],
        "surfaces": {name_of(cell): name for cell, name in sorted(fight.surfaces.items())},
        "legend": {
            name: {
                "glyph": surface.glyph,
                "colour": surface.colour,
                "name": name,
                "effect": surface_text(book, name),
            }
            for name, surface in book.reactions.surfaces.items()
        },
        "closed": [name_of(cell) for cell in cells_of(closed_by(shape, shields))],
        "fighters": [
            {
                "id": fighter.id,
                "tile": fighter.place,
                "side": fighter.side,
                "friend": me is not None and fighter.half == me.half,
                "state": fighter.state,
                "kind": fighter.kind.name,
                **vitals(fighter),
                "conditions": conditions(fight, fighter),
            }
            for fighter in fight.standing(LEFT) + fight.standing(RIGHT)
        ],
        "order": [] if fight.over or fight.resting else [one.id for one in fight.in_turn()],
        "you": me.id if me else None,
        "reach": {name_of(cell): "free" if fight.resting else "a turn" for cell in free},
        "supplies": fight.supplies,
        "resting": fight.resting,
        "encounter": [fight.stage, len(fight.setup.encounters)],
    }
