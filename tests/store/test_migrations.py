import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic import op
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, inspect

from mush.store import migrations, tables
from mush.store.database import Database, StoreError


@pytest.fixture
def oldest(file):
    """A database from before the first migration."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE segment_version (version_num VARCHAR(32) PRIMARY KEY)")
    engine = create_engine(f"sqlite:///{file}")
    yield engine
    engine.dispose()


def test_the_list_of_revisions_is_alembics():
    scripts = ScriptDirectory.from_config(migrations.alembic_config()).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrations.REVISIONS


def test_migrations_build_exactly_the_tables(oldest, file):
    Database.open(str(file)).close()
    with oldest.connect() as connection:
        options = {"version_table": migrations.VERSION_TABLE, "compare_server_default": True}
        context = MigrationContext.configure(connection, opts=options)
        assert context.get_current_revision() == migrations.REVISIONS[-1]
        assert compare_metadata(context, tables.metadata) == []
        for name, table in tables.metadata.tables.items():
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_a_failed_migration_is_undone(oldest, file, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(op, "create_index", fail)
    with pytest.raises(StoreError, match="No space left"):
        Database.open(str(file))
    assert inspect(oldest).get_table_names() == [migrations.VERSION_TABLE]


def test_an_ordinary_launch_imports_neither_alembic_nor_twisted(file):
    script = """
import sys
from mush.store.writer import Database
for _ in range(2):
    Database.open(sys.argv[1]).close()
print([name for name in ("alembic", "twisted") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script, file], text=True) == "[]\n"
