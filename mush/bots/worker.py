"""Answers questions about fights that are kept elsewhere. Run as a module, it is a worker."""

import json
import os
import signal
import sys
import traceback

import attrs

from mush import plugins
from mush.bots.policy import ask
from mush.bots.styles import styles_for
from mush.engine.dice import Dice
from mush.engine.fight import Fight, Mode
from mush.engine.inputs import FighterId, Json
from mush.modes import mode_from_data

MOST_SECONDS = 20  # For one order, with the worker's start.
_LOW_PRIORITY = 10


def without_dice(fight: Fight) -> str:
    """A fight's snapshot as JSON, from which no roll to come can be worked out."""
    dice, fight.dice = fight.dice, Dice(0)
    try:
        return json.dumps(fight.snapshot())
    finally:
        fight.dice = dice


@attrs.frozen
class Question:
    mode: Mode
    fight: str  # From `without_dice`.
    who: FighterId
    style: str
    seed: int  # For thinking.

    def line(self, digests: dict[str, str]) -> bytes:
        """The line for a worker that has these digests by mode, which are then updated."""
        mode = self.mode
        data = None if digests.get(mode.name) == mode.digest else mode.data()
        digests[mode.name] = mode.digest
        asked = {"fight": self.fight, "who": self.who, "style": self.style, "seed": self.seed}
        return json.dumps({"mode": mode.name, "data": data, **asked}).encode() + b"\n"


class BotWorker:
    """Works out bots' orders, keeping each mode's data between questions."""

    def __init__(self) -> None:
        self._modes: dict[str, Mode] = {}

    def answer(self, line: bytes) -> Json:
        """The answer to one question: either an `order`, which may be None, or a `fault`."""
        try:
            return {"order": self._order(json.loads(line))}
        except Exception:
            return {"fault": traceback.format_exc()}

    def _order(self, asked: Json) -> Json | None:
        name = asked["mode"]
        if asked["data"] is not None:
            self._modes.pop(name, None)
            self._modes[name] = mode_from_data(name, asked["data"])
        mode = self._modes[name]
        fight, policy = mode.restore(json.loads(asked["fight"])), styles_for(mode.rules)
        order = ask(fight, asked["who"], policy[asked["style"]], Dice(asked["seed"]))
        return None if order is None else attrs.asdict(order)


def main() -> None:
    """Answer each line of input with a line, until the server closes its end."""
    os.nice(_LOW_PRIORITY)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this.
    answers, sys.stdout = sys.stdout, sys.stderr  # Or a bot's `print` would pass for an answer.
    plugins.load_in_worker()
    bot_worker = BotWorker()
    for line in sys.stdin.buffer:
        signal.alarm(2 * MOST_SECONDS)  # Ends an endless thought even if the server was killed.
        print(json.dumps(bot_worker.answer(line)), file=answers, flush=True)
        signal.alarm(0)


if __name__ == "__main__":
    main()
