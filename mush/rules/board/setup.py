"""A fight's `[setup]`: its encounters, and the supplies to see the party through them."""

import re
from collections.abc import Mapping

import attrs

from mush.datafile import BadValue, between, structure
from mush.engine.inputs import Json
from mush.engine.rulebooks import require
from mush.rules.board.book import Book
from mush.rules.board.shape import Shape, Size, name_of, shape_of

MOST_ENCOUNTERS = 30

_SIZE = re.compile(r"\s*([1-4])\s*x\s*([1-4])\s*", re.IGNORECASE)


def _size(key: str, written: str) -> Size:
    if not (found := _SIZE.fullmatch(written)):
        raise ValueError(f'\'{key}\' must be columns by rows, from "1x1" to "4x4"')
    return int(found[1]), int(found[2])


@attrs.frozen
class Encounter:
    name: str = "Skirmish"
    text: str = ""
    left: str = "4x4"
    right: str = "4x4"
    surfaces: Mapping[str, str] = attrs.field(factory=dict)
    shape: Shape = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        shape = shape_of(_size("left", self.left), _size("right", self.right))
        object.__setattr__(self, "shape", shape)

    def ground(self, book: Book) -> dict[int, str]:
        laid = {self.shape.cell(slot): name.lower() for slot, name in self.surfaces.items()}
        known = book.reactions.surfaces
        return {cell: name for cell, name in laid.items() if cell is not None and name in known}


@attrs.frozen
class Setup:
    party: str | None = None
    supplies: int = attrs.field(default=0, validator=between(0, 1000))
    encounters: tuple[Encounter, ...] = (Encounter(),)

    def __attrs_post_init__(self) -> None:
        if not 1 <= len(self.encounters) <= MOST_ENCOUNTERS:
            raise ValueError(f"'encounters' must have from 1 to {MOST_ENCOUNTERS} entries")

    def to_json(self) -> Json:
        stored = attrs.asdict(self, filter=lambda field, _: field.init)
        return stored | {"encounters": list(stored["encounters"])}


def read_setup(book: Book, table: Json) -> Setup:
    setup = structure(table, Setup, "", "setup")
    lasting = [name for name, kind in book.reactions.surfaces.items() if not kind.fleeting]
    for number, encounter in enumerate(setup.encounters, 1):
        for slot, name in encounter.surfaces.items():
            at = f"setup.encounters[{number}].surfaces.{slot[:20]}"
            if encounter.shape.cell(slot) is None:
                slots = ", ".join(map(name_of, encounter.shape.cells))
                raise BadValue("", at, f"there is no such slot; this board has {slots}")
            require([name.lower()], lasting, "", at)
    return setup
