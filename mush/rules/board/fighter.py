"""One fighter: the sheet that they were recruited with, and how they stand now."""

from collections.abc import Mapping

import attrs

from mush.datafile import BadValue, between, structure
from mush.engine.inputs import FighterId, Json
from mush.engine.rulebooks import require
from mush.rules.board.book import Book
from mush.rules.board.shape import LEFT, name_of
from mush.rules.board.tables import (
    MOST_LEVEL,
    SHIELD,
    Attribute,
    Attributes,
    Kind,
    lower_if_given,
    lowered,
)

OK, OUT, DEAD, WAITING = "ok", "out", "dead", "waiting"


@attrs.frozen(kw_only=True)
class Sheet:
    """Whatever it leaves out is the archetype's or the monster's."""

    archetype: str | None = attrs.field(default=None, converter=lower_if_given)
    monster: str | None = attrs.field(default=None, converter=lower_if_given)
    level: int | None = attrs.field(default=None, validator=between(1, MOST_LEVEL))
    attributes: Mapping[Attribute, int] = attrs.field(factory=dict)
    weapon: str | None = attrs.field(default=None, converter=lower_if_given)
    actions: tuple[str, ...] | None = None
    health: int | None = attrs.field(default=None, validator=between(1, 10_000))  # Not rolled.
    # A career's own, which a fight only carries.
    experience: int = attrs.field(default=0, validator=between(0, 10**9))
    missions: int = attrs.field(default=0, validator=between(0, 10**9))

    def to_json(self) -> Json:
        given = {key: value for key, value in attrs.asdict(self).items() if value}
        return given if self.actions is None else given | {"actions": list(self.actions)}


def read_sheet(book: Book, raw: Json, source: str, at: str = "") -> Sheet:
    sheet = structure(raw, Sheet, source, at)
    prefix = f"{at}." if at else ""
    if sheet.archetype and sheet.monster:
        raise BadValue(source, f"{prefix}monster", "give an archetype or a monster, not both")
    require([sheet.archetype], book.archetypes, source, f"{prefix}archetype")
    require([sheet.monster], book.monsters, source, f"{prefix}monster")
    require([sheet.weapon], book.weapons, source, f"{prefix}weapon")
    require(lowered(sheet.actions or ()), [*book.actions, SHIELD], source, f"{prefix}actions")
    structure(sheet.attributes, Attributes, source, f"{prefix}attributes")
    if sheet.archetype or sheet.monster:
        return sheet
    return attrs.evolve(sheet, archetype=next(iter(book.archetypes)))


def kind_of(book: Book, sheet: Sheet) -> Kind:
    """The archetype or monster, with the sheet's own choices laid over it."""
    kind = book.monsters[sheet.monster] if sheet.monster else book.archetypes[sheet.archetype or ""]
    chosen: Json = {str(name): value for name, value in sheet.attributes.items()}
    return attrs.evolve(
        kind,
        level=sheet.level or kind.level,
        attributes=attrs.evolve(kind.attributes, **chosen),
        weapon=sheet.weapon or kind.weapon,
        actions=kind.actions if sheet.actions is None else sheet.actions,
    )


@attrs.define
class Fighter:
    """A hero or monster on the board."""

    id: FighterId
    side: str
    sheet: Sheet
    kind: Kind
    max_heat: int
    heat: int
    max_health: int = 0  # Rolled when they first join a fight.
    health: int = 0
    post: str | None = None  # The slot that they ask for, or last stood in.
    encounter: int = 1
    half: int = LEFT
    cell: int | None = None  # None while they are not standing on the board.
    initiative: int = 0
    shielding: bool = False
    stunned: bool = False
    modifiers: dict[str, int] = attrs.field(factory=dict)  # A GM's. Replaced, never changed.

    @property
    def up(self) -> bool:
        return self.health > 0 or not self.max_health

    @property
    def state(self) -> str:
        if self.up:
            return WAITING if self.cell is None else OK
        return DEAD if self.sheet.monster else OUT

    @property
    def place(self) -> str | None:
        return None if self.cell is None else name_of(self.cell)

    def to_json(self) -> Json:
        stored = attrs.asdict(self, recurse=False)
        del stored["kind"]
        stored |= {"sheet": self.sheet.to_json(), "modifiers": dict(self.modifiers)}
        return stored | {"place": self.place or self.post}

    @classmethod
    def from_json(cls, book: Book, stored: Json) -> "Fighter":
        sheet = read_sheet(book, stored["sheet"], "sheet")
        fields = {key: value for key, value in stored.items() if key != "place"}
        return cls(**{**fields, "sheet": sheet, "kind": kind_of(book, sheet)})
