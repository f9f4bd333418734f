"""The tables as they are today. A change here needs a migration; see `mush.store.migrations`."""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

# SQLite keeps rows in key order only when the key is spelled INTEGER, which has 64 bits there.
_ID = BigInteger().with_variant(Integer(), "sqlite")

metadata = MetaData()

objects = Table(
    "objects",
    metadata,
    Column("id", _ID, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("owner", BigInteger, nullable=False),
    Column("location", BigInteger, nullable=False),
    Column("home", BigInteger, nullable=False),
    Column("parent", BigInteger, nullable=False),
    Column("zone", BigInteger, nullable=False),
    Column("details", Text, nullable=False),
)

records = Table(
    "records",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    Column("id", _ID, primary_key=True, autoincrement=False),
    Column("journal", Text, nullable=False),
    Column("time", Double, nullable=False),
    Column("actor", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("subject_digest", Text, nullable=False),
    Column("folded", Text, nullable=False),
    Index("journal_by_name", "journal", "id"),
    Index("journal_by_subject", "journal", "subject_digest", "id"),
)

fights = Table(
    "fights",
    metadata,
    Column("number", _ID, primary_key=True, autoincrement=False),
    Column("ended", Double),
    Column("digests", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("record", Text, nullable=False),
    Column("log", BigInteger),
)

fight_steps = Table(
    "fight_steps",
    metadata,
    Column("log", BigInteger, primary_key=True),
    Column("start", BigInteger, primary_key=True),
    Column("stop", BigInteger, nullable=False),
    Column("steps", Text, nullable=False),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    Column("log", BigInteger, primary_key=True),
    Column("kept", BigInteger, primary_key=True),
    Column("now", BigInteger, nullable=False),
    Column("state", LargeBinary, nullable=False),
)

fighters = Table(
    "fighters",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("fighter", Text, primary_key=True),
    Index("fights_by_fighter", "fighter", "number"),
)

fight_pages = Table(
    "fight_pages",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("page", BigInteger, primary_key=True),
    Column("lines", Text, nullable=False),
)

rules_data = Table(
    "rules_data",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
)
