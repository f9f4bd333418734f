"""Give input logs tables of their own, and move there the steps of each fight that goes on.

A fight that has ended keeps its steps in `fights.record`, and has no `log`.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("fights", sa.Column("log", sa.BigInteger))
    fight_steps = op.create_table(
        "fight_steps",
        sa.Column("log", sa.BigInteger, primary_key=True),
        sa.Column("start", sa.BigInteger, primary_key=True),
        sa.Column("stop", sa.BigInteger, nullable=False),
        sa.Column("steps", sa.Text, nullable=False),
    )
    op.create_table(
        "checkpoints",
        sa.Column("log", sa.BigInteger, primary_key=True),
        sa.Column("kept", sa.BigInteger, primary_key=True),
        sa.Column("now", sa.BigInteger, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    records = sa.table("records", sa.column("kind"), sa.column("key"), sa.column("body"))
    connection, is_fight = op.get_bind(), records.c.kind == "fight"
    found = connection.execute(sa.select(records.c.key, records.c.body).where(is_fight)).all()
    for count, (room, body) in enumerate(found, 1):
        stored = json.loads(body)
        steps = stored["record"].pop("steps")
        stored["log_id"] = log = -count  # The game counts its own up from 1.
        if stop := sum(step if isinstance(step, int) else 1 for step in steps):
            page = {"log": log, "start": 0, "stop": stop, "steps": json.dumps(steps)}
            connection.execute(fight_steps.insert().values(page))
        this_one = records.update().where(is_fight, records.c.key == room)
        connection.execute(this_one.values(body=json.dumps(stored)))
