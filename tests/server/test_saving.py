"""The game's side of a save that goes wrong."""

from tests.table import PASSWORD, Table


def test_one_bad_record_loses_no_other_and_is_saved_once_it_can_be(caplog):
    table = Table()
    wizard, body = table.wizard(), [object()]
    table.game.world.changes.record("note", "bad", lambda: body)
    assert "keeps record ('note', 'bad') from being saved" in wizard("@dig Cellar")
    assert "Attic created" in wizard("@dig Attic")
    assert {"Cellar", "Attic"} <= {row.name for row in table.disk.load().objects}
    assert caplog.text.count("A fault in saving") == 1
    body[:] = [1]
    wizard("@dig Porch")
    assert table.disk.load().records["note"] == {"bad": "[1]"}
    assert not table.game.world.changes.stuck


def test_a_stop_with_a_bad_record_saves_the_rest_and_claims_no_more():
    table = Table()
    wizard = table.wizard()
    table.game.world.changes.record("note", "bad", object)
    table.game.world.changes.record("note", "good", list)
    table.hub.stop()
    table.settle()
    assert "going down" in (told := wizard.read())
    assert "Everything is saved" not in told
    assert table.disk.load().records["note"] == {"good": "[]"}


def test_a_wizard_who_logs_in_during_a_pause_is_told_why():
    table = Table()
    table.wizard()("QUIT")
    table.saving = False
    table.hub.saving.failed("The disk is full.")
    assert "The disk is full." in table.client()(f"connect Wizard {PASSWORD}")


def test_the_turns_save_stands_back_when_a_segment_is_about_to_begin():
    table = Table()
    ann, referee = table.player("Ann"), table.game.referee
    table.wait(table.hub.clock.due - table.monotonic() - 0.01)
    referee.due[ann.obj.location] = None
    assert "still served" in ann("think still served")
    assert referee.due
    table.wait(0.02)
    assert not referee.due
