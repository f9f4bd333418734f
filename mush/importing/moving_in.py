"""From a flatfile to a filled database."""

import contextlib
import time
import unicodedata
from pathlib import Path

from commands.mail.choosing import FOLDER_NAMES
from mush.datafile import DataError
from mush.importing import mail, mux, penn, restrictions
from mush.importing.dump import Dump, OldObject, Report
from mush.importing.mending import mend
from mush.importing.source import Source
from mush.settings import DIALECT
from mush.store.backend import backend_for
from mush.store.database import Database
from mush.world import attributes, flags, locks, old_passwords
from mush.world.accounts import PASSWORD, Passwords
from mush.world.base_game import MASTER_ROOM
from mush.world.objects import CREATED, GOD, NOTHING, WIZARD, Attribute, Kind, Obj
from mush.world.old_passwords import PUBLISHED
from mush.world.saved import Batch, Contents, ObjectRow
from mush.world.world import World
from softcode_compat.library import Dialect

_USUAL_MASTER_ROOM = 2


def read_dump(source: Source) -> Dump:
    for reader in (penn, mux):
        if reader.HEADER.match(source.text):
            dump: Dump = reader.read(source)
            if GOD not in dump.objects or dump.objects[GOD].kind is not Kind.PLAYER:
                raise DataError(f"{source.label}: #{GOD} must be a player, the first wizard")
            dump.objects[GOD].flags.add(WIZARD)
            return dump
    raise source.error("this is not a PennMUSH database (+V) or a TinyMUX flatfile (+X)")


def choose_lobby(dump: Dump, chosen: int | None) -> int:
    if chosen is not None:
        return _room(dump, chosen, "--lobby")
    rooms = [obj.id for obj in dump.objects.values() if obj.kind is Kind.ROOM]
    if not rooms:
        raise DataError("the world has no rooms")
    return min(rooms)


def choose_master_room(dump: Dump, chosen: int | None) -> int:
    """TinyMUX has none unless its settings name one, so there #2 must look the part."""
    if chosen is not None:
        return chosen if chosen == NOTHING else _room(dump, chosen, "--master-room")
    usual = dump.objects.get(_USUAL_MASTER_ROOM)
    if usual is None or usual.kind is not Kind.ROOM:
        return NOTHING
    return usual.id if dump.dialect is Dialect.PENN or "master" in usual.name.lower() else NOTHING


def _room(dump: Dump, dbref: int, option: str) -> int:
    if dbref not in dump.objects or dump.objects[dbref].kind is not Kind.ROOM:
        raise DataError(f"{option}: #{dbref} is not a room in this world")
    return dbref


def convert(dump: Dump, lobby: int, master_room: int) -> Batch:
    mend(dump, lobby)
    world = World(Contents(), time.time)
    world.set_note(DIALECT, dump.dialect.value)
    world.set_note("lobby", lobby)
    world.set_note(MASTER_ROOM, master_room)
    world.set_note("next_id", dump.size)  # Old code may still hold the dbrefs of garbage.
    restrictions.store_rules(dump, world)
    rows = [_row(dump, world, obj) for obj in dump.objects.values()]
    return Batch(objects=rows, records=world.changes.take().records)


def _row(dump: Dump, world: World, old: OldObject) -> ObjectRow:
    name, report = unicodedata.normalize("NFC", old.name), dump.report
    places = old.owner, old.location, old.home, old.parent, old.zone
    obj = Obj(ObjectRow(old.id, old.kind, name, *places, "{}"))
    obj.data.update({CREATED: old.created, "pennies": old.pennies, **old.data})
    if old.modified:
        obj.data["modified"] = old.modified
    obj.flags = restrictions.held_by(dump, world, old, flags.FLAGS)
    if powers := restrictions.held_by(dump, world, old, flags.POWERS):
        obj.data[flags.POWERS] = sorted(powers)
    for key, attribute in old.attributes.items():
        if not key or not key.isprintable() or " " in key:
            report.add("Attribute left out, as its name is unusable", old.id, key)
            continue
        if not attributes.is_valid_name(key):
            report.add("Attribute can be read, but not set by that name", old.id, key)
        kept = restrictions.flags_of_attribute(dump, old, key)
        obj.attributes[key] = Attribute(attribute.value, attribute.owner, kept)
    if names := mail.folder_names(old.mail_folders):
        obj.data[FOLDER_NAMES] = names
    if old.locks:
        obj.data[locks.LOCKS] = {
            kind: restrictions.stored_lock(dump, old, kind, lock)
            for kind, lock in old.locks.items()
        }
    if old.kind is Kind.PLAYER:
        obj.data[PASSWORD] = _password(old, report)
    return obj.to_row()


def _password(old: OldObject, report: Report) -> str:
    if old.id == GOD and (
        old.password == PUBLISHED or old_passwords.matches(old.password, PUBLISHED)
    ):
        report.add("Password is published, so it works only from this machine", old.id, old.name)
    if old_passwords.is_clear(old.password):
        return Passwords().hash(old.password)
    if old_passwords.can_check(old.password):
        return old.password
    report.add("No usable password: set one with mush password", old.id, old.name)
    return ""


def fill(file_or_url: str, batch: Batch) -> None:
    """All or nothing: a file that was made here is removed if it could not be filled."""
    backend = backend_for(file_or_url)
    url = backend.engine.url
    backend.close()
    file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
    made_here = file is not None and not file.exists()
    with contextlib.closing(Database.open(file_or_url)) as database:
        contents = database.load()
        if contents.objects or contents.records:
            raise DataError(f"{backend.label} already holds a game: import into a new one")
        try:
            database.commit(batch)
        except BaseException:
            for suffix in ("", "-wal", "-shm") if made_here else ():
                Path(f"{file}{suffix}").unlink(missing_ok=True)
            raise
