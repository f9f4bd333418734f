"""The game's side of a save that goes wrong."""

import pytest

from mush.fight_rows import RulesRow
from mush.store.errors import StoreError
from tests.table import PASSWORD, Table


def names(table):
    return {row.name for row in table.disk.load().objects}


def test_a_change_that_cannot_be_encoded_is_neither_confirmed_nor_half_saved(caplog):
    table = Table()
    wizard, ann, body = table.wizard(), table.player("Ann"), [object()]
    table.game.world.changes.record("note", "bad", lambda: body)
    told = wizard("@dig Cellar")
    assert "keeps record ('note', 'bad') from being saved" in told
    assert "paused" in ann("arena") and "Hello" in ann("say Hello")
    table.tick(5)
    assert "Cellar" not in told + wizard.read() and "Cellar" not in names(table)
    assert table.server.health.problem() == "saving fails"
    assert caplog.text.count("A fault in saving") == 1
    body[:] = [1]
    table.tick(2)
    assert "Cellar created" in (told := wizard.read()) and "play goes on" in told
    assert "Cellar" in names(table) and table.disk.load().records["note"] == {"bad": "[1]"}


def test_a_fights_log_that_was_taken_before_the_fault_is_saved_once_after_it():
    table = Table()
    changes, rows, broken = table.game.world.changes, [RulesRow("aa", "{}")], [True]
    changes.archive("first", lambda: [rows.pop()])
    changes.archive("second", lambda: [1 / 0] if broken else [])
    table.tick()
    assert table.game.paused and not table.disk.rules
    broken.clear()
    table.tick(2)
    assert not table.game.paused and table.disk.rules == {"aa": "{}"}


def test_a_database_that_comes_back_does_not_end_the_pause_for_a_bad_record():
    table = Table()
    table.game.world.changes.record("note", "bad", object)
    table.server.saving.failed("The disk is full.")
    table.server.saving.recovered()
    assert table.game.paused


def test_a_stop_with_a_bad_record_saves_none_of_it_and_claims_nothing():
    table = Table()
    wizard = table.wizard()
    table.game.world.changes.record("note", "bad", object)
    table.game.world.changes.record("note", "good", list)
    table.server.stop()
    table.settle()
    assert "going down" in (told := wizard.read())
    assert "Everything is saved" not in told
    assert "note" not in table.disk.load().records


@pytest.mark.parametrize("line", ["+combat/log", "+combat/log 1", "@audit"])
def test_a_command_that_cannot_read_the_database_says_so(line, caplog):
    def away(*_, **__):
        raise StoreError("Cannot read the database: connection refused.")

    table = Table()
    wizard = table.wizard()
    table.server.read_journal = table.disk.latest = table.disk.read = away
    told = " ".join(wizard(line).split())
    assert "cannot read its database" in told and "connection refused" in told
    assert "A fault" not in caplog.text


def test_a_wizard_who_logs_in_during_a_pause_is_told_why():
    table = Table()
    table.wizard()("QUIT")
    table.saving = False
    table.server.saving.failed("The disk is full.")
    assert "The disk is full." in table.client()(f"connect Wizard {PASSWORD}")


def test_the_turns_save_stands_back_when_a_segment_is_about_to_begin():
    table = Table()
    ann = table.player("Ann")
    table.wait(table.server.clock.due - table.monotonic() - 0.01)
    table.game.fighters.due[ann.obj.location] = None
    assert "still served" in ann("think still served")
    assert table.game.fighters.due
    table.wait(0.02)
    assert not table.game.fighters.due
