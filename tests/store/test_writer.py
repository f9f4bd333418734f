import queue
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from mush.store.database import Database, StoreError
from mush.store.writer import LONGEST_RETRY_SECONDS, Writer
from mush.world.saved import Batch, JournalRow, RecordRow

PATIENCE = 30


def batch(number, text="$argon2id$hash"):
    return Batch(
        records=[RecordRow("n", str(number), text)],
        journal=[JournalRow("log", 0.0, "", str(number), text)],
    )


def start(database):
    heard = queue.Queue()
    writer = Writer(
        database,
        on_committed=heard.put,
        on_failing=heard.put,
        on_recovered=lambda: heard.put("recovered"),
    )
    return writer, heard


def logged(database):
    return [int(row.subject) for row in database.read_journal("log", limit=10**6)][::-1]


def test_close_saves_everything_in_order(database):
    writer, heard = start(database)
    tickets = [writer.submit(batch(number)) for number in range(1, 201)]
    assert writer.close(PATIENCE)
    assert tickets == logged(database) == list(range(1, 201))
    assert heard.queue[-1] == 200
    with pytest.raises(StoreError, match="closed"):
        writer.submit(batch(0))


def test_batches_that_wait_are_committed_as_one_group(database, monkeypatch):
    entered, proceed, commit = threading.Event(), threading.Event(), database.commit

    def slow_commit(*batches):
        entered.set()
        proceed.wait(PATIENCE)
        commit(*batches)

    monkeypatch.setattr(database, "commit", slow_commit)
    writer, heard = start(database)
    writer.submit(batch(1))
    assert entered.wait(PATIENCE)
    for number in (2, 3, 4):
        writer.submit(batch(number))
    assert heard.empty()
    proceed.set()
    assert writer.close(PATIENCE)
    assert list(heard.queue) == [1, 4]


def test_a_locked_database_recovers_without_loss(database, file):
    writer, heard = start(database)
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writer.submit(batch(1))
        reason = heard.get(timeout=PATIENCE)
        assert reason == f"Cannot write to the database {file}: database is locked."
        writer.submit(batch(2))
        assert logged(database) == []
    assert writer.close(PATIENCE)
    assert list(heard.queue) in ([2, "recovered"], [1, "recovered", 2])
    assert logged(database) == [1, 2]


def test_each_fault_is_told_once_and_retried_with_a_capped_delay(database, monkeypatch):
    faults, delays, commit = [], [], database.commit

    def flaky_commit(*batches):
        if faults:
            raise faults.pop()
        commit(*batches)

    monkeypatch.setattr(database, "commit", flaky_commit)
    writer, heard = start(database)
    monkeypatch.setattr(writer._retry_now, "wait", delays.append)
    for ticket in (1, 2):
        faults.extend([ValueError("$argon2id$hash")] * 8)
        writer.submit(batch(ticket))
        told = [heard.get(timeout=PATIENCE) for _ in range(3)]
        assert told == ["Cannot write to the database: unexpected ValueError.", ticket, "recovered"]
    assert writer.close(PATIENCE)
    assert delays == [0.05, 0.1, 0.2, 0.4, 0.8, 1.6, *[LONGEST_RETRY_SECONDS] * 2] * 2


def test_close_gives_up_and_says_so(database):
    database.close()
    writer, _ = start(database)
    writer.submit(batch(1))
    assert not writer.close(0.05)
    writer._thread.join(PATIENCE)
    assert not writer._thread.is_alive()


def test_surrogates_and_nul_are_saved(database):
    writer, heard = start(database)
    writer.submit(batch(1, "a\0b\udc80"))
    assert writer.close(PATIENCE)
    assert list(heard.queue) == [1]
    assert database.load().records == {"n": {"1": "a\0b\udc80"}}


def test_a_callback_that_raises_does_not_stop_saving(database, caplog):
    called = threading.Event()

    def broken(*_):
        called.set()
        raise RuntimeError

    writer = Writer(database, on_committed=broken, on_failing=broken, on_recovered=broken)
    writer.submit(batch(1))
    assert called.wait(PATIENCE)
    writer.submit(batch(2))
    assert writer.close(PATIENCE)
    assert logged(database) == [1, 2]
    assert "saving goes on" in caplog.text


BUSY_SERVER = """
import sys, time
from mush.store.database import Database
from mush.store.writer import Writer
from mush.world.saved import Batch, JournalRow, ObjectRow, RecordRow

database = Database.open(sys.argv[1])
writer = Writer(database, on_committed=print, on_failing=print, on_recovered=print)
for n in range(1, 30_000):
    writer.submit(Batch(
        objects=[ObjectRow(n, "thing", "Rock", 1, 1, 1, -1, -1, "{}")],
        records=[RecordRow("count", "", str(n))],
        journal=[JournalRow("log", 0.0, "", str(n), "")],
    ))
    time.sleep(0.001)
"""


@pytest.mark.parametrize("commits", [1, 25])
def test_sigkill_frees_the_lock_and_keeps_all_that_was_acknowledged(file, commits):
    command = [sys.executable, "-u", "-c", BUSY_SERVER, file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            tickets = [int(server.stdout.readline()) for _ in range(commits)]
            with pytest.raises(StoreError, match="another server"):
                Database.open(str(file))
        finally:
            server.kill()
        tickets += map(int, server.stdout)
    with closing(Database.open(str(file))) as database:
        contents = database.load()
        count = int(contents.records["count"][""])
        assert count >= max(tickets)
        assert [row.id for row in contents.objects] == logged(database) == [*range(1, count + 1)]
