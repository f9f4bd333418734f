"""One member of a squad, and all that a fight can change about them."""

import json
from functools import lru_cache
from typing import Any

import attrs

from mush.engine.inputs import FighterId, Json
from mush.engine.rulebooks import unstructure
from mush.ground.layout import Cell
from mush.rules.magnum import wounds
from mush.rules.magnum.ballistics import fitted
from mush.rules.magnum.book import Book
from mush.rules.magnum.sheet import Sheet, Stats, figure, read_sheet
from mush.rules.magnum.tables import Weapon

OK, OUT, DEAD = "ok", "out", "dead"

_NOT_STORED = ("book", "stats", "cell", "sheet", "guns")


@attrs.frozen
class Gun:
    key: str
    ammunition: str  # The kind that is loaded. Empty for a weapon that has no kinds.
    loaded: int
    spare: dict[str, int]  # Rounds, by kind.


@attrs.define
class Unit:
    """A fighter in a Magnum fight."""

    book: Book = attrs.field(repr=False, eq=False)
    id: FighterId
    side: str
    sheet: Sheet
    stats: Stats
    hp: int
    morale: int
    ap: int = 0
    refreshed: int = 0  # The round in which it last gained AP.
    cell: Cell = 0
    place: str | None = None  # The name of that tile.
    state: str = OK
    crouched: bool = False
    bleeding: int = 0  # Hit points a round.
    dying: int | None = None  # Rounds left.
    panicked: bool = False
    done: bool = False
    watching: bool = False
    called: tuple[FighterId, ...] = ()  # The foes that an ally has pointed out to it.
    held: str | None = None
    guns: dict[str, Gun] = attrs.Factory(dict)
    items: dict[str, int] = attrs.Factory(dict)
    modifiers: dict[str, int] = attrs.Factory(dict)  # A GM's.
    role: str = ""  # A hint for bots, as is the route.
    route: tuple[str, ...] = ()
    kills: int = 0

    @classmethod
    def fresh(cls, book: Book, who: FighterId, side: str, sheet: Sheet) -> "Unit":
        stats = figure(book, sheet)
        unit = cls(book, who, side, sheet, stats, stats.hp, stats.morale, items=dict(sheet.items))
        for key in (sheet.weapon, sheet.sidearm):
            if key and key not in unit.guns and not (weapon := unit.fitted(key)).is_melee:
                chosen = sheet.ammunition if key == sheet.weapon else None
                kind = chosen or next(iter(weapon.ammunition), "")
                spare = {kind: weapon.spare * weapon.magazine}
                unit.guns[key] = Gun(key, kind, weapon.magazine, spare)
        unit.held = next(iter(unit.guns), None)
        return unit

    @property
    def up(self) -> bool:
        return self.state == OK

    @property
    def can_act(self) -> bool:
        return self.state == OK and self.ap > 0 and not self.done and not self.panicked

    @property
    def max_hp(self) -> int:
        return self.stats.hp

    @property
    def max_morale(self) -> int:
        """Its morale at 100%."""
        return self.stats.morale

    @property
    def max_ap(self) -> int:
        """What it gains in a round, under the load that it has now."""
        return self.laden().ap

    def laden(self) -> Stats:
        """Its figures with what it still carries."""
        sheet, weapons = self.sheet, self.book.weapons
        weapon, sidearm = (
            key if key and (key in self.guns or weapons[key].is_melee) else None
            for key in (sheet.weapon, sheet.sidearm)
        )
        if (weapon, sidearm, self.items) == (sheet.weapon, sheet.sidearm, sheet.items):
            return self.stats
        lighter = attrs.evolve(sheet, weapon=weapon, sidearm=sidearm, items=self.items)
        return figure(self.book, lighter)

    @property
    def efficiency(self) -> int:
        own = wounds.efficiency(
            self.hp, self.max_hp, self.sheet.level, self.morale, self.max_morale
        )
        return min(100, max(5, own + self.modifiers.get("efficiency", 0)))

    @property
    def feet(self) -> float:
        return self.book.tactics.feet(self.crouched)

    @property
    def gun(self) -> Gun | None:
        return self.guns.get(self.held or "")

    @property
    def weapon(self) -> Weapon | None:
        """The gun in its hand, with its attachments."""
        return self.fitted(self.held) if self.held else None

    def fitted(self, key: str) -> Weapon:
        return fitted(self.book, key, self.sheet.attachments if key == self.sheet.weapon else ())

    def use(self, item: str) -> None:
        self.items[item] -= 1
        if not self.items[item]:
            del self.items[item]

    def copy(self) -> "Unit":
        return attrs.evolve(
            self, guns=dict(self.guns), items=dict(self.items), modifiers=dict(self.modifiers)
        )

    def to_json(self) -> Json:
        names = (field.name for field in attrs.fields(Unit) if field.name not in _NOT_STORED)
        values = ((name, getattr(self, name)) for name in names)
        stored = {name: unstructure(v) if isinstance(v, tuple | dict) else v for name, v in values}
        guns = {key: attrs.asdict(gun) for key, gun in self.guns.items()}
        return stored | {"sheet": self.sheet.to_json(), "guns": guns}

    @classmethod
    def from_json(cls, book: Book, stored: Json) -> "Unit":
        """Whatever is left out is as it would be in a fresh unit."""
        unit = _recruited(book, stored["id"], stored["side"], json.dumps(stored["sheet"]))
        kept: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in stored.items()
            if name != "sheet"
        }
        if "guns" in kept:
            kept["guns"] = {key: Gun(**gun) for key, gun in kept["guns"].items()}
            kept.setdefault("held", None)
        return attrs.evolve(unit, **kept).copy()


@lru_cache(maxsize=1024)
def _recruited(book: Book, who: FighterId, side: str, sheet: str) -> Unit:
    """A fight is restored for each order that a bot gives, and its sheets seldom change."""
    return Unit.fresh(book, who, side, read_sheet(book, json.loads(sheet), "stored unit"))
