"""How much of a body can be seen. Cover is the rest. Range is `Knowledge.seen_by`'s business."""

from mush.engine.inputs import FighterId
from mush.ground.field import Cell, Field
from mush.ground.scene import scene_of


def exposure(field: Field, viewer: FighterId, other: FighterId) -> float:
    """From 0 to 1."""
    one, two = field.bodies[viewer], field.bodies[other]
    scene = scene_of(field)
    eye = scene.eye(one.cell, one.feet_tall, one.raised)
    return scene.exposure(eye, two.cell, two.feet_tall, two.raised)


def exposure_from(
    field: Field, cell: Cell, feet_tall: float, other_cell: Cell, other_feet: float
) -> float:
    """The same for two who might stand there, on the true ground or as a side remembers it."""
    scene = scene_of(field)
    return scene.exposure(scene.eye(cell, feet_tall), other_cell, other_feet)


def sees_cell(field: Field, viewer: FighterId, cell: Cell) -> bool:
    body, scene = field.bodies[viewer], scene_of(field)
    view = scene.view(scene.eye(body.cell, body.feet_tall, body.raised))
    return viewer not in field.fog.blind and bool(view >> cell & 1)
