"""Softcode that would hurt the game, if it could."""

import pytest

from mush.world.objects import Kind
from mush.world.sessions import system_line
from tests.table import Table

SLOW_PATTERN = r"^(a|aa)+\1(?=b)"


def thing(player, name, *flags):
    world = player.table.game.world
    obj = world.create(Kind.THING, name, player.obj.id, player.obj.location, player.obj.location)
    obj.flags.update(flags)
    world.save(obj)
    return obj


@pytest.fixture
def pair():
    table = Table()
    return table, table.player("Ann"), table.player("Bo")


def test_a_fork_bomb_is_halted(pair):
    table, ann, _ = pair
    bomb = thing(ann, "Bomb", "QUIET")
    assert "Runaway object" in ann("&go Bomb=@trigger me/go;@trigger me/go", "@trigger Bomb/go")
    assert "HALT" in bomb.flags
    assert not table.game.runner.queue.entries


@pytest.mark.parametrize("code", ["@include me/go;@include me/go", "@retry 1"])
def test_code_that_never_returns_is_cut_short(pair, code):
    assert "CPU usage exceeded." in pair[1](f"&go me={code}", "@trigger me/go")


@pytest.mark.parametrize("start", ["@trigger One/go", "say ping"])
def test_endless_loops_leave_room_for_others(pair, start):
    table, ann, bo = pair
    for name in ("One", "Two"):
        thing(ann, name, "MONITOR")
        ann(f"&go {name}=@trigger me/go", f"&ear {name}=^*ping*:say ping")
    ann(start)
    for _ in range(3):
        table.tick()
        assert "answered" in bo("think answered")
        assert 0 < len(table.game.runner.queue.entries) <= 2
    ann("@halt")
    assert not table.game.runner.queue.entries


def test_a_listener_that_runs_away_does_not_stop_the_speaker(pair):
    _, ann, bo = pair
    ear = thing(ann, "Ear", "MONITOR")
    ann("&ear Ear=^*boo*:think heard", *["@wait 99=think x"] * 100)
    assert "went on" in bo("@force me={say boo;think went on}")
    assert "HALT" in ear.flags


@pytest.mark.real_cpu  # The regex library times itself.
def test_slow_patterns_cost_only_their_owner_and_only_one_budget(pair):
    _, ann, bo = pair
    ears = [thing(ann, f"Ear{n}") for n in range(5)]
    for ear in ears:
        ann(f"@listen {ear.ref}={SLOW_PATTERN}", f"@set {ear.ref}/listen=regexp")
    assert "went on" in bo(f"@force me={{@emit {'a' * 60};think went on}}")
    assert sum("HALT" in ear.flags for ear in ears) == 1


def test_a_flood_is_shed_but_system_lines_are_not(pair):
    table, ann, bo = pair
    bo.read()
    bo.unsent_bytes = 740_000
    ann("@dolist/inline lnum(9)=@pemit *Bo=[repeat(x,8000)]")
    table.game.sessions.write(bo.connection, system_line("Still here."))
    table.server.saving.flush()
    heard = bo.read()
    assert heard.count("x" * 8000) == heard.count("some was dropped") == 1
    assert heard.endswith("Still here.")


def test_a_long_installer_is_paced_and_whole():
    table = Table(server__bench=False)
    ann = table.player("Ann")
    for n in range(2000):
        ann.connection.line_received(f"&a{n} me={n}" if n % 2 else f"@force me=&a{n} me={n}")
    table.settle()
    assert ann.paused
    assert len(ann.obj.attributes) < 300
    for _ in range(60):
        table.wait(1)
    assert [ann.obj.text(f"A{n}") for n in range(2000)] == [str(n) for n in range(2000)]
