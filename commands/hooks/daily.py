"""TinyMUX's DAILY attribute, which runs once a day."""

import time

from commands.core import extensions
from commands.core.mush import Mush

DAILY = "DAILY"

_LAST_RUN = "daily_run"  # A note of the world's: the date.
_USUAL_HOUR = "7"
_CHECK_SECONDS = 900
_AT_ONCE = 10


@extensions.STARTED
def _watch(game: Mush) -> None:
    if game.mux:
        game.services.later(_CHECK_SECONDS, lambda: _check(game))


def _check(game: Mush) -> None:
    _watch(game)
    world, now = game.world, time.gmtime(game.services.now())
    hour, today = game.options.text("events_daily_hour") or _USUAL_HOUR, list(now[:3])
    if str(now.tm_hour) == hour and world.note(_LAST_RUN) != today and not game.paused:
        world.set_note(_LAST_RUN, today)
        _run(game, [obj.id for obj in world.objects.values() if DAILY in obj.attributes])


def _run(game: Mush, dbrefs: list[int]) -> None:
    """A few each second, or an owner of many would be taken for a runaway."""
    for obj in filter(None, map(game.world.get, dbrefs[:_AT_ONCE])):
        if "GOING" not in obj.flags:
            game.runner.trigger(obj, DAILY, game.world.get(obj.owner) or obj)
    if rest := dbrefs[_AT_ONCE:]:
        game.services.later(1, lambda: _run(game, rest))
