"""The pose that goes with an order."""

from typing import TYPE_CHECKING

from commands.core.call import Refusal
from commands.talk import manners
from mush.text import plain
from mush.world.objects import Obj
from mush.world.sessions import defang

if TYPE_CHECKING:
    from commands.core.mush import Mush

LONGEST_POSE, MOST_LINES = 4000, 40


def pose_of(game: "Mush", actor: Obj, text: str) -> str | None:
    """It always starts with whose it is. None if they may not speak here, and have been told."""
    place = game.world.get(actor.location)
    if place is None or not manners.may_speak(game, actor, place):
        return None
    text = plain(manners.modified(game, actor, text, ":"))
    if len(text) > LONGEST_POSE or text.count("\n") >= MOST_LINES:
        limits = f"{LONGEST_POSE} characters and {MOST_LINES} lines"
        raise Refusal(f"A pose has at most {limits}, so the order was not given.")
    return defang(_signed(plain(actor.title), text))


def _signed(name: str, text: str) -> str:
    if posed := manners.posed(name, text):
        return posed
    if text.startswith((f"{name} ", f"{name}'", f"{name},")):
        return text
    return f"{name} {text}" if text[:1].islower() else f"({name}) {text}"
