"""A player's hero between dungeons: archetype, weapon, levels and checks."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

import attrs

from mush.datafile import DataError
from mush.engine.career import Career, Check, Section, forgiving
from mush.engine.dice import Dice
from mush.engine.inputs import FighterId, Json
from mush.names import NoMatch, pick
from mush.rules.board.blows import D10, needs
from mush.rules.board.book import Book
from mush.rules.board.fighter import Sheet, kind_of, read_sheet
from mush.rules.board.tables import ATTRIBUTES, MOST_LEVEL, SHIELD, Attribute, Kind, Use, Weapon
from mush.text import listed

if TYPE_CHECKING:
    from mush.engine.fight import Fight

_NUMBER = re.compile(r"[+-]?[0-9]{1,4}")
_TOPICS = ("archetypes", "weapons", "actions", "monsters")
_HARDEST = 30
_MOST_EXPERIENCE = 10**6


class BoardCareer(Career):
    """`experience` is all that was ever earned. Each level earned buys a point of an attribute."""

    depends = MappingProxyType({"attributes": "archetype", "weapon": "archetype"})

    def __init__(self, book: Book) -> None:
        self.book = book
        self._split = forgiving(lambda sheet: read_sheet(book, sheet, "sheet"), self.depends)

    def _read(self, sheet: Json) -> Sheet:
        """The level follows from the experience, under whichever archetype is in use."""
        own = self._split(sheet)[0]
        return self._earn(own, 0) if own.level or own.experience else own

    def unusable(self, sheet: Json) -> Json:
        return self._split(sheet)[1]

    def fresh(self) -> Json:
        return self._read({}).to_json()

    def usable(self, sheet: Json) -> Json:
        return self._read(sheet).to_json()

    def describe(self, sheet: Json) -> Sequence[Section]:
        book, kind = self.book, kind_of(self.book, self._read(sheet))
        dice = kind.attributes.constitution
        health = f"Health {book.rules.base_health}" + f" + {dice}d{kind.die}" * bool(dice)
        heat = f"Heat {kind.level * book.rules.heat_per_level}"
        values = [f"{name.title()} {getattr(kind.attributes, name):+}" for name in ATTRIBUTES]
        weapon = book.weapons[kind.weapon]
        uses = (weapon.hit, weapon.damage, weapon.defence)
        hit, damage, defence = (getattr(kind.attributes, u.attribute) + u.bonus for u in uses)
        armed = f"To hit {hit:+}, damage d{weapon.die}{damage:+}, defence {defence}"
        return [
            Section("", [(kind.name, f"Level {kind.level}", health, heat), values]),
            Section("Weapon", [(weapon.name, armed)]),
            Section("Actions", [self._action_row(key) for key in kind.actions]),
        ]

    def _action_row(self, key: str) -> tuple[str, str]:
        if key == SHIELD:
            return key, "Closes the slots round you until your next turn."
        action = self.book.actions[key]
        return key, action.text + f" {action.heat} heat." * bool(action.heat)

    def choices(self, sheet: Json, topic: str = "") -> Sequence[Section]:
        if topic:
            return [self._catalogue(_one_of(topic, {name: name for name in _TOPICS}, "list"))]
        own = self._read(sheet)
        rows = [
            ("archetype=<name>", ", ".join(self.book.archetypes)),
            ("weapon=<name>", ", ".join(self._weapons(own))),
            ("<attribute>=+1", f"{', '.join(ATTRIBUTES)}: a point for each level earned"),
            ("Lists", ", ".join(_TOPICS)),
        ]
        return [Section("", rows)]

    def _catalogue(self, topic: str) -> Section:
        book = self.book
        if topic == "weapons":
            rows = [(key, _weapon_text(weapon)) for key, weapon in book.weapons.items()]
        elif topic == "actions":
            rows = [self._action_row(key) for key in (*book.actions, SHIELD)]
        else:
            kinds = book.archetypes if topic == "archetypes" else book.monsters
            rows = [(key, _kind_text(kind)) for key, kind in kinds.items()]
        return Section(topic.title(), rows)

    def progress(self, sheet: Json) -> str:
        own, cost = self._read(sheet), self.book.rules.level_cost
        level, points = kind_of(self.book, own).level, max(self._points(own), 0)
        towards = f" ({own.experience % cost}/{cost} XP)" * (level < MOST_LEVEL)
        return f"Level {level}{towards}. Attribute points to spend: {points}."

    def value(self, sheet: Json, what: str) -> str:
        own = self._read(sheet)
        kind = kind_of(self.book, own)
        values = attrs.asdict(kind.attributes) | {
            "archetype": own.archetype,
            "weapon": kind.weapon,
            "level": kind.level,
            "heat": kind.level * self.book.rules.heat_per_level,
            "experience": own.experience,
            "missions": own.missions,
        }
        return str(values[_one_of(what, {key: key for key in values}, "value")])

    def award(self, sheet: Json, points: int) -> Json:
        own = self._read(sheet)
        if points < -(loose := own.experience % self.book.rules.level_cost):
            raise ValueError(f"Only {loose} experience is not yet part of a level.")
        return self.keeping(sheet, self._earn(own, points).to_json())

    def choose(self, sheet: Json, what: str, value: str, free: bool = False) -> Json:
        own, book = self._read(sheet), self.book
        keys = ("archetype", "weapon", *ATTRIBUTES, "reset", *["level"] * free)
        key = _one_of(what, {key: key for key in keys}, "choice")
        if key == "reset":
            return self._become(own, next(iter(book.archetypes))).to_json()
        if not value:
            raise ValueError(f"Give it a value, as in: {key}={self.value(sheet, key)}")
        if key == "archetype":
            names = {key: kind.name for key, kind in book.archetypes.items()}
            chosen = _one_of(value, names, "archetype")
            if chosen != sheet.get("archetype", own.archetype):
                return self._become(own, chosen).to_json()
        elif key == "weapon":
            names = {
                k: book.weapons[k].name for k in (book.weapons if free else self._weapons(own))
            }
            weapon = None if value == "none" else _one_of(value, names, "weapon for you")
            own = attrs.evolve(own, weapon=weapon)
        elif key == "level":
            level, lowest = _number(value, kind_of(book, own).level), self._base(own).level
            if not lowest <= level <= MOST_LEVEL:
                raise ValueError(f"This hero's level is from {lowest} to {MOST_LEVEL}.")
            own = self._earn(own, (level - lowest) * book.rules.level_cost - own.experience)
        else:
            own = self._train(own, _attribute(key), value, free)
        try:
            return self.keeping(sheet, read_sheet(book, own.to_json(), "sheet").to_json())
        except DataError as error:
            raise ValueError(f"That cannot be: {error}") from None

    def _train(self, own: Sheet, name: Attribute, value: str, free: bool) -> Sheet:
        base = getattr(self._base(own).attributes, name)
        now = own.attributes.get(name, base)
        wanted = base if value == "none" else _number(value, now)
        most = base + self.book.rules.most_training
        if not free and not base <= wanted <= most:
            raise ValueError(f"This hero's {name.title()} is from {base} to {most}.")
        if not free and wanted - now > (left := max(self._points(own), 0)):
            raise ValueError(
                f"Attribute points: that takes {wanted - now}, and you have {left}."
                " Each level earned gives one."
            )
        return attrs.evolve(own, attributes={**own.attributes, name: wanted})

    def worth(self, fight: "Fight", who: FighterId) -> int:
        picture = fight.picture(who)
        reached = picture["encounter"][0] if picture else 1
        won = reached - (fight.winner != fight.status(who).side)
        return won * self.book.rules.encounter_experience

    def reward(self, sheet: Json, points: int) -> tuple[Json, str]:
        own = self._read(sheet)
        now = attrs.evolve(self._earn(own, points), missions=own.missions + 1)
        news = f"You earn {points} experience."
        if self._earned(now) > self._earned(own):
            news += f" You are now level {now.level}, with a point to spend: see +chargen."
        return self.keeping(sheet, now.to_json()), news

    def check(
        self, sheet: Json, what: str, against: str, dice: Dice, other: Json | None = None
    ) -> Check:
        tested = _attribute(what)
        if other is not None:
            resisting = _attribute(against)
            named, difficulty = resisting.title(), D10 // 2 + int(self.value(other, resisting))
        elif _NUMBER.fullmatch(against := against.strip()) and 0 <= int(against) <= _HARDEST:
            named, difficulty = str(int(against)), int(against)
        else:
            raise ValueError(f"A d10 and the attribute must beat a number from 0 to {_HARDEST}.")
        least = needs(int(self.value(sheet, tested)), difficulty)
        (rolled,) = dice.roll("check", "check", 1, D10)
        return Check(f"{tested.title()} against {named}", least, rolled, rolled >= least, True)

    def _base(self, own: Sheet) -> Kind:
        return kind_of(self.book, Sheet(archetype=own.archetype))

    def _weapons(self, own: Sheet) -> list[str]:
        base = self._base(own)
        return list(dict.fromkeys((base.weapon, *base.weapons)))

    def _earned(self, own: Sheet) -> int:
        return min(own.experience // self.book.rules.level_cost, MOST_LEVEL - self._base(own).level)

    def _points(self, own: Sheet) -> int:
        base = self._base(own).attributes
        spent: int = sum(n - getattr(base, key) for key, n in own.attributes.items())
        return self._earned(own) - spent

    def _earn(self, own: Sheet, points: int) -> Sheet:
        own = attrs.evolve(own, experience=min(own.experience + points, _MOST_EXPERIENCE))
        return attrs.evolve(own, level=self._base(own).level + self._earned(own))

    def _become(self, own: Sheet, archetype: str) -> Sheet:
        """Experience is kept, and the points that it bought are given back."""
        return self._earn(Sheet(archetype=archetype, missions=own.missions), own.experience)


def _one_of(text: str, names: Mapping[str, str], what: str) -> str:
    try:
        return pick(text, {key: (key, name) for key, name in names.items()}, what)
    except NoMatch as error:
        raise ValueError(f"{error} Choose {listed(names, 'or')}.") from None


def _attribute(text: str) -> Attribute:
    chosen = _one_of(text, {name: name for name in ATTRIBUTES}, "attribute")
    return next(name for name in ATTRIBUTES if name == chosen)


def _number(text: str, now: int) -> int:
    """With a sign, it is a change."""
    if not _NUMBER.fullmatch(text):
        raise ValueError("Give a number, or a change such as +1.")
    return int(text) + now * (text[0] in "+-")


def _use_text(use: Use) -> str:
    return use.attribute.title() + f" {use.bonus:+}" * bool(use.bonus)


def _weapon_text(weapon: Weapon) -> str:
    return (
        f"Hits by {_use_text(weapon.hit)}, for d{weapon.die} + {_use_text(weapon.damage)}."
        f" Defends by {_use_text(weapon.defence)}."
    )


def _kind_text(kind: Kind) -> str:
    immune = f" Immune to {listed(kind.immune)}." * bool(kind.immune)
    return f"{kind.text} Can {listed(kind.actions)}.{immune}".strip()
