"""A scenario's fighters who come from character files or templates."""

from functools import cache
from pathlib import Path

from mush.combat.setting import split
from mush.datafile import BadValue, DataError, structure, suggest
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.lab.beings import Templates


class SheetFiles:
    """The files beside one scenario. Each is read once, however many fighters use it."""

    def __init__(self, mode: Mode, source: str, templates: Templates) -> None:
        self._mode, self._source, self._templates = mode, source, templates
        self._read = cache(self._sheet_in)

    def read_into(self, description: Json, at: str) -> None:
        """Put the sheet in place of the name of its file. Only Hero fighters have such files."""
        for key in split(description, ["sheet"])[0] if self._mode.rules == "hero" else ():
            name = structure(description[key], str, self._source, f"{at}.{key}")
            try:
                description[key] = self._read(name)
            except DataError as error:
                raise BadValue(self._source, f"{at}.{key}", str(error)) from None
        for key in split(description, ["template"])[0] if self._mode.rules == "hero" else ():
            if split(description, ["sheet"])[0]:
                raise BadValue(self._source, f"{at}.{key}", "cannot go with sheet")
            description["sheet"] = self._template(description.pop(key), f"{at}.{key}")

    def _template(self, written: object, at: str) -> object:
        from mush.designer.sheets import stored_sheet  # Other modes never load Hero's rules.

        key, known = structure(written, str, self._source, at).lower(), self._templates()
        if key not in known:
            raise BadValue(self._source, at, f"there is no such template; {suggest(key, known)}")
        return stored_sheet(known[key].sheet)

    def _sheet_in(self, name: str) -> object:
        from mush.designer.report import read_sheet_file  # Slow to import, and seldom needed.

        if not name.isprintable():
            raise DataError("is not the name of a file")
        return read_sheet_file(self._mode, Path(self._source).parent / name, name[:80])
