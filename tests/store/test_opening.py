import sqlite3
import sys
import traceback
from contextlib import closing

import pytest

from mush.store.database import Database, StoreError
from mush.world.saved import Batch, RecordRow


def run_sql(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def assert_refused_untouched(file, cause):
    def snapshot():
        return {each: (each.read_bytes(), each.stat().st_mode) for each in file.parent.iterdir()}

    before = snapshot()
    with pytest.raises(StoreError, match=cause):
        Database.open(str(file))
    assert snapshot() == before


def test_sqlite_is_durable_and_private(database, file):
    database.commit(Batch(records=[RecordRow("a", "b", "1")]))
    modes = {each.name: each.stat().st_mode & 0o777 for each in file.parent.iterdir()}
    assert modes == {f"game.db{suffix}": 0o600 for suffix in ("", "-wal", "-shm", ".lock")}
    assert run_sql(file, "PRAGMA journal_mode") == [("wal",)]
    driver = database._connection.connection.driver_connection
    assert driver.execute("PRAGMA synchronous").fetchone() == (2,)


def test_an_empty_file_becomes_a_private_database(file):
    file.touch()
    file.chmod(0o644)
    Database.open(str(file)).close()
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["a b?c#d%20.db", "jeu-é.db", "me@home.db"])
def test_a_file_name_is_taken_as_written(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Database.open(name).close()
    assert [each.name for each in tmp_path.iterdir()] == [name]


def test_a_second_opener_is_refused_under_any_name(database, file):
    link = file.with_name("link.db")
    link.symlink_to(file)
    for name in (str(file), str(link), f"sqlite:///{file}"):
        with pytest.raises(StoreError, match="another server is using it"):
            Database.open(name)
    database.commit(Batch(records=[RecordRow("a", "b", "1")]))
    database.close()
    with closing(Database.open(f"sqlite:///{link}")) as second:
        assert second.load().records == {"a": {"b": "1"}}


@pytest.mark.parametrize("content", [b"x", b"notes\n" * 500, b"SQLite format 3\0" + b"?" * 5000])
def test_a_file_that_is_not_a_database_is_refused(file, content):
    file.write_bytes(content)
    assert_refused_untouched(file, "not a (SQLite )?database")


@pytest.mark.parametrize("table", ["recipes", "objects", "alembic_version"])
def test_another_programs_database_is_refused(file, table):
    run_sql(file, f"CREATE TABLE {table} (version_num)")
    assert_refused_untouched(file, "another program")


def test_a_database_from_a_newer_release_is_refused(database, file):
    database.close()
    run_sql(file, "UPDATE segment_version SET version_num = '9999'")
    assert_refused_untouched(file, "newer release")


def test_a_missing_folder_is_named_and_a_folder_is_no_database(tmp_path):
    with pytest.raises(StoreError, match=r"the folder .*nowhere does not exist"):
        Database.open(str(tmp_path / "nowhere" / "game.db"))
    with pytest.raises(StoreError, match="not an ordinary file"):
        Database.open(str(tmp_path))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "needs a file name"),
        (":memory:", "needs a file name"),
        ("sqlite://", "needs a file name"),
        ("sqlite://game.db", "sqlite:///"),
        ("://ann:hunter2@db.invalid/game", "not of the form"),
        ("postgresql:/ann:hunter2@db.invalid/game", "not of the form"),
        ("ann:hunter2@db.invalid/game", "not of the form"),
        ("postgresql://ann:hunter2/game", "not of the form"),
        ("postgresql://ann:a@hunter2@db.invalid/game", "%40"),
        ("mysql://ann:hunter2@db.invalid/game", "not mysql"),
        ("postgresql+odd://ann:hunter2@db.invalid/game", "through psycopg"),
        ("postgres://ann:hunter2@db.invalid/game", "needs a driver"),
        ("postgresql://db.invalid/game?password=hunter2", "needs a driver"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(monkeypatch, url, cause):
    monkeypatch.setitem(sys.modules, "psycopg", None)  # Also ensures that nothing connects
    with pytest.raises(StoreError, match=cause) as caught:
        Database.open(url)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))
