"""What an old game holds besides its objects, added to a game that is never started."""

import contextlib
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

from commands.channels.model import Channel
from commands.core.mush import Mush
from mush.datafile import DataError
from mush.game.game import Services
from mush.importing import (
    channels,
    configuration,
    lacking,
    mail,
    moving_in,
    name_rules,
    sites,
    texts,
)
from mush.importing.dump import Dump, Report
from mush.importing.folder import Folder
from mush.importing.mail import OldMail
from mush.importing.source import Source, open_source
from mush.server.setup import open_game
from mush.settings import Settings
from mush.world.objects import NOTHING, Kind
from mush.world.saved import Batch, Contents
from softcode_compat.library import Dialect


class Move(NamedTuple):
    """An old game, ready to be written."""

    flatfile: Path
    dump: Dump
    batch: Batch
    lobby: int
    master_room: int
    lacking: dict[str, list[int]]  # See `lacking.find`.


class Talk(NamedTuple):
    """Each is None if the folder has no file for it."""

    mail: OldMail | None = None
    channels: list[Channel] | None = None


class _Stopped:
    """The services of a game in which nothing happens."""

    now, monotonic = staticmethod(time.time), staticmethod(time.monotonic)
    fights = think = read_record = None

    def later(self, seconds: float, then: Callable[[], None]) -> None:
        """No time passes."""


def _stopped_game(batch: Batch) -> Mush:
    """The game that the batch makes."""
    records: dict[str, dict[str, str]] = {}
    for kind, key, body in batch.records:
        if body is not None:
            records.setdefault(kind, {})[key] = body
    return open_game(Settings(), cast(Services, _Stopped()), Contents(batch.objects, records))


def _read_talk(dump: Dump, folder: Folder) -> Talk:
    def source(option: str, usual: str) -> Source | None:
        if (file := folder.database(name := folder.value(option, usual))) is None:
            dump.report.note("Not found, so not carried", name)
            return None
        opened = open_source(file)
        opened.has_end_mark = False
        return opened if opened.text.strip() else None

    if dump.dialect is Dialect.PENN:
        post, chat = source("mail_database", "data/maildb"), source("chat_database", "data/chatdb")
        return Talk(
            mail.read_penn(post, dump) if post else None,
            channels.read_penn(chat, dump) if chat else None,
        )
    if file := folder.sqlite():
        with _copy_of(file) as database:
            return Talk(mail.read_sqlite(database), channels.read_sqlite(database))
    post = source("mail_database", "data/mail.db")
    chat = source("comsys_database", "data/comsys.db")
    return Talk(mail.read_mux(post) if post else None, channels.read_mux(chat) if chat else None)


@contextlib.contextmanager
def _copy_of(file: Path) -> Iterator[sqlite3.Connection]:
    """Even to read a database, SQLite may write beside it."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            for suffix in ("", "-wal"):
                if (part := Path(f"{file}{suffix}")).is_file() and not part.is_symlink():
                    shutil.copyfile(part, f"{folder}/old{suffix}")
            with contextlib.closing(sqlite3.connect(f"{folder}/old")) as database:
                database.text_factory = lambda data: data.decode(errors="replace")
                yield database
    except (OSError, sqlite3.Error, TypeError, AttributeError) as error:
        raise DataError(f"cannot read {file}: {error}") from None


def _store(game: Mush, dump: Dump, folder: Folder, talk: Talk) -> None:
    if talk.mail is not None:
        mail.store(game, dump, talk.mail)
    texts.store_screens(game, dump, folder)
    sites.store(game, dump, folder)
    configuration.store(game, dump, texts.store_help(game, dump, folder))


def _configured_room(dump: Dump, folder: Folder, option: str) -> int | None:
    if not (found := re.fullmatch(r"#?(-1|[0-9]{1,9})", folder.value(option))):
        return None
    obj = dump.objects.get(dbref := int(found[1]))
    if obj and obj.kind is Kind.ROOM:
        return dbref
    if dbref != NOTHING:
        dump.report.add(f"The configuration's {option} is not a room", dbref)
    return NOTHING if option == "master_room" else None


def _joined(first: Batch, later: Batch) -> Batch:
    objects = {row.id: row for row in (*first.objects, *later.objects)}
    records = {(row.kind, row.key): row for row in (*first.records, *later.records)}
    return Batch(objects=[*objects.values()], records=[*records.values()])


def prepare(path: Path, lobby: int | None, master_room: int | None) -> Move:
    """Read and convert a game's folder, or a flatfile alone. Nothing is written."""
    folder, talk = Folder(path, Report()) if path.is_dir() else None, Talk()
    flatfile = folder.flatfile() if folder else path
    dump = moving_in.read_dump(open_source(flatfile))
    if folder:
        dump.report.notes |= folder.report.notes
        folder.report = dump.report
        folder.directives = name_rules.apply(dump, folder.directives)
        talk = _read_talk(dump, folder)
        dump.channel_names = frozenset(c.bare_name.casefold() for c in talk.channels or ())
        start = "player_start" if dump.dialect is Dialect.PENN else "player_starting_room"
        if lobby is None:
            lobby = _configured_room(dump, folder, start)
        if master_room is None:
            master_room = _configured_room(dump, folder, "master_room")
    lobby = moving_in.choose_lobby(dump, lobby)
    master_room = moving_in.choose_master_room(dump, master_room)
    batch = moving_in.convert(dump, lobby, master_room)
    game = _stopped_game(batch)
    channels.store(game, dump, talk.channels or [])
    if folder:
        _store(game, dump, folder, talk)
    batch = _joined(batch, game.world.changes.take())
    return Move(flatfile, dump, batch, lobby, master_room, lacking.find(game, talk.channels or []))
