"""Whatever becomes of the locks, two writers never both have their changes accepted."""

import os
import shutil
import sys
from contextlib import closing

import pytest

from mush.settings import BackupSettings
from mush.store import postgresql, sqlite
from mush.store.backend import backend_for
from mush.store.backup_folder import BackupFolder
from mush.store.backups import write_backup
from mush.store.copying import restore
from mush.store.database import Database
from mush.store.errors import Displaced, StoreError
from mush.world.saved import Batch, JournalRow, ObjectRow


def thing(dbref, name):
    row = ObjectRow(dbref, "thing", name, 1, 1, 1, -1, -1, "{}")
    return Batch([row], journal=[JournalRow("audit", 0.0, "", "", name)])


def names(place):
    with closing(Database.open(str(place))) as database:
        found = [row.name for row in database.load().objects]
        assert [line.text for line in database.read_journal("audit", limit=9)] == found[::-1]
        return found


def back_up(place, file):
    with closing(backend_for(str(place))) as backend:
        write_backup(backend, file)
    return file


@pytest.fixture
def first(place):
    with closing(Database.open(place)) as database:
        database.commit(thing(1, "Rock"))
        yield database


@pytest.fixture
def lose_lock(request, place, monkeypatch):
    """As on a system that has nothing but the lock file, or when PostgreSQL restarts."""
    monkeypatch.setattr(sqlite, "lock_database", lambda _: None)
    monkeypatch.setattr(postgresql, "_RETURN_SECONDS", 0)
    if "://" in place:
        return request.getfixturevalue("postgres").restart
    return lambda: os.unlink(f"{place}.lock")


def assert_displaced(database):
    for step in (database.check, lambda: database.commit(thing(2, "Late")), database.check):
        with pytest.raises(Displaced):
            step()


def test_a_writer_is_displaced_by_one_that_wrote_while_its_lock_was_gone(lose_lock, first, place):
    lose_lock()
    with closing(Database.open(place)) as second:
        second.commit(thing(2, "Paper"))
        with pytest.raises(Displaced, match="another server"):
            first.check()
    with pytest.raises(Displaced):
        first.commit(thing(2, "Scissors"))
    assert_displaced(first)
    assert names(place) == ["Rock", "Paper"]


def test_one_that_only_looked_displaces_nobody(lose_lock, first, place):
    lose_lock()
    assert names(place) == ["Rock"]
    first.check()
    with pytest.raises(StoreError, match="another server is using it"):
        Database.open(place)
    first.commit(thing(2, "Paper"))


def test_a_restore_displaces_even_when_the_backup_is_up_to_date(lose_lock, first, place, tmp_path):
    backup = back_up(place, tmp_path / "backup.db")
    lose_lock()
    restore(str(backup), place, BackupFolder(place, BackupSettings(folder=str(tmp_path))), 0)
    assert_displaced(first)
    first.close()
    assert names(place) == ["Rock"]


@pytest.mark.parametrize("overtaken", [False, True])
def test_a_commit_whose_answer_was_lost(lose_lock, first, place, monkeypatch, overtaken):
    def lost():
        raise OSError(104, "Connection reset by peer")

    with monkeypatch.context() as patch, pytest.raises(StoreError, match="reset"):
        patch.setattr(first._owner, "committed", lost)
        first.commit(thing(2, "Paper"))
    lose_lock()
    if overtaken:
        with closing(Database.open(place)) as second:
            second.commit(thing(3, "Other"))
        assert_displaced(first)
    else:
        first.check()
        first.commit(thing(2, "Paper"), thing(3, "Own"))
    first.close()
    assert names(place) == ["Rock", "Paper", "Other" if overtaken else "Own"]


def test_a_reboot_does_not_take_over_a_game_that_changed_meanwhile(first, place):
    stamp = first.stamp
    first.close()
    with closing(Database.open(place, stamp=stamp)) as unchanged:
        unchanged.commit(thing(2, "Paper"))
    with pytest.raises(Displaced, match="during the reboot"):
        Database.open(place, stamp=stamp)


def test_a_reboot_makes_no_new_world_where_the_file_was(file):
    lock = os.open(f"{file}.lock", os.O_CREAT)
    with pytest.raises(StoreError, match="removed during the reboot"):
        Database.open(str(file), lock)
    assert not file.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs locks on open file descriptions")
def test_removing_the_lock_file_lets_nobody_in(database, file, tmp_path):
    database.commit(thing(1, "Rock"))
    backup = back_up(file, tmp_path / "backup.db")
    os.unlink(f"{file}.lock")
    with pytest.raises(StoreError, match="another server is using it"):
        Database.open(str(file))
    with pytest.raises(StoreError, match="another server is using it"):
        restore(str(backup), str(file), BackupFolder(str(file), BackupSettings()), 0)


@pytest.mark.parametrize("pattern", ["game.db*", "game.db", "game.db-*", "*-wal", "*-shm"])
@pytest.mark.parametrize("idle", [False, True])
def test_what_is_removed_is_put_back_whole(database, file, tmp_path, pattern, idle):
    database.commit(thing(1, "Rock"))
    for each in tmp_path.glob(pattern):
        each.unlink()
    if idle:
        database.check()
    else:
        database.commit(thing(2, "Paper"))
    assert names(back_up(file, tmp_path / "copy.db")) == ["Rock", "Paper"][: 2 - idle]
    assert {each.stat().st_mode & 0o777 for each in tmp_path.glob("game.db*")} == {0o600}
    with pytest.raises(StoreError, match="another server is using it"):
        Database.open(str(file))
    database.commit(thing(2, "Paper") if idle else Batch())
    database.close()
    assert names(file) == ["Rock", "Paper"]


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
@pytest.mark.parametrize("as_backup", [False, True])
def test_a_file_that_is_put_in_its_place_is_left_whole(database, file, tmp_path, put, as_backup):
    other = tmp_path / "other.db"
    with closing(Database.open(str(other))) as game:
        game.commit(thing(1, "Other"))
    database.commit(thing(1, "Rock"))
    put(back_up(other, tmp_path / "backup.db") if as_backup else other, file)
    assert_displaced(database)
    database.close()
    assert names(file) == ["Other"]


def test_checkpoints_and_a_new_date_are_no_replacement(database, file):
    for dbref in range(4):
        database.commit(thing(dbref, "x" * 1_000_000))
        os.utime(file, (dbref, dbref))
        database.check()
    assert file.stat().st_size > 4_000_000
