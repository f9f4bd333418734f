"""Opening a game that is not running, for the subcommands that read or change one."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from commands.core.mush import Mush
from mush.bots.worker import Question
from mush.datafile import DataError
from mush.engine.inputs import Json
from mush.fight_rows import KeptFights
from mush.game.timings import Timings
from mush.server.setup import open_game
from mush.settings import Settings
from mush.store.backend import backend_for
from mush.store.database import Database, StoreError
from mush.world.session import Session

T = TypeVar("T")


class Console:
    """The game's services, with no clock to run and nobody to keep waiting."""

    def __init__(self, database: Database) -> None:
        self.now, self.monotonic = time.time, time.monotonic
        self.read_journal, self.read_record = database.read_journal, database.read_record
        self.fights: KeptFights = database.fights
        self.timings = Timings(self.monotonic(), deque())
        self.connections: tuple[Session, ...] = ()

    def background(
        self, session: Session | None, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        then(work())

    def run_module(
        self, module: str, request: Json, then: Callable[[Any], None]
    ) -> Callable[[], None]:
        raise RuntimeError("a stopped game runs no commands")

    def think(self, question: Question, then: Callable[[Json], None]) -> None:
        """Bots wait for the server's next start."""

    def later(self, seconds: float, then: Callable[[], None]) -> None:
        """No time passes."""

    def retime(self) -> None:
        """No clock is running."""

    def shut_down(self) -> None:
        """No server is running."""

    def reboot(self, notice: str, refused: Callable[[str], None]) -> None:
        refused("No server is running.")


@contextlib.contextmanager
def stopped_game(db: str, settings: Settings, writing: bool) -> Iterator[Mush]:
    """When writing, the database is made if need be, and changes are committed all or none."""
    if not writing and is_missing(db):
        raise DataError(f"{db} does not exist")
    try:
        with contextlib.closing(Database.open(db)) as database:
            game = open_game(settings, Console(database), database.load())
            yield game
            if writing:
                database.commit(game.world.changes.take())
    except StoreError as error:
        instead = "@import" if writing else "+export"
        hint = f" Stop the game, or use {instead} in it" * ("another server" in str(error))
        raise DataError(f"{error}{hint}") from error


def is_missing(db: str) -> bool:
    """Whether it names a SQLite file that is not there yet."""
    try:
        with contextlib.closing(backend_for(db)) as backend:
            url = backend.engine.url
    except StoreError as error:
        raise DataError(str(error)) from error
    return url.get_backend_name() == "sqlite" and not Path(url.database or "").exists()
