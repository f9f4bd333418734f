"""A room's map as a data file."""

import re
from pathlib import Path

from commands.core.call import Call, Refusal
from commands.definitions.files import replace_file
from mush.engine.inputs import Json
from mush.ground.layout import map_names
from mush.text import Verbatim

_FILE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


def as_toml(written: Json) -> str:
    """Grids keep their rows, and each definition takes one line."""
    import tomlkit  # Slow to import, and seldom needed.

    def inline(value: object) -> object:
        if isinstance(value, list):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array
        if isinstance(value, dict):
            fields = tomlkit.inline_table()
            fields.update(value)
            return fields
        return value

    def grid(value: object) -> object:
        if not isinstance(value, list):
            return value
        text = "\n".join(["", *value, ""])
        return tomlkit.string(text, multiline=True, literal="'''" not in text)

    document = {key: value for key, value in written.items() if not isinstance(value, list | dict)}
    document["levels"] = [{key: grid(v) for key, v in one.items()} for one in written["levels"]]
    for key, value in written.items():
        if isinstance(value, dict) and value:
            section = document[key] = tomlkit.table()
            section.update({name: inline(entry) for name, entry in value.items()})
    return tomlkit.dumps(document).replace("= '''\n\n", "= '''\n")


def export(call: Call, written: Json, typed: str) -> None:
    """With no name it is only shown, which any builder may ask for."""
    game, name = call.game, typed.lower().removesuffix(".toml")
    if not name:
        call.tell(Verbatim(as_toml(written).rstrip()))
        return
    if not call.actor.is_wizard:
        raise Refusal("Only a wizard can write a file. @map/export alone shows it, to copy.")
    if not _FILE_NAME.fullmatch(name):
        raise Refusal("A map's file name is up to 40 letters, digits, - and _.")
    if not game.settings.game.data_folder:
        call.tell("game.data_folder is not set, so nothing is written. The file would hold:")
        call.tell(Verbatim(as_toml(written).rstrip()))
        return
    folder = Path(game.settings.game.data_folder).resolve()
    path = (folder / "maps" / f"{name}.toml").resolve()
    if not path.is_relative_to(folder):
        raise Refusal(f"maps/{name}.toml leads outside the data folder.")
    if name in map_names(folder) and "overwrite" not in call.switches:
        raise Refusal(f"There is a map called {name}. To replace it: @map/export/overwrite {name}")
    try:
        replace_file(path, as_toml(written))
    except OSError as error:
        raise Refusal(f"maps/{name}.toml cannot be written: {error.strerror or error}") from None
    game.audit(call.actor, name, f"@map/export: Wrote maps/{name}.toml.")
    call.tell(f"Wrote maps/{name}.toml in the data folder. To use it: @map/load {name}")
