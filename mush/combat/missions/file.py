"""A mission's file: a scenario, with a briefing and seats for players."""

from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import attrs

from mush.bots.styles import styles_for
from mush.combat.setting import Setting, read_setting, split
from mush.data_folder import data_roots
from mush.datafile import BadValue, DataError, read_toml, structure, suggest
from mush.engine.fight import Mode
from mush.engine.inputs import MODE, PLACE, FighterId, Json
from mush.modes import DEFAULT_MODE, LEFT_OUT

MISSIONS = "missions"  # A folder of data, and in a room's `data` the names of those on offer.
MOST_FIGHTERS, LONGEST_NAME, LONGEST_BRIEFING = 100, 40, 4000


@attrs.frozen
class MissionHeader:
    """The keys that a mission has, and a plain scenario has not."""

    title: str = attrs.field(default="", validator=attrs.validators.max_len(LONGEST_NAME * 2))
    briefing: str = attrs.field(default="", validator=attrs.validators.max_len(LONGEST_BRIEFING))
    difficulties: dict[str, str] = attrs.field(factory=dict)  # To a bot's style.


@attrs.frozen
class Seat:
    seat: bool = False
    own: bool = False
    essential: bool = False

    def __attrs_post_init__(self) -> None:
        if self.own and not self.seat:
            raise ValueError("'own' goes only with seat = true")
        if self.essential and (self.own or not self.seat):
            raise ValueError("'essential' goes only with seat = true, and not with 'own'")


@attrs.frozen
class Role:
    """A fighter in a mission."""

    side: str
    bot: str
    seat: bool
    own: bool
    essential: bool
    description: Json  # As `Mode.recruit` takes it.


@attrs.frozen
class Mission:
    name: str
    source: str
    setting: Setting
    header: MissionHeader
    roles: Mapping[FighterId, Role]

    @property
    def title(self) -> str:
        return self.header.title or self.name

    @property
    def rounds(self) -> int | None:
        """The setup's limit, if it has one."""
        rounds = _folded(self.setting.setup).get("rounds")
        return rounds if isinstance(rounds, int) else None

    @property
    def objectives(self) -> list[tuple[str, str]]:
        """The side and label of each in the setup's `objectives`."""
        tables = map(_folded, _folded(self.setting.setup).get("objectives", ()))
        return [(str(t.get("side", "")), str(t["label"])) for t in tables if t.get("label")]


@attrs.frozen
class _File:
    fighters: dict[str, dict[str, object]]
    # Only a scenario's run reads these.
    seed: object = None
    turns: object = None
    expect: object = None


@attrs.frozen
class _Part:
    side: str
    bot: str


def _folded(table: Mapping[str, Any]) -> Json:
    return {key.casefold(): value for key, value in table.items()}


def read_header(raw: Mapping[str, Any], mode: Mode, source: str) -> tuple[MissionHeader, Json]:
    """And the file's other keys."""
    taken, rest = split(raw, list(attrs.fields_dict(MissionHeader)))
    header = structure(taken, MissionHeader, source)
    levels = {}
    for name, style in header.difficulties.items():
        at = f"difficulties.{name}"
        if not name.isalnum() or name.casefold() in levels:
            raise BadValue(source, at, "a difficulty's name is one word, given once")
        levels[name.casefold()] = _style(style, mode, source, at)
    return attrs.evolve(header, difficulties=levels), rest


def read_seat(table: Mapping[str, Any], source: str, at: str) -> tuple[Seat, Json]:
    """And the fighter's other keys."""
    taken, rest = split(table, list(attrs.fields_dict(Seat)))
    return structure(taken, Seat, source, at), rest


def _style(written: str, mode: Mode, source: str, at: str) -> str:
    if (style := written.strip().casefold()) not in (styles := styles_for(mode.rules)):
        raise BadValue(source, at, f'there is no bot "{style[:40]}"; {suggest(style, styles)}')
    return style


def _check_name(name: str, source: str, at: str) -> None:
    fits = name[:1].isalnum() and name.isprintable() and len(name) <= LONGEST_NAME
    if not fits or {*name} & {*":=[]%"}:
        rule = f"starts with a letter or digit, has at most {LONGEST_NAME} characters"
        raise BadValue(source, at, f"a name {rule}, and has none of : = [ ] %")


def read_mission(
    name: str, raw: Mapping[str, Any], source: str, folder: Traversable | None = None
) -> Mission:
    """Raises `DataError` at the first mistake."""
    setting, rest = read_setting(raw, source, folder)
    header, rest = read_header(rest, setting.mode, source)
    fighters = structure(rest, _File, source).fighters
    if len(fighters) > MOST_FIGHTERS:
        raise BadValue(source, "fighters", f"must number at most {MOST_FIGHTERS}")
    roles: dict[FighterId, Role] = {}
    sides: dict[str, str] = {}  # Each in its first spelling.
    for who, table in fighters.items():
        _check_name(who, source, at := f"fighters.{who}")
        if who.casefold() in map(str.casefold, roles):
            raise BadValue(source, at, "is given twice, in different letter case")
        seat, others = read_seat(table, source, at)
        common, description = split(others, list(attrs.fields_dict(_Part)))
        part = structure(common, _Part, source, at)
        _check_name(part.side, source, f"{at}.side")
        side = description["side"] = sides.setdefault(part.side.casefold(), part.side)
        for key in split(description, [PLACE])[0]:
            description[PLACE] = setting.tile(description.pop(key), source, f"{at}.{key}")
        setting.mode.recruit(who, description, source, at)
        style = _style(part.bot, setting.mode, source, f"{at}.bot")
        roles[who] = Role(side, style, seat.seat, seat.own, seat.essential, description)
    if not any(role.seat for role in roles.values()):
        raise BadValue(source, "fighters", "none has seat = true, so no player could take part")
    if len(sides) < 2:
        raise BadValue(source, "fighters", "are all on one side; a mission needs two")
    setting.check_sides(list(sides.values()), source)
    return Mission(name, source, setting, header, roles)


class Catalogue:
    """The shipped missions and a game's own. A file is read when wanted, and again if changed."""

    def __init__(self, folder: Traversable | None) -> None:
        self._folder = folder
        self._read: dict[str, tuple[Json, Mission]] = {}

    def _files(self) -> dict[str, Traversable]:
        return {
            Path(file.name).stem.casefold(): file
            for root in data_roots(self._folder)
            if (root / MISSIONS).is_dir()
            for file in (root / MISSIONS).iterdir()
            if file.name.casefold().endswith(".toml")
        }

    def names(self, mode: str | None = None) -> list[str]:
        """A file that cannot be read counts for every mode, so that its fault gets seen."""

        def is_of_mode(file: Traversable) -> bool:
            try:
                own = str(_folded(read_toml(file)).get(MODE, DEFAULT_MODE)).casefold()
                return own == mode if mode else own not in LEFT_OUT
            except DataError:
                return True

        return sorted(
            name for name, f in self._files().items() if not (mode or LEFT_OUT) or is_of_mode(f)
        )

    def load(self, name: str) -> Mission:
        """Raises `DataError`."""
        if (file := (known := self._files()).get(name)) is None:
            raise DataError(f'there is no mission "{name[:40]}"; {suggest(name, sorted(known))}')
        raw = read_toml(file)
        if name not in self._read or self._read[name][0] != raw:
            self._read[name] = raw, read_mission(name, raw, str(file), self._folder)
        return self._read[name][1]
