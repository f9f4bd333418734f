"""Decides which fight logs are too old, without trusting a system clock that has leapt ahead."""

from mush.fight_rows import Expiry
from mush.world.base_game import BaseGame
from mush.world.objects import CREATED, MODIFIED

_BELIEVED = "believed_time"  # A note of the world's: the latest time that ages were counted to.
_DAY = 86_400
_PLAUSIBLE_GAP = 2 * _DAY
_CATCH_UP = 2  # After a longer gap, logs age this many times as fast as the server runs.


class Retention:
    """Keeps the time up to which logs are believed to have aged."""

    def __init__(self, game: BaseGame) -> None:
        self._game = game
        self._checked = game.services.monotonic()
        self._believed: float = game.world.note(_BELIEVED) or max(
            (
                o.data.get(key, 0)
                for o in game.world.objects.values()
                for key in (CREATED, MODIFIED)
            ),
            default=game.services.now(),
        )

    def expiry(self, latest: int) -> Expiry:
        """What may be dropped now. `latest` is the newest fight's number."""
        settings = self._game.settings.game
        days, count = settings.fight_log_days, settings.fight_log_count
        return Expiry(self._now() - days * _DAY if days else 0, latest - count if count else 0)

    def _now(self) -> float:
        now, moment = self._game.services.now(), self._game.services.monotonic()
        earned = self._believed + _CATCH_UP * (moment - self._checked)
        self._believed = max(self._believed, now) if now < earned + _PLAUSIBLE_GAP else earned
        self._checked = moment
        self._game.world.set_note(_BELIEVED, self._believed)
        return min(now, self._believed)
