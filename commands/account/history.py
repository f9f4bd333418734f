"""How often, and for how long, each player has been connected."""

import time
from collections import Counter
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from commands.core.call import Call
from commands.core.finding import find_player
from commands.core.mush import Mush, executor_of, game_of
from commands.core.registry import command
from mush.names import NoMatch
from mush.world.objects import Obj
from mush.world.online import sees_online
from mush.world.session import Session
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function

_HISTORY = "connections"  # In a player's `data`.
_HOURS_IN_PERIOD, _PERIODS = 4, 84


class History(NamedTuple):
    """A player's past connections, in seconds."""

    total: int = 0
    longest: int = 0
    last: int = 0
    number: int = 0
    left_at: int = 0


def _history(player: Obj) -> History:
    return History(*player.data.get(_HISTORY, ()))


def _age(game: Mush, session: Session) -> int:
    return max(int(game.steady.now() - session.connected_at), 0)


def record(game: Mush, session: Session, player: Obj) -> None:
    """Count a connection that has ended. Time that an older one covers is counted with that."""
    if game.paused or player.id not in game.world.objects:
        return
    was, age = _history(player), _age(game, session)
    alone = max(age - max((_age(game, other) for other in game.sessions.of(player)), default=0), 0)
    now = int(game.services.now())
    player.data[_HISTORY] = [was.total + alone, max(was.longest, age), age, was.number + 1, now]
    game.world.save(player)


def _asked(f: Frame, name: str) -> tuple[History, list[int]]:
    """With the ages of the present connections that the executor may know of."""
    game, me = game_of(f), executor_of(f)
    try:
        player = find_player(game, me, name)
    except NoMatch:
        raise SoftError("#-1 PLAYER NOT FOUND") from None
    sessions = game.sessions.of(player) if sees_online(game, me, player) else ()
    return _history(player), [_age(game, session) for session in sessions]


@function("connlast", takes=Takes.PLAIN)
def connlast(f: Frame, player: str) -> str:
    """For how many seconds a player's last finished connection lasted."""
    return str(_asked(f, player)[0].last)


@function("connleft", takes=Takes.PLAIN)
def connleft(f: Frame, player: str) -> str:
    """When a player last disconnected, as secs() gives it, or 0."""
    return str(_asked(f, player)[0].left_at)


@function("connmax", takes=Takes.PLAIN)
def connmax(f: Frame, player: str) -> str:
    """For how many seconds a player's longest connection lasted."""
    past, ages = _asked(f, player)
    return str(max([past.longest, *ages]))


@function("connnum", takes=Takes.PLAIN)
def connnum(f: Frame, player: str) -> str:
    """How many times a player has connected."""
    past, ages = _asked(f, player)
    return str(past.number + len(ages))


@function("conntotal", takes=Takes.PLAIN)
def conntotal(f: Frame, player: str) -> str:
    """For how many seconds a player has been connected in all."""
    past, ages = _asked(f, player)
    return str(past.total + max(ages, default=0))


@command("report", harmless=True, mux_only=True)
def report(call: Call) -> None:
    """Count the players by when they last connected, in steps of four hours over two weeks."""
    now, counts = call.game.services.now(), Counter[int]()
    for player in call.frame.budget.paced(call.game.world.all_players()):
        with suppress(ValueError, OverflowError):
            ago = now - time.mktime(time.strptime(player.text("LAST")))
            counts[int(ago // (_HOURS_IN_PERIOD * 3600))] += 1
    lines = ["Day   Hours     Players  Total"]
    for at, total in enumerate(accumulate(counts[at] for at in range(_PERIODS))):
        hour = at * _HOURS_IN_PERIOD
        span = f"{hour // 24 + 1:3} {hour:03} - {hour + _HOURS_IN_PERIOD:03}"
        lines.append(f"{span}: {counts[at]:6} {total:6}")
    call.show(lines)
