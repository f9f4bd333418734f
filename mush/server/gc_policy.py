"""Keeps the garbage collector's long pauses out of a segment's work."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_YOUNG_OBJECTS, _YOUNG_PASSES, _NEVER = 5_000, 4, 1 << 30
_FULL_EVERY_SECONDS = 300


class GcPolicy:
    """Runs full collections seldom, and just after a segment, since each walks every object."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._full_at = monotonic() + _FULL_EVERY_SECONDS
        gc.freeze()  # What is loaded stays, so the collector need never walk it.
        gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_PASSES, _NEVER)

    @contextmanager
    def held_off(self) -> Iterator[None]:
        gc.disable()
        try:
            yield
        finally:
            gc.enable()
        if self._monotonic() >= self._full_at:
            gc.collect()
            self._full_at = self._monotonic() + _FULL_EVERY_SECONDS
