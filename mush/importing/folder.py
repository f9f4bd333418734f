"""An old game's folder: its configuration, and the files that this names."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mush.datafile import DataError
from mush.importing.dump import Report
from mush.importing.source import open_source

_PACKED = ("", ".gz", ".bz2", ".Z")
_DEEPEST_INCLUDE = 50
_LINE = re.compile(r"\s*([^\s#]\S*)\s*(.*)")
_COMMENT = re.compile(r"#(?![0-9-])")  # A # before a number is a dbref.
_FLAT = re.compile(r"\.flat(\.gz|\.bz2)?$", re.IGNORECASE)
_GAME_NAME = re.compile(r"^GAMENAME=[\"']?([\w.-]+)", re.MULTILINE)


class Outside(DataError):
    """A path leads out of the old game's folder."""


class Directive(NamedTuple):
    """One line of the configuration."""

    name: str
    value: str
    where: str  # Its file and line.


class Folder:
    def __init__(self, path: Path, report: Report) -> None:
        self.report = report
        self._top = path.resolve()
        inner = (self._top / name for name in ("game", "mux/game"))
        self._game = next((folder for folder in inner if folder.is_dir()), self._top)
        self._included: set[Path] = set()
        self._mux_name = "netmux"
        if (script := self.find("mux.config")) and (
            named := _GAME_NAME.search(open_source(script).text)
        ):
            self._mux_name = named[1]
        main = self.find("mush.cnf") or self.find(f"{self._mux_name}.conf")
        if main is None:
            report.note("Not found, so not carried", "mush.cnf or netmux.conf")
        self.directives = list(self._read(main, 0)) if main else []
        self._values = {line.name: line.value for line in self.directives}

    def value(self, option: str, default: str = "") -> str:
        """What the configuration last says of an option."""
        return self._values.get(option, default)

    def find(self, name: str, suffixes: tuple[str, ...] = ("",)) -> Path | None:
        """The file by that name, or else one of its last name at the top, as archives have it."""
        if not name or not name.isprintable():
            return None
        for place in (name, PurePosixPath(name).name):
            for suffix in suffixes:
                try:
                    path = (self._game / f"{place}{suffix}").resolve()
                    if not path.is_relative_to(self._top):
                        raise Outside(f"{name} is outside the old game's folder: copy it in")
                    if path.is_file():
                        return path
                except (OSError, RuntimeError) as error:  # The second is a loop of links.
                    raise DataError(f"cannot read {name[:80]}: {error}") from None
        return None

    def holds(self, name: str) -> bool:
        """Whether there is a file by that name inside the folder."""
        try:
            return self.find(name) is not None
        except Outside:
            return False

    def database(self, *names: str) -> Path | None:
        """The first of these that is there, packed or not."""
        suffixes = (self.value("compress_suffix"), *_PACKED)
        return next(filter(None, (self.find(name, suffixes) for name in names)), None)

    def text(self, name: str) -> str | None:
        """A text file's contents. If there are none to be had, the report says why."""
        try:
            if path := self.find(name):
                return open_source(path).text
            self.report.note("Not found, so not carried", name)
        except Outside:
            self.report.note(
                "Outside the old game's folder, so not read (copy it in with cp -L)", name
            )
        return None

    def label(self, path: Path) -> str:
        return str(path.relative_to(self._top))

    def sqlite(self) -> Path | None:
        """Where TinyMUX 2.14 keeps the running game."""
        return self.find(f"{self._mux_input().removesuffix('.db')}.sqlite")

    def flatfile(self) -> Path:
        """PennMUSH's last dump, or TinyMUX's newest flatfile."""
        first = self._mux_input()
        last = self.value("output_database", f"{first}.new")
        stem = first.removesuffix(".db")
        names = (f"{last}.FLAT", f"{first}.FLAT", f"{stem}.FLAT", f"{stem}.flat")
        flat = [path for name in names if (path := self.database(name))]
        flat = flat or self._other_flatfiles()
        live = self.sqlite() or self.database(last, "data/outdb", first, "data/indb")
        if flat:
            newest = max(flat, key=_changed)
            if live and _changed(live) > _changed(newest) + 60:
                self.report.note("The game has run since this flatfile was made", newest.name)
            return newest
        if self.sqlite():
            raise DataError(f"{self._top} has no flatfile: make {stem}.flat with data/db_unload")
        if live is None:
            raise DataError(
                f"{self._top} has neither PennMUSH's data/outdb nor TinyMUX's {names[0]}: "
                "give the game's folder, after @dump (in TinyMUX, @dump/flatfile)"
            )
        return live

    def _other_flatfiles(self) -> list[Path]:
        """Those that were named by hand, unless this is a PennMUSH game."""
        if self.holds("mush.cnf"):
            return []
        files = (file for folder in ("data", ".") for file in (self._game / folder).glob("*.*"))
        names = (str(f.relative_to(self._game)) for f in files if _FLAT.search(f.name))
        return [path for name in names if (path := self.find(name))]

    def _mux_input(self) -> str:
        return self.value("input_database", f"data/{self._mux_name}.db")

    def _read(self, file: Path, depth: int) -> Iterator[Directive]:
        self._included.add(file)
        label = self.label(file)
        for number, text in enumerate(open_source(file).text.split("\n"), 1):
            if (parts := _LINE.match(text)) is None:
                continue
            value = _COMMENT.split(parts[2], maxsplit=1)[0].strip()
            line = Directive(parts[1].lower(), value, f"{label}:{number}")
            if line.name != "include":
                yield line
                continue
            try:
                included = self.find(value)
            except Outside as error:
                raise DataError(f"{label}, line {number}: {error}") from None
            if depth >= _DEEPEST_INCLUDE:
                raise DataError(f"{label}, line {number}: includes are over {depth} deep")
            if included is None:
                self.report.note("Not found, so not carried", value)
            elif included in self._included:
                self.report.note("Included again, and read once", value)
            else:
                yield from self._read(included, depth + 1)


def _changed(path: Path) -> float:
    return path.stat().st_mtime
