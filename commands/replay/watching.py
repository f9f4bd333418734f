"""Watching a finished fight again: on a screen, or a moment at a time as text."""

import re
from collections.abc import Sequence

from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.maps.viewing import VIEWERS
from commands.replay.requests import PACKAGE, Replays
from mush.combat import archive
from mush.engine.count import SEGMENTS_PER_TURN, moment_of
from mush.engine.inputs import Json
from mush.fight_rows import FightRow
from mush.text import SPOKEN, paint, plain
from mush.world.duties import Duty, may

_LISTED = 50
_FIGHT = re.compile(r"(?:#?([0-9]{1,15})|last)(?:\s+(.{1,100}))?", re.IGNORECASE)
_MOMENT = re.compile(r"(?:([0-9]{1,9})(?:\.([0-9]{1,2}))?|end|)(?:\s+(.+))?", re.IGNORECASE)
_THE_END = 2**53
_COLUMNS = ("fight", "began", "room", "result", "fighters")


@command("+combat/replay", "[<fight> [<side>|all]]", harmless=True)
def replay(call: Call) -> None:
    """Play a finished fight again in the browser, as one side saw it or with the fog lifted.

    Alone, it lists the fights that you may watch. For the fight you can type "last". You get the
    numbers that +combat/log gives you, whichever view you choose, and only your own side's view
    while a GM could still reopen the fight. In any client, +combat/log/map draws a moment of one.
      +combat/replay 7
      +combat/replay last all
    """
    game, session, typed = call.game, call.session, plain(call.text).strip()
    replays = game.part(Replays)
    number, view = _fight_and_view(call, typed) if typed else (None, "")
    if session is None or not replays.plays_on(session):
        fight = number or "last"
        raise Refusal(
            f"Replays play in the browser. Here, read a fight with +combat/log {fight}, "
            f"and draw its map at any Turn with +combat/log/map {fight}=<turn>."
        )
    if typed:
        replays.make(call, number, view, None, lambda answer: replays.offer(session, answer))
        return
    whose = None if may(call.actor, Duty.FIGHTS) else call.actor.objid

    def send(rows: Sequence[FightRow]) -> None:
        lines = (map(plain, archive.describe(row)) for row in rows if row.ended)
        fights = [dict(zip(_COLUMNS, line, strict=True)) for line in lines]
        listing = [fight | {"fight": int(fight["fight"])} for fight in fights]
        game.sessions.signal(session, PACKAGE, {"fights": listing})

    call.later(lambda: game.services.fights.latest(fighter=whose, limit=_LISTED), send)


def _fight_and_view(call: Call, typed: str) -> tuple[int | None, str]:
    if (found := _FIGHT.fullmatch(typed)) is None:
        raise call.misused()
    return int(found[1]) if found[1] else None, found[2] or ""


def draw_moment(call: Call) -> None:
    """The /map switch of +combat/log."""
    number, view = _fight_and_view(call, call.left)
    found = _MOMENT.fullmatch(plain(call.right).strip())
    if (
        found is None
        or not 1 <= (segment := int(found[2] or SEGMENTS_PER_TURN)) <= SEGMENTS_PER_TURN
    ):
        raise Refusal(
            'Give a Turn, a Turn and segment as the log does, or "end". '
            f"For example: +combat/log/map {number or 'last'}=3.5"
        )
    moment = moment_of(int(found[1]), segment) if found[1] else _THE_END
    where, spoken = found[3] or "", SPOKEN.get()

    def draw(answer: Json) -> None:
        picture, layout = answer["picture"], SPOKEN.set(spoken)
        try:
            lines = VIEWERS[picture["kind"]](call, picture, where, lambda _: None)
        finally:
            SPOKEN.reset(layout)
        call.show([paint(answer["title"], "bold"), *answer["notes"], *lines])

    call.game.part(Replays).make(call, number, view, moment, draw)
