"""Long work goes on in slices. Here every slice is as short as it can be."""

import itertools
from concurrent.futures import Future

import pytest

from mush.world import attributes
from mush.world.objects import GOD, Kind
from tests.table import Table

CRATES = 60


@pytest.fixture
def table():
    table = Table()
    bo, world = table.player("Bo"), table.game.world
    for number in range(CRATES):
        crate = world.create(Kind.THING, f"Crate {number}", bo.obj.id, bo.obj.id, bo.obj.id)
        attributes.store(world, crate, "NOTE", "old", GOD)
    bo("QUIT")
    return table


def slice_finely(table):
    table.server.tasks.monotonic = itertools.count().__next__


def begin(table, player, line):
    slice_finely(table)
    player.read()
    player.connection.line_received(line)
    for _ in range(5):
        table.one_call()
    assert table.server.tasks.unfinished


def owned_by(table, name):
    owner = table.game.world.players[name.casefold()]
    return sum("Crate" in obj.name for obj in table.game.world.owned_by(owner.id))


def test_talk_and_looks_go_ahead_of_long_work(table):
    wizard, ann = table.wizard(), table.player("Ann")
    begin(table, wizard, "@chownall Bo=Ann")
    ann.read()
    ann.connection.line_received("say hello")
    table.one_call()
    assert 'You say, "hello"' in ann.read()
    assert 0 < owned_by(table, "Ann") < CRATES


def test_a_change_waits_for_long_work_and_sees_all_of_it(table):
    wizard, ann = table.wizard(), table.player("Ann")
    begin(table, wizard, "@chownall Bo=Ann")
    last = max(table.game.world.objects.values(), key=lambda o: o.id * ("Crate" in o.name))
    assert "renamed" in ann(f"@name {last.ref}=renamed", f"think name({last.ref})")
    assert f"changed for {CRATES} objects" in wizard.read()


def test_nothing_is_saved_half_done(table):
    wizard, ann = table.wizard(), table.player("Ann")
    begin(table, wizard, "@chownall Bo=Ann")
    ann.connection.line_received("page Wizard=hello")
    while table.server.tasks.unfinished:
        assert not table.unsaved
        table.one_call()
    table.settle()
    assert owned_by(Table(table.disk), "Ann") == CRATES


def test_a_stop_finishes_long_work_first(table):
    wizard, _ = table.wizard(), table.player("Ann")
    begin(table, wizard, "@chownall Bo=Ann")
    table.server.saving.save_and_close()
    table.settle()
    assert owned_by(Table(table.disk), "Ann") == CRATES


def test_the_clock_and_orders_go_on_through_long_softcode(table):
    wizard, ann = table.wizard(), table.player("Ann", "arena")
    table.player("Cy", "arena")
    begin(table, wizard, "think last(iter(lnum(1500),words(iter(lnum(3),##))))")
    ann.connection.line_received("strike Cy")
    before = table.game.fighters.now
    for _ in range(12):
        table.reactor.rightNow += table.game.segment_seconds
        table.server.clock._wake()
        for _ in range(3):
            table.one_call()
    assert table.game.fighters.now > before
    assert table.game.fighters.fight_of(ann.obj)
    assert not wizard.read()


def test_onlookers_meet_no_fault_while_an_owner_is_destroyed(table):
    ann = table.player("Ann")
    for crate in list(table.game.world.objects.values()):
        if "Crate" in crate.name:
            table.game.relocate(crate, table.game.world.lobby)
    wizard = table.wizard("@nuke *Bo")
    begin(table, wizard, "@nuke *Bo")
    while table.server.tasks.unfinished:
        ann.connection.line_received("look")
        table.one_call()
    table.settle()
    assert "Crate" not in ann("look")
    assert "Destroyed" in wizard.read()


@pytest.mark.parametrize("seed", [1, 2])
def test_a_fight_in_slices_is_the_same_fight(seed):
    def played(finely):
        table = Table(game__seed=seed)
        wizard = table.wizard("ruins", "@spawn 3 thug=red", "@spawn 3 thug=blue")
        if finely:
            slice_finely(table)
        said = wizard("@sic red=blue")
        table.tick(30)
        return said + wizard.read() + wizard("+gm/undo")

    whole = played(False)
    assert "hits" in whole
    assert played(True) == whole


def test_looks_between_the_slices_of_a_map_fight_change_nothing():
    def played(looking):
        table = Table()
        wizard = table.wizard("ruins", "@spawn 3 thug=red", "@spawn 3 thug=blue", "@sic red=blue")
        ann = table.player("Ann", "ruins")
        slice_finely(table)
        lines = itertools.cycle(["map", "look", "+sheet", "+status", "map/list"])
        for _ in range(40):
            table.reactor.rightNow += table.game.segment_seconds
            table.server.clock._wake()
            while table.server.tasks.unfinished:
                if looking:
                    ann.connection.line_received(next(lines))
                table.one_call()
            table.settle()
        return wizard.read()

    alone = played(False)
    assert "hits" in alone
    assert played(True) == alone


def test_a_segment_finishes_the_ending_of_a_fight_first():
    table = Table()
    wizard = table.wizard("arena", "@spawn 6 thug=red", "@spawn 6 thug=blue", "@sic red=blue")
    table.tick(12)
    begin(table, wizard, "+gm/end")
    assert table.server.tasks.unfinished[0].stops_orders
    table.server.clock._wake()
    assert not any(task.stops_orders for task in table.server.tasks.unfinished)
    table.settle()
    assert "ends the fight" in wizard.read()


def test_a_save_that_is_made_ready_in_slices_is_made(table, monkeypatch):
    monkeypatch.setattr("mush.world.changes._MANY", 10)
    wizard, _ = table.wizard(), table.player("Ann")
    begin(table, wizard, "@chownall Bo=Ann")
    for _ in range(20 * CRATES):
        if not table.unsaved:
            table.one_call()
    assert any(len(batch.objects) >= CRATES for _, batch in table.unsaved)


@pytest.mark.parametrize("line", ["think add(1,2)", "@create Box", "arena", "dodge"])
def test_a_line_that_waits_while_its_player_is_destroyed_does_nothing(table, line, caplog):
    bo, wizard = table.player("Bo"), table.wizard("@nuke *Bo")
    begin(table, wizard, "@nuke *Bo")
    bo.connection.line_received(line)
    table.settle()
    assert not {"Bo", "Box"} & {obj.name for obj in table.game.world.objects.values()}
    assert "A fault" not in caplog.text


def test_a_line_that_waits_is_judged_by_the_rights_that_are_left(table):
    wizard, ann = table.wizard(), table.player("Ann")
    wizard("@set *Ann=WIZARD")
    begin(table, wizard, "@chownall Bo=Ann")
    ann.connection.line_received("@pcreate Cy=plum-tree-42")
    for _ in range(3):
        table.one_call()
    table.game.world.players["ann"].flags -= {"WIZARD"}
    table.settle()
    assert "Permission denied" in ann.read()


@pytest.mark.real_cpu  # The regex library times itself.
def test_a_slow_regex_is_left_to_a_thread_while_others_talk():
    table, threads = Table(), []
    ann, bo = table.player("Ann"), table.player("Bo")
    table.server.tasks.start_thread = lambda work: threads.append((work, Future())) or threads[0][1]
    ann(f"think regmatch({'a' * 200}!,lit(^(?=a)(a|aa)+$))")
    assert "hello" in bo("say hello")
    work, future = threads[0]
    with pytest.raises(TimeoutError) as raised:
        work()
    future.set_exception(raised.value)
    table.wait(0.01)
    assert "CPU usage exceeded" in ann.read()
