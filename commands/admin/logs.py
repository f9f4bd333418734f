"""Logs that wizards and their code write."""

from collections.abc import Sequence
from datetime import UTC, datetime

from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.text import plain
from mush.world.base_game import AUDIT
from mush.world.saved import JournalRow

_LOGS = ("check", "cmd", "conn", "err", "trace", "wiz")
_USUALLY_RECALLED, _MOST_RECALLED = 20, 500


@command(
    "@log", "[/<log>] <text>\n/recall[/<log>] [<lines>]", switches=(*_LOGS, "recall"), wizard=True
)
def log(call: Call) -> None:
    """Write a line to a log, or /recall the latest. They are all kept in what @audit reads.

    The logs are check, cmd, conn, err, trace and wiz. In TinyMUX: @log <log>=<text>
    """
    game = call.game
    name = next((name for name in _LOGS if name in call.switches), "cmd")
    named = game.mux and call.raw_right is not None
    name, text = (call.left[:30], call.right) if named else (name, call.text)
    subject, text = f"@log/{name}", " ".join(plain(text).split())

    def show(entries: Sequence[JournalRow]) -> None:
        lines = [
            f"[{datetime.fromtimestamp(row.time, UTC):%Y-%m-%d %H:%M:%S}] {row.actor}: "
            + row.text.removeprefix(f"{subject}: ")
            for row in reversed(entries)
        ]
        call.show(["Begin log recall.", *lines, "End log recall."])

    if "recall" in call.switches:
        limit = min(int(text[:9]), _MOST_RECALLED) if text.isdecimal() else _USUALLY_RECALLED
        call.later(lambda: game.services.read_journal(AUDIT, subject=subject, limit=limit), show)
    elif not text:
        raise Refusal("What do you want to log?")
    else:
        game.audit(call.actor, subject, f"{subject}: {text}")
        call.confirm("Logged.", "")
