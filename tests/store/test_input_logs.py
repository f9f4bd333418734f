"""Steps and checkpoints in a real database, and the migration that moved the steps there."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from alembic import command
from click.testing import CliRunner
from sqlalchemy import MetaData

from mush.cli import main
from mush.combat.archive import history_from
from mush.engine.input_log import InputLog, Replay
from mush.fight_rows import CheckpointRow, DroppedLog, Expiry, FightRow, KeptLog, StepsRow
from mush.store import migrations
from mush.store.backend import backend_for
from mush.store.backups import copy_rows
from mush.store.database import Database
from mush.world.saved import Batch
from tests.live import Server
from tests.modes.random_fight import through_json
from tests.releases.stored import DATABASE, MANIFEST, StoredTable

RELEASE = Path(__file__).parents[1] / "releases" / "0.1.0"
NOTHING = KeptLog([], [])


def commit(database, *rows):
    database.commit(Batch(archive=rows))


def rows_of(log):
    steps = [StepsRow(log, 0, 2, "[2]"), StepsRow(log, 2, 3, '[["stop"]]')]
    return KeptLog(steps, [CheckpointRow(log, kept, kept, b"\x00\xff") for kept in (1, 2)])


@pytest.mark.either_database
def test_each_row_is_kept_for_as_long_as_it_is_needed(database):
    for log in (1, 2, 3):
        commit(database, *rows_of(log).steps[::-1], *rows_of(log).checkpoints)
    commit(database, CheckpointRow(1, 2, 2, b""), DroppedLog(2), FightRow(7, 9.0, "", "{}", log=3))
    going_on = KeptLog(rows_of(1).steps, rows_of(1).checkpoints[:1])
    ended = KeptLog(rows_of(3).steps, [])
    assert database.fights.logs([1, 2, 3]) == {1: going_on, 2: NOTHING, 3: ended}
    assert json.loads(database.fights.read(7).row.record) == {"steps": [2, ["stop"]]}
    commit(database, Expiry(10, 0))
    assert database.fights.logs([1, 3]) == {1: going_on, 3: NOTHING}


def put_release_in(place, file):
    """At revision 0001, which `mush copy` would migrate."""
    if not place.startswith("postgresql"):
        shutil.copyfile(file, place)
        return
    with (
        contextlib.closing(backend_for(str(file))) as origin,
        contextlib.closing(backend_for(place)) as destination,
        origin.connect_read_only() as source,
        destination.connect_exclusively() as target,
        target.begin(),
    ):
        config = migrations.alembic_config()
        config.attributes["connection"] = target
        command.upgrade(config, "0001")
        (found := MetaData()).reflect(target)
        for table in found.sorted_tables:
            if table.name != migrations.VERSION_TABLE:
                copy_rows(table, source, target)


def released_logs(file):
    with contextlib.closing(sqlite3.connect(file)) as connection:
        rows = connection.execute("SELECT key, body FROM records WHERE kind = 'fight'").fetchall()
    return {int(room): InputLog.from_json(json.loads(body)["record"]) for room, body in rows}


def unnumbered(fight):
    """Its snapshot, but for the count of posed rounds, which the release did not keep."""
    snapshot = through_json(fight.snapshot())
    if posed := snapshot.get("posed"):
        posed.pop("rounds", None)
        (posed.get("round") or {}).pop("number", None)
    return snapshot


def by_room(table):
    return {each.room: each for each in table.game.fighters.room_fights.values()}


def mush(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("way", ["launch", "restore"])
def test_the_released_fights_go_on_undo_and_replay(place, way, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = shutil.copyfile(RELEASE / DATABASE, tmp_path / "released.db")
    manifest, logs = json.loads((RELEASE / MANIFEST).read_text()), released_logs(file)
    if way == "launch":
        put_release_in(place, file)
    else:
        mush("restore", file, "--db", place)
    with contextlib.closing(Database.open(place)) as database:
        table = StoredTable(database, manifest["opened_at"])
        room_fights = by_room(table)
        assert room_fights.keys() == logs.keys()
        for room, input_log in logs.items():
            assert room_fights[room].input_log.steps[: len(input_log.steps)] == input_log.steps
        wizard, rooms = table.wizard(), []
        for name, fight in manifest["fights"].items():
            rooms.append(table.fight_at(name).room)
            table.player(name)
            if table.fight_at(name).mode.version != table.fight_at(name).input_log.rules:
                assert "before the server was upgraded" in wizard(f"+gm/undo #{rooms[-1]}")
            for who, line in fight["orders"]:
                table.player(who, line)
        table.tick(12)
        for room in rooms:
            assert "is paused at" in wizard(f"+gm/undo #{room}"), room
        table = StoredTable(database, table.monotonic())
        wizard, fighters, numbers = table.wizard(), table.game.fighters, []
        posed = []
        for room in rooms:
            each = by_room(table)[room]
            modes = {d: fighters.archive.mode_with(d, each.mode) for d in each.input_log.digests()}
            again = Replay(each.input_log, modes.get).after(each.input_log.in_force())
            assert unnumbered(again) == unnumbered(each.fight)
            wizard(f"+gm/end #{room}")
            (numbers if each.fight.snapshot().get("posed") is None else posed).append(
                each.log.number
            )
            kept = history_from(database.fights.read(each.log.number)).input_log
            assert kept.to_json() == through_json(each.input_log.to_json())
    for number in (*manifest["finished"], *numbers):
        mush("replay", number, "--db", place)
    for number in posed:  # Its rounds were counted from the upgrade.
        told = CliRunner().invoke(main, ["replay", str(number), "--db", place]).output
        assert "round: number was 1" in told


def test_a_rescue_file_has_the_steps_of_a_running_fight(tmp_path, file):
    Database.open(str(tmp_path / "other.db")).close()
    with Server(tmp_path, "--bench", "--no-web", "--db", str(file)) as server:
        wizard = server.wizard()
        wizard("foundry")
        shutil.copyfile(tmp_path / "other.db", file)
        wizard.expect("play is paused")
    (rescued,) = tmp_path.rglob("*-rescued-*.db")
    with contextlib.closing(Database.open(str(rescued))) as database:
        (room_fight,) = StoredTable(database).game.fighters.room_fights.values()
        assert room_fight.input_log.joiners() >= set(room_fight.fight.members()) != set()
