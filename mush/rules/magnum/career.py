"""A player's Magnum character between missions: creation, loadout, levels and checks."""

import re
from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

import attrs

from mush.datafile import BadValue
from mush.engine.career import Career, Check, Section, forgiving
from mush.engine.dice import Dice
from mush.engine.inputs import FighterId, Json
from mush.rules.magnum import choosing, describe
from mush.rules.magnum.book import Book, key_of, lookup
from mush.rules.magnum.challenge import lock_resistance, rate
from mush.rules.magnum.sheet import ATTRIBUTE_NAMES, SKILL_NAMES, Sheet, Stats, figure, read_sheet
from mush.rules.magnum.tables import MAX_LEVEL, WayName

if TYPE_CHECKING:
    from mush.engine.fight import Fight

_TESTED = ATTRIBUTE_NAMES | SKILL_NAMES
_HIGHEST_RESISTANCE = 110
_GEAR = ("traits", "weapon", "attachments", "ammunition", "sidearm", "melee", "armour", "items")


class MagnumCareer(Career):
    """Makes, equips and advances Magnum characters."""

    depends = MappingProxyType({"attachments": "weapon", "ammunition": "weapon"})

    def __init__(self, book: Book) -> None:
        self.book = book
        self._split = forgiving(self._exactly, self.depends)
        self._loosely = forgiving(lambda sheet: read_sheet(book, sheet, "sheet"), self.depends)

    def _exactly(self, sheet: Json) -> Sheet:
        """A file may shorten a name, but a kept key must not pass for the start of another."""
        own = read_sheet(self.book, sheet, "sheet")
        for key in _GEAR:
            kept, found = sheet.get(key), getattr(own, key)
            if kept and (kept != found if isinstance(kept, str) else not {*found} <= {*kept}):
                raise BadValue("sheet", key, "is not in the data")
        return own

    def _read(self, sheet: Json) -> Sheet:
        return self._split(sheet)[0]

    def unusable(self, sheet: Json) -> Json:
        return self._split(sheet)[1]

    def fresh(self) -> Json:
        return self._loosely(dict(self.book.advancement.recruit))[0].to_json()

    def usable(self, sheet: Json) -> Json:
        return self._read(sheet).to_json()

    def describe(self, sheet: Json) -> Sequence[Section]:
        return describe.sheet_sections(self.book, self._read(sheet))

    def choices(self, sheet: Json, topic: str = "") -> Sequence[Section]:
        if topic:
            return describe.catalogue(self.book, topic)
        return describe.choice_sections(self.book, self._read(sheet))

    def progress(self, sheet: Json) -> str:
        return describe.progress(self.book, self._read(sheet))

    def choose(self, sheet: Json, what: str, value: str, free: bool = False) -> Json:
        if key_of(what) == "reset":
            if not free and sheet.get("missions"):
                raise ValueError("Only a wizard can start a sheet afresh after its first mission.")
            earned = ("level", "experience", "missions")
            return self.fresh() | {key: sheet[key] for key in earned if key in sheet}
        chosen = choosing.choose(self.book, self._read(sheet), what, value, free)
        return self.keeping(sheet, chosen.to_json())

    def award(self, sheet: Json, points: int) -> Json:
        had = self._read(sheet)
        if had.experience + points < 0:
            raise ValueError(f"Only {had.experience} experience is not yet part of a level.")
        return self.keeping(sheet, self._earn(had, points).to_json())

    def worth(self, fight: "Fight", who: FighterId) -> int:
        rules, status = self.book.advancement, fight.status(who)
        if fight.winner == status.side:
            return rules.won + (rules.standing if status.state == "ok" else 0)
        return rules.lost if fight.winner is not None and fight.begun else 0

    def reward(self, sheet: Json, points: int) -> tuple[Json, str]:
        had = self._read(sheet)
        now = attrs.evolve(self._earn(had, points), missions=had.missions + 1)
        news = f"You earn {points} experience."
        if now.level > had.level:
            left = choosing.skill_points(self.book, now)
            news += f" You are now level {now.level}, with {left} skill points to spend."
        return self.keeping(sheet, now.to_json()), news

    def check(
        self, sheet: Json, what: str, against: str, dice: Dice, other: Json | None = None
    ) -> Check:
        own = self._read(sheet)
        tested = lookup(what, _TESTED, "the skills and attributes")
        if other is not None:
            attribute = lookup(against, ATTRIBUTE_NAMES, "the attributes, which alone can resist")
            resistance = self._stats(other).resistance(attribute)
            named = ATTRIBUTE_NAMES[attribute]
        elif re.fullmatch(r"[+-]?[0-9]+", against := against.strip()):
            if len(against) > 4 or not 1 <= (resistance := int(against)) <= _HIGHEST_RESISTANCE:
                raise ValueError(f"A resistance is from 1 to {_HIGHEST_RESISTANCE}.")
            named = str(resistance)
        else:
            named, resistance = self._lock(own, tested, against)
        challenge = figure(self.book, own).challenge(tested)
        needs = rate(self.book.options.constant, challenge, resistance)
        (rolled,) = dice.roll("check", "check", 1, 100)
        return Check(f"{_TESTED[tested]} against {named}", needs, rolled, rolled <= needs)

    def value(self, sheet: Json, what: str) -> str:
        return describe.value(self.book, self._read(sheet), what)

    def _lock(self, sheet: Sheet, tested: str, against: str) -> tuple[str, int]:
        key = self.book.find("locks", against)
        name = self.book.locks[key].name
        ways: tuple[WayName, ...]
        if tested == "security":
            ways = ("pick", "hack")
        elif tested == "STR":
            ways = ("pry",)
        elif any(weapon.skill == tested for weapon in self.book.weapons.values()):
            ways = ("attack",)
        else:
            raise ValueError("A lock is tested with Security, Strength or a weapon's skill.")
        offered = (lock_resistance(self.book, key, way, sheet.items) for way in ways)
        if (least := min(filter(None, offered), default=None)) is None:
            raise ValueError(f"With what you carry, {_TESTED[tested]} cannot beat the {name}.")
        return f"the {name} ({least})", least

    def _earn(self, sheet: Sheet, points: int) -> Sheet:
        cost, total = self.book.advancement.level_cost, sheet.experience + points
        levels = min(total // cost, MAX_LEVEL - sheet.level)
        left = min(total - levels * cost, cost)
        return attrs.evolve(sheet, level=sheet.level + levels, experience=left)

    def _stats(self, sheet: Json) -> Stats:
        return figure(self.book, self._read(sheet))
