"""A real server, whose database fails under it and comes back."""

import contextlib
import resource
import shutil
import signal
import sqlite3
import subprocess

import pytest

from mush.store.backend import backend_for
from mush.store.backups import write_backup
from mush.store.database import Database
from mush.world.saved import Batch, RecordRow
from tests.live import Server


def ride_out(folder, db, fault, cause):
    """`fault` takes the server, and gives a context in which saving cannot work."""
    with Server(folder, "--bench", "--no-web", "--db", db) as server:
        wizard, ann = server.wizard(), server.player("Ann")
        with fault(server):
            wizard.send("@dig Cellar=down,up", "@award Ann=7/Patience")
            assert "The cause" not in ann.expect("play is paused") + ann()
            assert "paused" in ann("arena")
            ann("say Still here")
            told = wizard.expect("Still here")
            assert "The cause" in told and cause in told
            assert "Cellar" not in wizard.text
        assert "Cellar created" in wizard.expect("play goes on")
        ann.expect("play goes on")
        assert "Arena" in ann("arena")
        wizard("@dig Attic")
        server.stop(signal.SIGKILL)
        assert "Traceback" not in server.log
    with contextlib.closing(Database.open(db)) as database:
        names = [row.name for row in database.load().objects]
        assert [names.count(name) for name in ("Cellar", "down", "up", "Attic")] == [1] * 4
        awards = database.read_journal("experience", search="Patience", limit=9)
        assert len(awards) == wizard.text.count("goes from 0 to 7")


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk]
    try:
        subprocess.run(mount, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this user may not mount a tmpfs")
    yield disk
    subprocess.run(["umount", disk], check=True)


def test_a_full_disk(tmp_path, small_disk):
    @contextlib.contextmanager
    def full(_):
        with pytest.raises(OSError, match="No space"):
            (small_disk / "filler").write_bytes(bytes(5 << 20))
        yield
        (small_disk / "filler").unlink()

    ride_out(tmp_path, str(small_disk / "game.db"), full, "disk is full")


@pytest.mark.parametrize("crashed", [False, True])
def test_a_game_on_a_read_only_disk_is_backed_up(tmp_path, file, small_disk, crashed):
    with contextlib.closing(Database.open(str(file))) as database:
        database.commit(Batch(records=[RecordRow("a", "b", "1")]))
        for part in ("game.db", "game.db-wal") * crashed:
            shutil.copy(tmp_path / part, small_disk)
    if not crashed:
        shutil.copy(file, small_disk)
    subprocess.run(["mount", "-o", "remount,ro", small_disk], check=True)
    with contextlib.closing(backend_for(str(small_disk / "game.db"))) as backend:
        write_backup(backend, tmp_path / "copy.db")
    with contextlib.closing(Database.open(str(tmp_path / "copy.db"))) as database:
        assert database.load().records == {"a": {"b": "1"}}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_file_that_may_not_grow(tmp_path, file):
    @contextlib.contextmanager
    def capped(server):
        pid, size = server.process.pid, (tmp_path / "game.db-wal").stat().st_size
        before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)

    ride_out(tmp_path, str(file), capped, "disk")


def test_a_database_locked_by_another_process(tmp_path, file):
    @contextlib.contextmanager
    def locked(_):
        with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    ride_out(tmp_path, str(file), locked, "database is locked")


def test_postgresql_crashing_and_coming_back(tmp_path, postgres, postgres_url):
    @contextlib.contextmanager
    def down(_):
        postgres.stop("immediate")
        yield
        postgres.start()

    ride_out(tmp_path, postgres_url, down, "PostgreSQL")
