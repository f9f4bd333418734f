"""@map: giving a room a map, and changing it."""

import copy
import json
from collections.abc import Callable

from commands.building import rules
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.maps import edits, exporting, resetting
from commands.maps.viewing import view_tiles
from mush import tasks
from mush.datafile import DataError
from mush.engine.inputs import MAP, Json
from mush.ground.field import Field
from mush.ground.layout import Layout, forget_layout, load_map, map_names, read_layout
from mush.ground.picture import picture
from mush.ground.scene import prepare
from mush.ground.survey import survey
from mush.text import heading, plain, table, wrap
from mush.world.objects import Kind, Obj

_VIEWS = ("heights", "tile", "list")
_ACTIONS = ("load", "new", "show", "export", "remove", "reset", *edits.EDITS)
_CHARACTERS_A_TILE, _SPARE_CHARACTERS = 16, 20_000

_USAGE = """
/load <map>
/new <width>x<height>[=<name>]
/name <name>
/paint <area>=<glyph or name>
/row <number>[^<level>]=<glyphs>
/height <area>=<feet>
/slope <area>=<0 to 3, or auto>
/level [<elevation>|remove]
/start [<side>=][<areas>]
/zone <name>=[<areas>]
/legend [<glyph>=<field>:<value>, ...]
/show[/heights|/tile|/list] [<tile>]
/export[/overwrite] [<file name>]
/reset [<time>|never|default|now]
/remove"""


@command("@map", _USAGE, switches=(*_ACTIONS, *_VIEWS, "overwrite"))
def build_map(call: Call) -> None:
    """Give the room that you are in a map, or change it. Alone, it lists the maps to /load.

    You must control the room, and no fight may be under way there. An area is a tile, or two
    corners such as A-1:C-4; ^1 after a tile is one level up. /legend lists what can be painted.
    /level adds a level of open air: paint its floor before the stairs that lead to it. With no
    areas, /start and /zone take them away. /export shows the map as a data file, which a wizard
    can name to have it written to the data folder. What you type is not evaluated.
    /reset sets how long the room must be empty before its doors, breakage, tiles and explored
    ground go back to how they were built.
      @map/new 12x8=Yard
      @map/paint A-1:L-1=wall
      @map/row 3=..,,**..#..+
      @map/height F-5:H-7=4.5
      @map/start red=A-2:A-8
      @map/legend A=feature:low wall, name:altar, feet:3
    """
    chosen = [switch for switch in _ACTIONS if switch in call.switches]
    if call.switches.intersection(_VIEWS) and "show" not in chosen:
        chosen.append("show")
    if len(chosen) > 1:
        raise Refusal("@map does one thing at a time. See: help @map")
    text = plain(call.raw).strip()
    try:
        if chosen:
            _act(call, chosen[0], text)
        elif text:
            raise call.misused()
        else:
            _list(call)
    except DataError as error:
        raise Refusal(_sentence(error)) from None


def _sentence(error: DataError) -> str:
    return f"Not done: {str(error).lstrip(': ').rstrip('.')}" + "." * (str(error)[-1] != "?")


def _act(call: Call, action: str, text: str) -> None:
    room = _room(call)
    if action == "load":
        folder = call.game.data_folder
        if not text:
            raise Refusal(f"Load which map? Choose from: {', '.join(map_names(folder))}")
        _change(call, room, lambda: (load_map(text, folder), "Loaded"))
    elif action == "new":
        width, height = edits.size(text)
        _require_size(call, width * height)
        _change(call, room, lambda: edits.new(text, room.name))
    elif action == "legend" and not text:
        rows = edits.palette(room.data.get(MAP))
        call.show(table(["Glyph", "Name", "Notes"], rows, max_width=call.width))
    elif (old := room.data.get(MAP)) is None:
        raise Refusal("This room has no map. Type @map/new 12x8, or @map to list those to load.")
    elif action == "show":
        _show(call, read_layout(old, MAP), text)
    elif action == "export":
        exporting.export(call, old, text)
    elif action == "reset":
        resetting.set_reset(call, room, text)
    elif action == "remove":
        _install(call, room, None)
        call.confirm("The map is removed, and this is an open room again.")
    else:
        _change(call, room, lambda: edits.EDITS[action](old, text))


def _room(call: Call) -> Obj:
    game, room = call.game, call.game.world.get(call.actor.location)
    if room is None or room.kind is not Kind.ROOM:
        raise Refusal("Only a room can have a map. Stand in one.")
    rules.require_builder(game, call.actor)
    rules.require_control(game, call.actor, room)
    _require_calm(call, room)
    return room


def _require_calm(call: Call, room: Obj) -> None:
    if room.id in call.game.fighters.fights_going_on():
        raise Refusal("There is a fight here. Work on the map when it is over.")


def _tiles(written: Json) -> int:
    return sum(len(row) for level in written["levels"] for row in level["tiles"])


def _require_size(call: Call, tiles: int, characters: int = 0) -> None:
    if call.actor.is_wizard:
        return
    most = call.game.settings.building.map_tiles
    if tiles > most:
        raise Refusal(f"That makes {tiles} tiles, counting every level. You may have {most}.")
    if characters > most * _CHARACTERS_A_TILE + _SPARE_CHARACTERS:
        raise Refusal("That map has too many starts, zones and legend entries. Take some away.")


def _change(call: Call, room: Obj, edit: Callable[[], edits.Edited]) -> None:
    changed, done = tasks.aside(edit)
    _require_size(call, _tiles(changed), len(json.dumps(changed)))
    tasks.aside(lambda: prepare(changed))
    _install(call, room, changed)
    call.confirm(f"{done}: {edits.summary(changed)}.")


def _install(call: Call, room: Obj, written: Json | None) -> None:
    """Those who were only standing on the old map are put on the new one."""
    game = call.game
    _require_calm(call, room)
    old = room.data.get(MAP)
    if written is None:
        del room.data[MAP]
    else:
        room.data[MAP] = copy.deepcopy(written)
    game.world.save(room)
    rules.audit(game, call.actor, room, f"@map: Changed the map of {rules.label(room)}.")
    game.room_setup.set_up_again(room.id)
    game.world.dirty.add(room.id)
    if old is not None and old != written:
        forget_layout(old)


def _show(call: Call, layout: Layout, where: str) -> None:
    field = Field(layout)
    whole = picture(field, None, whole=True)
    lines = view_tiles(call, whole, where, lambda tile: survey(field, None, tile, whole=True))
    if not call.switches.intersection(_VIEWS):
        for title in ("starts", "zones"):
            if named := layout.table[title]:
                text = "; ".join(f"{name} {' '.join(areas)}" for name, areas in named.items())
                lines += wrap(f"{title.capitalize()}: {text}", call.width, "  ")
    call.show(lines)


def _list(call: Call) -> None:
    room = call.game.world.get(call.actor.location)
    here = edits.summary(room.data[MAP]) if room and MAP in room.data else "no map"
    lines = [
        f"Here: {here}.",
        f"To @map/load: {', '.join(map_names(call.game.data_folder))}.",
        "To draw your own: @map/new 12x8, then see help @map.",
    ]
    body = [part for line in lines for part in wrap(line, call.width, "  ")]
    call.show([heading("Maps", call.width), *body, heading("", call.width)])
