import sqlite3
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy.exc import OperationalError

from mush.store.database import Database, StoreError
from mush.world.saved import Batch, Contents, JournalRow, ObjectRow, RecordRow

pytestmark = pytest.mark.either_database

QUICK = settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
awkward_text = st.text(st.sampled_from("a0fß'%\\\x00\ud800\udfff\uffff😀"), max_size=6)


def thing(id_, name="Rock"):
    return ObjectRow(id_, "thing", name, 1, 2, 3, -1, 5, "{}")


def line(text, subject="Ann", actor="Wizard", journal="audit"):
    return JournalRow(journal, 1_800_000_000.125, actor, subject, text)


def texts(database, limit=10, **filters):
    return [row.text for row in database.read_journal("audit", limit=limit, **filters)]


def test_a_new_database_is_empty(database):
    assert database.load() == Contents([], {})


def test_everything_is_there_after_reopening(database, file):
    database.commit(Batch([thing(7), thing(0)], [], [RecordRow("clock", "", "1")], [line("old")]))
    database.close()
    with closing(Database.open(str(file))) as again:
        again.commit(Batch(journal=[line("new")]))
        assert again.load() == Contents([thing(0), thing(7)], {"clock": {"": "1"}})
        assert again.read_journal("audit", limit=5) == [line("new"), line("old")]


ids = st.integers(0, 3)
batches = st.builds(
    Batch,
    objects=st.lists(st.builds(thing, ids, awkward_text), max_size=3),
    destroyed=st.lists(ids, max_size=2),
    records=st.lists(
        st.builds(
            RecordRow, st.sampled_from("ab"), st.sampled_from("x\0"), st.none() | awkward_text
        ),
        max_size=3,
    ),
)


def test_a_group_ends_as_its_batches_would_one_by_one(database):
    objects, records = {}, {}

    @QUICK
    @given(st.lists(batches, max_size=4))
    def check(group):
        database.commit(*group)
        for batch in group:
            objects.update({row.id: row for row in batch.objects})
            for id_ in batch.destroyed:
                objects.pop(id_, None)
            records.update({(kind, key): body for kind, key, body in batch.records})
        loaded = database.load()
        assert loaded.objects == sorted(objects.values())
        assert {
            (kind, key): body for kind, rows in loaded.records.items() for key, body in rows.items()
        } == {key: body for key, body in records.items() if body is not None}

    check()


@QUICK
@given(text=awkward_text)
def test_any_text_comes_back_unchanged(database, text):
    row = ObjectRow(1, text, text, 1, 1, 1, 1, 1, text)
    entry = JournalRow(text, 1.0, text, text, text)
    database.commit(Batch([row], [], [RecordRow(text, text, text)], [entry]))
    loaded = database.load()
    assert loaded.objects == [row]
    assert loaded.records[text][text] == text
    assert database.read_journal(text, subject=text, search=text, limit=1) == [entry]


def test_a_failed_commit_changes_nothing_and_quotes_no_row(database):
    database.commit(Batch([thing(1)]))
    secret = "$argon2id$hash"
    broken = Batch([thing(2, secret)], journal=[line(secret)._replace(time=None)])
    with pytest.raises(StoreError, match=r"IntegrityError|NotNullViolation") as caught:
        database.commit(Batch(destroyed=[1], records=[RecordRow("a", "b", secret)]), broken)
    assert secret not in "".join(traceback.format_exception(caught.value))
    assert database.load() == Contents([thing(1)], {})


def test_repeating_a_commit_whose_answer_was_lost_doubles_nothing(database, monkeypatch):
    def commit_then_fail(connection):
        connection.commit()
        raise OperationalError("COMMIT", None, OSError("connection lost"))

    batch = Batch(journal=[line("once")])
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="connection lost"):
        patch.setattr(database._backend.engine.dialect, "do_commit", commit_then_fail)
        database.commit(batch)
    assert texts(database) == ["once"]
    database.commit(batch, Batch(journal=[line("next")]))
    assert texts(database) == ["next", "once"]


def test_a_full_database_says_so_and_takes_the_batch_later(database, file):
    driver = database._connection.connection.driver_connection
    batch = Batch([thing(1, "x" * 100_000)])
    driver.execute("PRAGMA max_page_count=1")
    with pytest.raises(StoreError, match="disk is full"):
        database.commit(batch)
    driver.execute("PRAGMA max_page_count=100000")
    database.commit(batch)
    assert database.load().objects == batch.objects


def test_damaged_text_is_reported_without_being_quoted(database, file):
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("INSERT INTO records VALUES ('a', 'b', CAST(? AS TEXT))", [b"hunter2\xff"])
    with pytest.raises(StoreError, match="UTF-8") as caught:
        database.load()
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("limit", "expected"), [(2, ["c", "b"]), (10**30, ["c", "b", "a"]), (0, []), (-1, [])]
)
def test_a_journal_is_read_newest_first(database, limit, expected):
    database.commit(Batch(journal=[line("a"), line("b"), line("x", journal="other"), line("c")]))
    assert texts(database, limit) == expected


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"subject": "ANN"}, ["100% a_b"]),
        ({"subject": "An"}, []),
        ({"subject": "éLOISE"}, ["Straße"]),
        ({"subject": ""}, ["1000 axb c/d\\"]),
        ({"search": "STRASSE"}, ["Straße"]),
        ({"search": "éloi"}, ["Straße"]),
        ({"search": "merl"}, ["Straße"]),
        ({"search": "0%"}, ["100% a_b"]),
        ({"search": "a_b"}, ["100% a_b"]),
        ({"search": "c/d\\"}, ["1000 axb c/d\\"]),
        ({"search": "' OR 1=1 --"}, []),
        ({"search": "wizardann"}, []),
        ({"search": "wizard\uffffann"}, []),
        ({"search": "wizard\x1fann"}, []),
        ({"search": "100", "subject": "ann"}, ["100% a_b"]),
    ],
)
def test_journal_filters_are_literal_and_ignore_case(database, filters, expected):
    lines = [line("100% a_b"), line("1000 axb c/d\\", ""), line("Straße", "Éloise", "Merlin")]
    database.commit(Batch(journal=lines))
    assert texts(database, **filters) == expected


def test_other_threads_see_whole_batches_while_commits_go_on(database):
    with ThreadPoolExecutor(4) as pool:
        reads = []
        for _ in range(10):
            reads += [pool.submit(texts, database, 100) for _ in range(4)]
            database.commit(Batch(journal=[line("a"), line("b")]))
    assert {len(read.result()) % 2 for read in reads} == {0}


def test_a_closed_database_refuses_everything(database):
    database.close()
    for use in (database.load, database.commit, lambda: texts(database)):
        with pytest.raises(StoreError, match="closed"):
            use()


def test_a_launch_leaves_documents_in_the_database(database):
    kinds = ("a", "documents.posts", "z")
    database.commit(Batch(records=[RecordRow(kind, "1", '"x"') for kind in kinds]))
    assert set(database.load().records) == {"a", "z"}
    assert [database.read_record("documents.posts", key) for key in "12"] == ['"x"', None]
