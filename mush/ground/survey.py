"""One tile in detail, as `Fight.survey` gives it."""

from mush.engine.inputs import Json
from mush.ground.field import Field
from mush.ground.paths import Ground, Step, steps_from


def survey(field: Field, side: str | None, tile: str, whole: bool = False) -> Json | None:
    """From a side's memory, or else the `whole` truth. An onlooker learns nothing more."""
    layout = field.layout
    if (cell := layout.cell(tile)) is None or (side is None and not whole):
        return None
    ground: Ground = field if whole or side is None else field.fog.known(side)
    grade, feature = ground.grade(cell), ground.feature(cell)
    terrain = ground.terrain(cell)
    barred = not terrain.passable or (feature is not None and feature.blocks_walk)
    steps = [] if barred else steps_from(ground, cell)
    return {
        "tn": max(terrain.tn, layout.rules.grades[grade].tn),
        "slope": f"grade {grade}" if grade else "flat",
        "steps": {layout.name_of(step.cell): _cost(step) for step in steps},
    }


def _cost(step: Step) -> str:
    if step.climb:
        return "a climb"
    return f"{step.yards:g} yd, TN {step.tn}" + ", difficult" * step.difficult
