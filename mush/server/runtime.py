"""What the server runs on."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

from mush.bots.worker import Question
from mush.engine.inputs import Json
from mush.fight_rows import KeptFights
from mush.world.saved import Batch, JournalRow

T = TypeVar("T")


class Runtime(Protocol):
    """The process's clock, threads, database and child processes, which tests replace."""

    reactor: Any
    fights: KeptFights

    def now(self) -> float: ...

    def monotonic(self) -> float: ...

    def in_thread(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None: ...

    def in_hashing_thread(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None: ...

    def start_thread(self, work: Callable[[], T], /) -> "Future[T]":
        """For `tasks.aside`."""

    def run_module(
        self, module: str, request: Json, then: Callable[[Any], None]
    ) -> Callable[[], None]: ...

    def think(self, question: Question, then: Callable[[Json], None]) -> None: ...

    def save(self, batch: Batch) -> int:
        """Start a save, and return a ticket that later comes back through `Saving.committed`."""

    def read_record(self, kind: str, key: str) -> str | None: ...

    def read_journal(
        self, journal: str, *, subject: str | None = None, search: str | None = None, limit: int
    ) -> Sequence[JournalRow]: ...

    def shut_down(self) -> None: ...

    def reboot(self, notice: str, refused: Callable[[str], None]) -> None: ...
