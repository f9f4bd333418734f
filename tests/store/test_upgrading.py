"""Databases of other releases. The second migration here exists only for these tests."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from mush.store import migrations
from mush.store.database import Database, StoreError
from mush.world.saved import Batch, RecordRow

NEXT = """
from alembic import op
revision, down_revision = "next", {last!r}
def upgrade():
    op.execute("CREATE TABLE pets (name TEXT)")
    op.execute("UPDATE records SET body = 'migrated'")
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Inside `with next_release():`, the code has one more migration."""
    monkeypatch.chdir(tmp_path)
    scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "scripts")
    (scripts / "versions" / "next.py").write_text(NEXT.format(last=migrations.REVISIONS[-1]))
    config = migrations.alembic_config()
    config.set_main_option("script_location", str(scripts))

    @contextmanager
    def running():
        with monkeypatch.context() as patch:
            patch.setattr(migrations, "alembic_config", lambda: config)
            patch.setattr(migrations, "REVISIONS", (*migrations.REVISIONS, "next"))
            yield

    return running


def make(place):
    with closing(Database.open(place)) as database:
        database.commit(Batch(records=[RecordRow("a", "b", "old")]))


def body_in(place):
    with closing(Database.open(str(place))) as database:
        return database.load().records["a"]["b"]


def test_a_migration_first_makes_a_backup_that_the_old_release_opens(place, next_release, tmp_path):
    make(place)
    assert body_in(place) == "old"
    assert not list(tmp_path.glob("*.before-*"))
    with next_release():
        assert body_in(place) == "migrated"
    (backup,) = tmp_path.glob("*.before-next")
    assert body_in(backup) == "old"
    with pytest.raises(StoreError, match="newer release"):
        body_in(place)


def test_without_a_backup_nothing_is_migrated(file, next_release):
    make(str(file))
    Path(f"{file}.before-next").mkdir()
    before = file.read_bytes()
    with next_release(), pytest.raises(StoreError, match="Cannot back up"):
        body_in(file)
    assert file.read_bytes() == before


def test_what_a_newer_release_left_when_it_crashed_is_refused_untouched(file, tmp_path):
    make(str(file))
    with closing(sqlite3.connect(file, isolation_level=None)) as newer:
        newer.execute("UPDATE segment_version SET version_num = '9999'")
        left = [shutil.copy(f"{file}{end}", tmp_path / f"left.db{end}") for end in ("", "-wal")]
    before = [each.read_bytes() for each in left]
    with pytest.raises(StoreError, match="newer release"):
        body_in(left[0])
    assert [each.read_bytes() for each in left] == before
