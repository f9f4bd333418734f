"""Alembic migrations, run from code with no `alembic.ini`.

To change the schema: edit `mush.store.tables`, add a module to `versions` whose `revision` is the
next number, and add that number to `REVISIONS`. The tests hold the three equal.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

if TYPE_CHECKING:
    from alembic.config import Config

# Oldest first. Listed here so that a launch need not import Alembic to learn them.
REVISIONS = ("0001", "0002")

# Not Alembic's default name, so that another program's database is never taken for ours.
VERSION_TABLE = "segment_version"


def alembic_config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    """Run the missing migrations, inside the caller's transaction."""
    from alembic import command

    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
