"""Fights are numbered, sealed and kept, and `+combat/log` and `mush replay` read them."""

import hashlib
import json
import re
from contextlib import closing

import pytest
from click.testing import CliRunner

from mush.cli import main
from mush.combat.archive import history_from
from mush.engine.events import Clearance
from mush.engine.history import FightHistory
from mush.fight_rows import Expiry
from mush.store.database import Database
from mush.world.saved import Batch
from tests.chronicles import history_of
from tests.table import Disk, Table
from tests.world.scenes import attack, fighting, knock_out, scene, spar


class KeepingDisk(Disk):
    def __init__(self):
        super().__init__()
        self.archive = []

    def commit(self, batch):
        super().commit(batch)
        self.archive += batch.archive


def fought(**settings):
    table, wizard, ann, bo = scene(disk=KeepingDisk(), **settings)
    knock_out(wizard, ann, bo)
    table.tick_until(lambda: not fighting(ann))
    return table, wizard, ann, bo


def replayed(table, history):
    return history_of(history.input_log, history.names, lambda _: table.game.mode)


def replay(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)])


@pytest.fixture
def db(tmp_path):
    """A database that a server still has open."""
    with closing(Database.open(str(tmp_path / "game.db"))) as database:
        database.commit(Batch(archive=fought()[0].disk.archive))
        yield tmp_path / "game.db"


@pytest.fixture
def saved(db):
    file = db.with_name("one.json")
    assert replay(1, "--db", db, "--save", file).exit_code == 0
    return file


def test_the_seal_comes_before_the_first_roll_and_fits_the_seed():
    *_, ann, _ = fought()
    [sealed], [shown] = ann.received("Combat.Seal"), ann.received("Combat.Seeds")
    assert sealed["seal"] == hashlib.sha256(shown["seeds"][0].encode()).hexdigest()
    order = [data.get("type", name) for name, data in ann.signals]
    assert order.index("Combat.Seal") < order.index("attack")


def test_the_seed_waits_for_the_commit():
    table, _, ann, bo = scene()
    attack(ann, "strike bo")
    table.saving = False
    table.game.fights.withdraw(bo.obj)
    table.tick()
    assert not fighting(ann) and "dice seed" not in ann.read()
    table.saving = True
    table.settle()
    assert "Fight 1: dice seed" in ann.read()


def test_stored_facts_are_what_each_player_was_sent():
    table, _, *players = fought()
    history = history_from(table.disk.read(1))
    events = [e for it in history.entries for e in it.events if e.clearance == Clearance.ONLOOKER]
    for player in players:
        known = [history.visible_fields(event, player.obj.ref) for event in events]
        assert [facts for facts in known if facts["type"] == "attack"] == player.events("attack")
    assert history.result == {"outcome": "won", "winner": "Ann"}
    assert FightHistory.from_json(json.loads(json.dumps(history.to_json()))) == history


@pytest.mark.parametrize("gracefully", [True, False])
def test_a_fight_keeps_its_number_and_its_events_over_a_restart(gracefully):
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    attack(ann, "strike bo")
    table = table.restart(gracefully)
    ann = table.player("Ann")
    attack(ann, "strike bo")
    table.tick_until(lambda: not fighting(ann))
    assert list(table.disk.fights) == [1] and not ann.received("Combat.Seal")
    history = history_from(table.disk.read(1))
    assert list(history.entries) == replayed(table, history).entries


def test_a_fight_reopened_by_undo_keeps_its_number_and_gets_a_new_seal():
    table, wizard, ann, _ = fought()
    wizard("arena", "+gm/undo")
    assert fighting(ann) and table.disk.fights[1].ended is None
    wizard("+gm/end")
    seeds = ann.received("Combat.Seeds")[-1]["seeds"]
    assert len(seeds) == 2 and list(table.disk.fights) == [1]
    assert ann.received("Combat.Seal") == [
        {"fight": 1, "seal": hashlib.sha256(seed.encode()).hexdigest()} for seed in seeds
    ]
    history = history_from(table.disk.read(1))
    assert list(history.entries) == replayed(table, history).entries
    assert history.result["outcome"] == "stopped"
    text = ann("+combat/log 1", "+combat/log 1/2")
    assert "(undone)" in text and "Undo:" in text and "GM Wizard" in text


def test_who_may_read_what():
    table, wizard, ann, bo = fought()
    assert "Ann won" in ann("+combat/log") and "(roll 1)" in bo("+combat/log last")
    stranger = table.player("Cy")
    assert "no such fights" in stranger("+combat/log")
    assert "no fight 1 of yours" in stranger("+combat/log 1=1")
    told = [reader("+combat/log 1=1") for reader in (wizard, ann, bo)]
    assert all("hit dice" in text for text in told)
    assert [("OCV" in text, "DCV" in text) for text in told] == [(1, 1), (1, 0), (0, 0)]


def test_a_gm_reads_a_fight_in_progress_without_its_seed():
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    wizard("@setstat Bo/DEX=11")
    bo("dodge")
    attack(ann, "strike bo")
    text = wizard("+combat/log 1")
    assert "Edit to Bo: sheet" in text and "(roll 2)" in text
    assert str(table.game.fighters.room_fight_of(ann.obj).input_log.seed) not in text
    assert re.search(r"DCV +7 \(base \+4, maneuver \+3\)", wizard("+combat/log 1=2"))
    assert "still going on" in ann("+combat/log 1")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        (" x", "Usage"),
        (" 1=x", "Usage"),
        ("/text", "Usage"),
        (" " + "9" * 40, "Usage"),
        (" 2", "no fight 2"),
        (" 1/99", "pages of fight 1"),
        (" 1=999", "no roll 999"),
        ("/before 1", "no such fights"),
    ],
)
def test_mistakes_are_named(typed, answer):
    assert answer in fought()[1](f"+combat/log{typed}")


def test_retention_follows_the_settings():
    table, *_ = fought(game__fight_log_days=2, game__fight_log_count=1)
    table.wait(3600)
    table.tick(12)
    expiry = [row for row in table.disk.archive if type(row) is Expiry][-1]
    assert expiry.up_to_number == 0
    assert expiry.ended_before == pytest.approx(table.now() - 2 * 86_400, abs=60)


def test_replay_reads_a_database_that_is_in_use(db):
    result = replay(1, "--db", db)
    assert result.exit_code == 0 and "events match" in result.output
    assert "changed" not in result.output
    assert "Ann won" in replay("--list", "--db", db).output
    assert replay(2, "--db", db).exit_code == 2
    assert replay(1, "--db", db, "--save", db).exit_code == 2
    assert replay(1, "--db", missing := db.with_name("no.db")).exit_code == 2
    assert not missing.exists()


def test_replay_names_the_first_difference(saved):
    stored = json.loads(saved.read_text())
    blows = (e[0] for entry in stored["entries"] for e in entry[1] if e[0]["type"] == "attack")
    next(blows)["stun"] = 999
    stored["record"]["rules"] = 0
    saved.write_text(json.dumps(stored), encoding="utf-8-sig")
    result = replay(saved)
    assert result.exit_code == 1 and "Ann's attack: stun was 999" in result.output
    assert "The rules have changed since" in result.output


def test_replay_under_changed_data(saved):
    (config := saved.with_name("mush.toml")).write_text("[hero]\nhit_locations = false\n")
    result = replay(saved, "--config", config)
    assert result.exit_code == 0 and "The data has changed since" in result.output
    result = replay(saved, "--config", config, "--current", "--json")
    assert result.exit_code == 1 and "attack" in json.loads(result.output)["difference"]["what"]


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 1}', '{"format": 2}', "[" * 100_000], ids=len
)
def test_replay_refuses_what_is_no_fight(tmp_path, text):
    (file := tmp_path / "bad.json").write_text(text)
    result = replay(file)
    assert result.exit_code == 2 and "bad.json: it " in result.output


def test_a_map_fight_replays_though_the_rules_changed_while_its_map_stood_idle():
    table = Table(KeepingDisk())
    wizard = table.wizard("ruins", "@define power bolt=label=bolt effect=blast amount=5 level=8")
    first = table.game.fighters.room_fights[wizard.obj.location].input_log.data
    assert first != table.game.mode.digest
    table.wait(3600)
    table.tick(12)
    assert first in [row for row in table.disk.archive if type(row) is Expiry][-1].spared
    wizard("@spawn thug=red", "@spawn thug=blue", "@sic red=blue")
    table.tick_until(lambda: table.disk.fights)
    table = table.restart(gracefully=True)
    table.wizard("+gm/end")
    assert set(history_from(table.disk.read(1)).data) == {first, table.game.mode.digest}


def test_what_came_before_the_first_blow_outlasts_a_restart():
    table = Table()
    table.player("Bo", "salon")
    table.player("Ann", "salon", "strike Bo=Ann squares up.")
    assert not table.disk.fights
    table = table.restart()
    table.player("Ann")
    table.player("Bo", "dodge")
    table.wizard("salon", "+gm/end")
    history = history_from(table.disk.read(1))
    assert list(history.entries) == replayed(table, history).entries
    assert "squares up" in str(history.to_json()["entries"])
