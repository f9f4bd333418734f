"""What `map` and `+preview` show of a board, and drawing it as a player's turn starts."""

from typing import TYPE_CHECKING

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.maps.board.drawing import BoardDrawing, path_marks, reach_marks
from commands.maps.board.slots import Slots
from commands.maps.chart import spots
from commands.maps.drawing import Window
from commands.maps.vantage import named_picture, vantage_of
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import Json
from mush.engine.shown import Preview
from mush.text import SPOKEN, heading, listed, table, wrap
from mush.world.objects import Obj
from mush.world.saved import Contents
from mush.world.session import Session
from mush.world.sessions import defang

if TYPE_CHECKING:
    from commands.core.mush import Mush

KIND = "board"
UNASKED = "board_unasked"  # In a player's `data`: their choice by +automap, if they made one.
_WIDEST = 79


def view_slots(call: Call, picture: Json, where: str, columns: int) -> list[str]:
    board, columns = Slots(picture), min(columns, _WIDEST)
    if call.switches.intersection(("heights", "level")):
        raise Refusal("A board is flat. Type: map")
    if "tile" in call.switches and not where:
        raise Refusal(f"Which slot? For example: map {min(board.slots)}")
    if where:
        rows = board.particulars(spot := board.find(where))
        return [heading(f"{picture['name']}: {spot}", columns), *table([], rows, max_width=columns)]
    marks = {}
    if "reach" in call.switches:
        if not (reach := sorted(spots(picture["reach"]))):
            raise Refusal("You cannot move anywhere just now.")
        if SPOKEN.get():
            return [f"You can move to {listed(map(str, reach), 'or')}."]
        marks = reach_marks(reach, "you can move here")
    if SPOKEN.get() or "list" in call.switches:
        return [line for sentence in board.sentences() for line in wrap(sentence, columns, "  ")]
    return BoardDrawing(board, columns, marks).whole()


def sketch_slots(
    picture: Json, seen: Preview, window: Window
) -> tuple[list[str], list[tuple[str, str]]]:
    """The path of a blow that is aimed, or else all that it could be aimed at."""
    board, path, reach = Slots(picture), spots(seen.path), sorted(spots(seen.reach))
    if path:
        marks, rows = path_marks(path), [("Path", ", ".join(map(board.label, path)))]
    else:
        marks = reach_marks(reach, "in reach")
        held = [board.label(spot) for spot in reach if spot in board.standing]
        free = [str(spot) for spot in reach if spot not in board.standing]
        rows = [("Reaches", listed(held))] if held else []
        if free and SPOKEN.get():
            rows.append(("Free slots", listed(free)))
    if SPOKEN.get():
        return [], rows
    drawing = BoardDrawing(board, min(window.columns, _WIDEST), marks)
    return [*drawing.grid(), *drawing.key()], rows


def drawn_unasked(player: Obj, session: Session | None) -> bool:
    """Until they choose, it is unless they can already see the board as a picture."""
    pictured = session is not None and session.graphical and not session.screen_reader
    return bool(player.data.get(UNASKED, not pictured))


@extensions.part
class TurnBoards(FightListener):
    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        game.listeners.add(self)

    def prompting(self, player: Obj, room_fight: RoomFight) -> None:
        sessions = [one for one in self.game.sessions.of(player) if drawn_unasked(player, one)]
        if not sessions:
            return
        vantage = vantage_of(self.game, player)
        picture = vantage and named_picture(self.game, vantage)
        if not picture or picture["kind"] != KIND:
            return
        board = Slots(picture)
        for session in sessions:
            layout = SPOKEN.set(session.screen_reader)  # Anyone's command may be running.
            try:
                drawing = BoardDrawing(board, min(session.width - 1, _WIDEST))
                lines = board.sentences() if session.screen_reader else drawing.whole()
            finally:
                SPOKEN.reset(layout)
            self.game.sessions.write(session, defang("\n".join(lines)))
