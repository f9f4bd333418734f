import re

from tests.table import PASSWORD, Table


def limited():
    table = Table()
    table.player("Ann"), table.player("Bo")
    table = table.restart(
        server__bench=False, limits__command_burst=20, limits__commands_per_second=10
    )
    players = table.player("Ann"), table.player("Bo")
    table.wait(1)
    return table, *players


def test_a_paste_is_paced_and_never_dropped():
    table, ann, bo = limited()
    for number in range(150):
        ann.connection.line_received(f"say n{number}")
    assert ann.paused
    table.settle()
    assert bo.read().count("Ann says") == 20
    assert "hello" in bo("say hello")
    for _ in range(14):
        table.wait(1)
    assert re.findall(r"n(\d+)", ann.read()) == [str(number) for number in range(150)]
    assert not ann.paused


def test_long_lines_use_more_of_the_allowance():
    table, ann, bo = limited()
    ann(*["say " + "x" * 9500] * 5)
    assert bo.read().count("Ann says") == 2
    for _ in range(4):
        table.wait(1)
    assert bo.read().count("Ann says") == 3


def test_lines_typed_before_hanging_up_still_run():
    table = Table()
    ann, bo = table.player("Ann"), table.player("Bo")
    ann.connection.line_received("say bye")
    ann.drop_link()
    assert re.search("bye.*disconnected", bo.read(), re.DOTALL)
    assert table.server.connections == {bo.connection}


def test_nothing_is_confirmed_before_its_commit():
    table = Table()
    wizard, ann, newcomer = table.wizard(), table.player("Ann"), table.client()
    table.saving = False
    assert wizard("@grant Ann=MSTRIKE", "say after", "QUIT") == ""
    assert newcomer(f"create Bo {PASSWORD}") == ""
    assert ann.read() == ""
    assert not wizard.hung_up
    assert "bo" not in table.restart().game.world.players
    table.saving = True
    table.settle()
    assert re.search("mstrike.*after.*goodbye", wizard.read().lower(), re.DOTALL)
    assert wizard.hung_up
    assert "Welcome, Bo" in newcomer.read()
    assert "bo" in table.restart().game.world.players


def test_a_failing_store_pauses_play_until_it_recovers():
    table = Table()
    wizard, ann = table.wizard(), table.player("Ann")
    table.saving = False
    wizard("@grant Ann=MSTRIKE")
    table.server.saving.failed("The disk is full.")
    before = table.game.fighters.now
    table.tick(5)
    assert table.game.fighters.now == before
    to_wizard, to_ann = wizard.read(), ann.read()
    assert "disk is full" in to_wizard
    assert "mstrike" not in (to_wizard + to_ann).lower()
    assert "paused" in to_ann
    assert "disk" not in to_ann
    assert "paused" in ann("arena")
    assert "hello" in ann("say hello")
    assert "cannot save" in table.client()(f"create Bo {PASSWORD}")
    table.saving = True
    table.settle()
    table.server.saving.recovered()
    table.tick()
    assert table.game.fighters.now == before + 1
    assert re.search("mstrike.*play goes on", wizard.read().lower(), re.DOTALL)


def test_input_waits_through_slow_work_that_starts_more(monkeypatch):
    table = Table()
    ann, finishes = table.player("Ann"), []
    monkeypatch.setattr(table, "in_thread", lambda work, then, failed: finishes.append(then))
    background = table.server.background
    background(ann.connection, int, lambda _: background(ann.connection, int, int))
    for _ in range(2):
        assert ann("say hello") == ""
        finishes.pop()(0)
    table.settle()
    assert ann.read().count("hello") == 2
