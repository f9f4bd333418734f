"""One game's backups in a folder: their names, and which of them to keep."""

import contextlib
import fcntl
import os
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from mush.settings import BackupSettings
from mush.store.backend import backend_for
from mush.store.backups import PARTIAL, attempt, file_of, write_backup
from mush.store.file_locks import OWNER_ONLY

_STAMP = "%Y%m%dT%H%M%SZ"
_DAY = 86_400
_SQLITE_HEADER = b"SQLite format 3\x00"


class Backup(NamedTuple):
    time: float
    file: Path
    size: int


def stamp(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime(_STAMP)


def unused_name(folder: Path, stem: str, now: float) -> Path:
    while (file := folder / f"{stem}-{stamp(now)}.db").exists():
        now += 1
    return file


class BackupFolder:
    def __init__(self, db: str, settings: BackupSettings) -> None:
        self._db, self._settings = db, settings
        with contextlib.closing(backend_for(db)) as backend:
            file, name = file_of(backend), backend.engine.url.database or "mush"
        usual = (file.parent if file else Path()) / "backups"
        self.path = Path(os.path.expanduser(settings.folder or usual)).absolute()
        self.game = _game_in(file) if file else re.sub(r"[^\w-]", "_", name)
        self._name = rf"{re.escape(self.game)}-backup-(\d{{8}}T\d{{6}}Z)\.db"

    def listed(self) -> list[Backup]:
        """Newest first."""
        with attempt(f"read the folder {self.path}"):
            files = self.path.iterdir() if self.path.exists() else ()
            return sorted(filter(None, map(self._recognise, files)), reverse=True)

    def back_up(self, now: float) -> Backup:
        """Older backups go only once the new one is verified."""
        with attempt(f"use the folder {self.path}"):
            self.make()
        with self._alone(), contextlib.closing(backend_for(self._db)) as backend:
            self._remove_unfinished()
            while (file := self.path / f"{self.game}-backup-{stamp(now)}.db").exists():
                now += 1
            write_backup(backend, file)
            with attempt(f"remove old backups from {self.path}"):
                made = Backup(now, file, file.stat().st_size)
                others = [each for each in self.listed() if each.file != file]
                # A wrong clock dated one group or the other, and neither may push the other out.
                earlier = [made, *(each for each in others if each.time < now)]
                later = [each for each in others if each.time > now]
                for old in (*surplus(earlier, self._settings), *surplus(later, self._settings)):
                    if not _being_played(old.file):
                        old.file.unlink(missing_ok=True)
            return made

    def make(self) -> None:
        self.path.mkdir(0o700, parents=True, exist_ok=True)

    def _recognise(self, file: Path) -> Backup | None:
        if not (named := re.fullmatch(self._name, file.name)):
            return None
        try:
            time = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC).timestamp()
            return Backup(time, file, file.stat().st_size) if _is_database(file) else None
        except (ValueError, OSError):
            return None

    def _remove_unfinished(self) -> None:
        with attempt(f"use the folder {self.path}"):
            for file in self.path.iterdir():
                if re.fullmatch(rf"\.{self._name}\.\w+{re.escape(PARTIAL)}", file.name):
                    file.unlink()

    @contextlib.contextmanager
    def _alone(self) -> Iterator[None]:
        """The server's backups and those of `mush backup` take turns."""
        with contextlib.ExitStack() as stack:
            with attempt(f"use the folder {self.path}"):
                lock = os.open(self.path / f".{self.game}.lock", os.O_RDWR | os.O_CREAT, OWNER_ONLY)
                stack.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def surplus(backups: Sequence[Backup], settings: BackupSettings) -> list[Backup]:
    """Of backups listed newest first, those that the settings do not keep."""
    last_of_day = {each.time // _DAY: each for each in reversed(backups)}
    days = sorted(last_of_day, reverse=True)[: settings.keep_days]
    daily = {last_of_day[day] for day in days}
    return [each for each in backups[settings.keep :] if each not in daily]


def _game_in(file: Path) -> str:
    """The file's stem, unless a neighbour has that too, and they would rotate each other's away."""
    namesakes = (each for each in file.parent.glob("*") if each.stem == file.stem and each != file)
    shared = file.suffix not in ("", ".db") and any(map(_is_database, namesakes))
    return file.name if shared else file.stem


def _is_database(file: Path) -> bool:
    with contextlib.suppress(OSError):
        if file.is_file() and not file.is_symlink():
            with file.open("rb") as opened:
                return opened.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    return False


def _being_played(file: Path) -> bool:
    """Someone has pointed a server at the backup itself."""
    return Path(f"{file}.lock").exists()
