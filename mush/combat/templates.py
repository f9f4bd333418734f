"""What NPCs are spawned from: the data files' templates, and those that a game has stored."""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from importlib.resources.abc import Traversable
from typing import Any

import attrs

from mush.data_folder import data_files
from mush.datafile import DataError, read_toml, structure, suggest
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.world.attributes import full_name, is_valid_name
from mush.world.changes import Changes
from mush.world.saved import Contents, RecordRow

RECORD = "template"
KEY_RULE = "A template's key is one word of up to 24 letters, digits or _, starting with a letter."

_KEY = re.compile(r"[a-z][a-z0-9_]{0,23}")


def key_for(name: str) -> str:
    """A key made from any name: "Dr. Doom" gives dr_doom."""
    words = "_".join(re.findall(r"[a-z0-9]+", name.lower()))
    return (words if words[:1].isalpha() else f"npc_{words}")[:24].rstrip("_")


@attrs.frozen
class Template:
    key: str = attrs.field()
    name: str
    description: str
    sheet: Json
    bot: str | None = "aggressive"
    # By name: the text, and the flags unless they are the usual ones.
    attributes: dict[str, tuple[str, list[str] | None]] = attrs.field(factory=dict)
    flags: list[str] = attrs.field(factory=list)

    @key.validator
    def _check_key(self, _attribute: object, key: str) -> None:
        if not _KEY.fullmatch(key):
            raise ValueError(KEY_RULE)

    def to_json(self) -> Json:
        return attrs.asdict(self, recurse=False)

    def to_row(self) -> RecordRow:
        """For writing to the database of a game that is not running."""
        return RecordRow(RECORD, self.key, json.dumps(self.to_json()))


def stored_templates(contents: Contents) -> dict[str, Template]:
    records = contents.records.get(RECORD, {})
    return {key: Template(**json.loads(body)) for key, body in records.items()}


def store(changes: Changes, template: Template) -> None:
    changes.record(RECORD, template.key, template.to_json)


def erase(changes: Changes, key: str) -> None:
    changes.record(RECORD, key, lambda: None)


@attrs.frozen
class _Entry:
    name: str
    description: str = ""
    bot: str | None = "aggressive"
    fighter: dict[str, Any] = attrs.field(factory=dict)
    attributes: dict[str, str] = attrs.field(factory=dict)


def shipped_templates(
    mode: Mode, styles: Collection[str], folder: Traversable | None = None
) -> dict[str, Template]:
    """Those of the data files. A game's own `folder` adds to them, or replaces them by key."""
    return over_shipped(mode, styles, own_templates(mode, styles, folder))


def own_templates(
    mode: Mode, styles: Collection[str], folder: Traversable | None
) -> dict[str, Template | None]:
    """Those of plugins and a game's `folder`. One that is left out, by `key = false`, is None."""
    found: dict[str, Template | None] = {}
    for file in data_files(f"{mode.rules}/templates.toml", folder)[1:]:
        for key, raw in read_toml(file).items():
            if raw is False:
                found[key.lower()] = None
            else:
                found.update(read_templates(mode, styles, {key: raw}, str(file)))
    return found


def over_shipped(
    mode: Mode, styles: Collection[str], own: Mapping[str, Template | None]
) -> dict[str, Template]:
    """With the shipped ones, except those whose species or grants the game has left out."""
    found: dict[str, Template] = {}
    file = data_files(f"{mode.rules}/templates.toml")[0]
    for key, raw in read_toml(file).items():
        with suppress(DataError):
            found |= read_templates(mode, styles, {key: raw}, str(file))
    return {key: template for key, template in {**found, **own}.items() if template}


def read_templates(
    mode: Mode, styles: Collection[str], tables: Mapping[str, object], file: str
) -> dict[str, Template]:
    found: dict[str, Template] = {}
    for written, raw in tables.items():
        key, entry = written.lower(), structure(raw, _Entry, file, written)
        if not _KEY.fullmatch(key):
            raise DataError(f"{file}: {written}: {KEY_RULE}")
        bot = None if entry.bot is None or entry.bot.lower() == "none" else entry.bot.lower()
        if bot is not None and bot not in styles:
            raise DataError(f"{file}: {written}.bot: no such style; {suggest(bot, styles)}")
        sheet = mode.recruit(key, entry.fighter, file, f"{written}.fighter")["sheet"]
        for name in entry.attributes:
            if not is_valid_name(full_name(name), mux=False):
                raise DataError(f"{file}: {written}.attributes: {name} cannot name an attribute")
        script = {full_name(name): (text, None) for name, text in entry.attributes.items()}
        found[key] = Template(key, entry.name, entry.description.strip(), sheet, bot, {**script})
    return found
