"""Large commits, commits that hang, and what piles up behind them."""

import queue
import random
import threading
from contextlib import closing

from mush.fight_rows import FightRow, PageRow
from mush.store import database as database_module
from mush.store.database import Database
from mush.store.writer import MOST_WAITING, Writer
from mush.world.saved import Batch, JournalRow, ObjectRow, RecordRow

PATIENCE = 30


def test_a_commit_that_hangs_is_reported_and_the_backlog_stays_small(database, monkeypatch):
    heard, proceed, sizes, commit = queue.Queue(), threading.Event(), [], database.commit

    def hanging_commit(*batches):
        proceed.wait(PATIENCE)
        sizes.append(sum(len(batch.records) for batch in batches))
        commit(*batches)

    monkeypatch.setattr(database, "commit", hanging_commit)
    writer = Writer(
        database,
        on_committed=heard.put,
        on_failing=heard.put,
        on_recovered=lambda: heard.put("recovered"),
        stall_seconds=0.05,
    )
    writer.submit(Batch())
    assert heard.get(timeout=PATIENCE) == "The database has not answered for 0.05 seconds."
    for n in range(1000):
        line = JournalRow("log", 0.0, "", "", str(n))
        writer.submit(Batch(records=[RecordRow("a", "b", str(n))], journal=[line]))
    proceed.set()
    assert writer.close(PATIENCE)
    assert list(heard.queue)[:2] == [1, "recovered"]
    assert 1001 in heard.queue
    assert max(sizes) <= MOST_WAITING
    assert database.load().records == {"a": {"b": "999"}}
    lines = database.read_journal("log", limit=2000)
    assert [int(line.text) for line in reversed(lines)] == list(range(1000))


def test_closing_does_not_wait_for_ever_on_a_commit(database, monkeypatch):
    monkeypatch.setattr(database_module, "_CLOSING_SECONDS", 0.01)
    with database._writing:
        database.close()
    assert database._closed


def test_batches_of_any_size_leave_the_latest_of_each_row(place):
    dice, objects, records, pages = random.Random(1), {}, {}, {}

    def batch(size):
        def some():
            return [(n, str(dice.random())) for n in dice.sample(range(400), size)]

        made = [ObjectRow(n, "thing", text, 1, 2, 3, 4, 5, "%s ?") for n, text in some()]
        gone = [n for n, _ in some()]
        rows = [RecordRow("a", str(n), dice.choice((text, None))) for n, text in some()]
        written = some()
        objects.update({row.id: row for row in made} | dict.fromkeys(gone))
        records.update({row.key: row.body for row in rows})
        pages.update(written)
        archive = [FightRow(1, None, "{}", fighters=["#1", "#1"])]
        return Batch(made, gone, rows, [], [*archive, *(PageRow(1, *page) for page in written)])

    with closing(Database.open(place)) as database:
        for sizes in ([1], [100], [200], [99, 101, 250], [201]):
            database.commit(*map(batch, sizes))
            contents = database.load()
            assert contents.objects == sorted(filter(None, objects.values()))
            assert contents.records.get("a", {}) == {k: v for k, v in records.items() if v}
            assert database.fights.read(1).pages == [pages[n] for n in sorted(pages)]
