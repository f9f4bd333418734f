"""The clock by which the game measures how long things last."""

from collections.abc import Callable

from mush.world.world import World

_NOTE = "steady_clock"  # Its reading and the system clock's, taken together.
_STEP_SECONDS = 1


class SteadyClock:
    """Seconds that ignore any step of the system clock, and go on while the server is down.

    It starts at Unix time and may part from it, so use it for deadlines and never for dates.
    """

    def __init__(
        self, world: World, unix: Callable[[], float], monotonic: Callable[[], float]
    ) -> None:
        self._world, self._unix, self._monotonic = world, unix, monotonic
        now = unix()
        reading, then = world.note(_NOTE, (now, now))
        self._offset: float = reading + max(now - then, 0) - monotonic()
        self._lead: float = reading - then  # Over the system clock, as stored.

    def now(self) -> float:
        return self._monotonic() + self._offset

    def save(self) -> None:
        """Store its reading, for the next start to go on from."""
        reading, unix = self.now(), self._unix()
        self._lead = reading - unix
        self._world.set_note(_NOTE, (reading, unix))

    def save_if_stepped(self) -> None:
        if abs(self.now() - self._unix() - self._lead) > _STEP_SECONDS:
            self.save()
