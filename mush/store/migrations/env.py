"""Run by Alembic, with the connection that `upgrade` was given."""

from alembic import context

from mush.store.migrations import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
context.run_migrations()
