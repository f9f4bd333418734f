"""Seeing what an order would come to before giving it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from commands.combat.orders import read_order
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.maps import telling
from commands.maps.board import viewing
from commands.maps.chart import Chart, spot_named, spots
from commands.maps.drawing import Window, sketch
from commands.maps.vantage import Vantage, named_picture
from commands.maps.viewing import window_of
from mush.combat.consent import obstacle
from mush.combat.missions.fight import MissionFight
from mush.display.preferences import detail_of
from mush.engine.events import Refused, visible_fields
from mush.engine.fight import Mode
from mush.engine.inputs import Json, Order
from mush.engine.order_syntax import written
from mush.engine.shown import Preview
from mush.engine.verbs import ArgumentKind
from mush.text import SPOKEN, heading, plain, table
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_KEY_LINES = 6  # Around a sketch: the heading, column letters and its key.
_MOST_LISTED = 12


@command("+preview", "<order>", harmless=True)
def preview(call: Call) -> None:
    """See an order's path, cost and chance, as far as you can know them. Nothing is done.

    +preview sprint P-13
    +preview charge Bo
    """
    if not call.text.strip():
        raise Refusal("Preview what? Put it before any order, as in: +preview move P-13")
    _show(call, call.text)


@command("+path", "<tile>", harmless=True)
def path(call: Call) -> None:
    """See the way to a tile, and what it costs: short for +preview move <tile>."""
    if not call.text.strip():
        raise call.misused()
    _show(call, f"move {spot_named(call.text)}")


def foresee(game: "Mush", player: Obj, order: Order) -> Preview:
    """The fight's preview, with the room's own objections, and any problem as a sentence."""
    me = game.sessions.fighter_of(player)
    room_fight, fight, mode, _ = game.fighters.controlled(me)
    seen = fight.preview(order)
    problem = seen.problem
    if order.target and not isinstance(room_fight, MissionFight):
        takes = mode.verbs[order.verb.partition(" ")[0]].takes
        if takes in (ArgumentKind.OPPONENT, ArgumentKind.PATIENT):
            target = game.world.by_ref(order.target)
            problem = obstacle(game.fighters, me, target, takes is ArgumentKind.OPPONENT) or problem
    return attrs.evolve(seen, problem=problem and _refusal(game, player, mode, order, problem))


def _show(call: Call, line: str) -> None:
    game, me = call.game, call.game.sessions.fighter_of(call.actor)
    order = read_order(game, me, line)
    room_fight, _, mode, _ = game.fighters.controlled(me)
    seen, window = foresee(game, call.actor, order), window_of(call)
    columns = min(call.width, window.columns)
    picture = room_fight and named_picture(game, Vantage(room_fight, order.who))
    rows = [("Refused", seen.problem)] if seen.problem else []
    if seen.cost:
        rows.append(("Cost", seen.cost))
    if seen.chance is not None:
        rows.append(("Chance", _percent(seen.chance)))
    rows += seen.notes
    art: list[str] = []
    if picture and (seen.path or seen.reach):
        room = Window(window.columns, window.lines - len(rows) - _KEY_LINES)
        art, told = SKETCHERS[picture["kind"]](picture, seen, room)
        rows = [*told, *rows]
    typed = written(mode, order, lambda other: plain(game.presenter.name_of(other)))
    body = table(
        [], [(f"{label[:1].upper()}{label[1:]}:", text) for label, text in rows], max_width=columns
    )
    nothing = ["It has no path, cost or chance to show."]
    call.show([heading(f"Preview: {typed}", columns), *art, *(body or nothing)])


def _percent(chance: float) -> str:
    """Rounding never makes a certainty."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def _refusal(game: "Mush", player: Obj, mode: Mode, order: Order, problem: str) -> str:
    """The words that the order itself would get."""
    presenter, event = game.presenter, Refused(order.who, problem, order.verb, order.target)
    event.argument = order.argument or (order.terms or {}).get("at", "")
    narrator = presenter.narrators[mode.rules]
    known = visible_fields(event, event.clearance, presenter.name_of, order.who) or {}
    line = narrator.line(known, event.clearance, detail_of(player, False), None) or problem
    return plain(line).removeprefix(plain(narrator.mark(event.turn, event.segment))).strip()


Sketch = tuple[list[str], list[tuple[str, str]]]  # The art, and labelled lines to go under it.


def _sketch_tiles(picture: Json, seen: Preview, window: Window) -> Sketch:
    chart, way, reach = Chart(picture), spots(seen.path), spots(seen.reach)
    rows = [("Path", telling.route(chart.you, way))] if way else []
    if not SPOKEN.get():
        return sketch(chart, way, reach, window), rows
    if reach:
        more = f" and {len(reach) - _MOST_LISTED} more" if reach[_MOST_LISTED:] else ""
        rows.append(("Affects", ", ".join(seen.reach[:_MOST_LISTED]) + more))
    return [], rows


# By the picture's kind.
SKETCHERS: dict[str, Callable[[Json, Preview, Window], Sketch]] = {
    "map": _sketch_tiles,
    viewing.KIND: viewing.sketch_slots,
}
