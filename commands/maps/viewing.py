"""The map command."""

from collections.abc import Callable
from functools import partial

from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.gm.fights import find_fight
from commands.maps import telling
from commands.maps.board import viewing
from commands.maps.chart import Chart, Spot, spots
from commands.maps.drawing import Drawing, Layer, Window
from commands.maps.vantage import Vantage, named_picture, vantage_of
from mush.engine.inputs import Json
from mush.text import SPOKEN, heading, table, wrap
from mush.world.duties import Duty, may

Survey = Callable[[str], Json | None]  # By tile: see `Fight.survey`.

_WIDEST, _TALLEST, _USUAL_LINES = 200, 80, 24
_PROMPT_LINES = 2  # The status line, and the one being typed.
_VIEWS = ("heights", "reach", "tile", "list")


def window_of(call: Call) -> Window:
    if (session := call.session) is None:
        return Window(call.width, _USUAL_LINES - _PROMPT_LINES)
    return Window(min(session.width - 1, _WIDEST), min(session.height, _TALLEST) - _PROMPT_LINES)


@command(
    "+map",
    "[<tile>]\n/level <number>\n/heights [<tile>]\n/reach\n/tile [<tile>]\n/list [<tile>]\n"
    "/whole [<room>=][<tile>]",
    aliases=("map", "board"),
    switches=(*_VIEWS, "level", "whole"),
    harmless=True,
)
def show_map(call: Call) -> None:
    """Draw what your side knows of the ground, around you or around a tile. North is up.

    You are @. Another fighter is a letter, with ! for a foe, = for a friend, ? where they were
    last seen, and ^ or v on another level. A ' follows a tile that is out of sight now, and what
    you have never seen is blank. /heights gives each tile's height, and /reach what it costs to
    get there. /tile tells all about one tile, and /list gives bearings in place of a drawing,
    as a screen reader always gets. /whole lifts the fog, for a GM who is not fighting.
      map P-13
      map/level 1
      map/tile P-13^1

    A board is drawn whole, and by itself as your turn starts, unless you type +automap off.
    There, a slot or a fighter's name tells all about that one. See: help board
    """
    if len(call.switches.intersection(_VIEWS)) > 1:
        raise Refusal("Choose one of /heights, /reach, /tile and /list.")
    game, where = call.game, call.text.strip()
    if not game.paused:
        game.room_setup.take_place(game.sessions.fighter_of(call.actor))
    if "whole" in call.switches:
        room, _, where = where.rpartition("=")
        vantage: Vantage | None = _overhead(call, room.strip())
    else:
        vantage = vantage_of(game, call.actor)
    if vantage is None or (picture := named_picture(game, vantage)) is None:
        raise Refusal("There is no map here: everyone in this room is within reach of the rest.")
    survey = partial(vantage.room_fight.fight.survey, vantage.who, whole=vantage.whole)
    call.show(VIEWERS[picture["kind"]](call, picture, where.strip(), survey))


@command("+automap", "[on|off]")
def choose_automap(call: Call) -> None:
    """Choose whether a board is drawn by itself as your turn starts. Typing map always draws it."""
    me, choice = call.actor, call.text.strip().lower()
    if choice not in ("", "on", "off"):
        raise Refusal("Type +automap on, or +automap off.")
    if choice:
        me.data[viewing.UNASKED] = choice == "on"
        call.game.world.save(me)
    unasked = viewing.drawn_unasked(me, call.session)
    call.tell(f"A board is drawn {'as your turn starts' if unasked else 'only when you type map'}.")


def _overhead(call: Call, room: str) -> Vantage:
    game, me = call.game, call.actor
    if not may(me, Duty.FIGHTS):
        raise Refusal("Only a GM or a wizard can see the whole map. Type: map")
    if not room and all(each.room != me.location for each in game.fighters.room_fights.values()):
        raise Refusal("There is no map here. Name a room with a fight: map/whole <room>=")
    room_fight = find_fight(call, room, game.fighters.room_fights.values())
    fighting = me in room_fight.fighting_players()
    barred = fighting or (not me.is_wizard and room_fight.took_part(me))
    if barred and not room_fight.idle:
        raise Refusal("You are in this fight, so you see only what your side does. Type: map")
    return Vantage(room_fight, None, whole=True)


def view_tiles(call: Call, picture: Json, where: str, survey: Survey) -> list[str]:
    chart, window = Chart(picture), window_of(call)
    centre = _centre(call, chart, where)
    if "tile" in call.switches:
        return _tile(call, chart, centre, survey)
    layer: Layer = "heights" if "heights" in call.switches else "ground"
    if "reach" in call.switches:
        if not chart.reach:
            raise Refusal("You cannot move anywhere just now.")
        layer = "reach"
    if not (SPOKEN.get() or "list" in call.switches):
        return Drawing(chart, centre, layer).whole(window)
    if layer == "reach":
        return telling.reach(chart)
    told = (telling.heights if layer == "heights" else telling.surroundings)(chart, centre)
    return [line for sentence in told for line in wrap(sentence, window.columns, "  ")]


def _centre(call: Call, chart: Chart, where: str) -> Spot:
    if "level" not in call.switches:
        return chart.find(where) if where else chart.home
    if not (where.isascii() and where.isdigit() and len(where) < 3):
        raise Refusal("Which level? The ground is 0. For example: map/level 1")
    chart.require_level(int(where))
    return chart.home._replace(level=int(where))


def _tile(call: Call, chart: Chart, spot: Spot, survey: Survey) -> list[str]:
    columns = min(call.width, window_of(call).columns)
    found = (chart.entry(spot) and survey(str(spot))) or {}
    rows = telling.particulars(chart, spot, found)
    lines = [heading(f"{chart.name}: {spot}", columns), *table([], rows, max_width=columns)]
    steps = []
    for there in sorted(spots(found.get("steps", ())), key=spot.angle):
        tile, cost = str(there), found["steps"][str(there)]
        way = spot.direction(there) if spot.distance(there) else spot.bearing(there)
        steps.append((way, tile, cost if chart.entry(there) else "not seen"))
    return [*lines, *table(["Step", "To", "Costs"], steps, max_width=columns)] if steps else lines


def _view_slots(call: Call, picture: Json, where: str, _: Survey) -> list[str]:
    return viewing.view_slots(call, picture, where, window_of(call).columns)


# By the picture's kind.
VIEWERS: dict[str, Callable[[Call, Json, str, Survey], list[str]]] = {
    "map": view_tiles,
    viewing.KIND: _view_slots,
}
