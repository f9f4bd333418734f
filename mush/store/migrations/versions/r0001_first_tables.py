"""Make the objects, records and journal tables, and the archive of fights."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    id_type = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "objects",
        sa.Column("id", id_type, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("owner", sa.BigInteger, nullable=False),
        sa.Column("location", sa.BigInteger, nullable=False),
        sa.Column("home", sa.BigInteger, nullable=False),
        sa.Column("parent", sa.BigInteger, nullable=False),
        sa.Column("zone", sa.BigInteger, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
    )
    op.create_table(
        "records",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "journal",
        sa.Column("id", id_type, primary_key=True, autoincrement=False),
        sa.Column("journal", sa.Text, nullable=False),
        sa.Column("time", sa.Double, nullable=False),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("subject_digest", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
    )
    op.create_index("journal_by_name", "journal", ["journal", "id"])
    op.create_index("journal_by_subject", "journal", ["journal", "subject_digest", "id"])
    op.create_table(
        "fights",
        sa.Column("number", id_type, primary_key=True, autoincrement=False),
        sa.Column("ended", sa.Double),
        sa.Column("digests", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_table(
        "fighters",
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("fighter", sa.Text, primary_key=True),
    )
    op.create_index("fights_by_fighter", "fighters", ["fighter", "number"])
    op.create_table(
        "fight_pages",
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("page", sa.BigInteger, primary_key=True),
        sa.Column("lines", sa.Text, nullable=False),
    )
    op.create_table(
        "rules_data",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
