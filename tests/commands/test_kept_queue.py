"""The softcode queue over a clean stop."""

import json
import signal

import pytest

from mush.server.reboot import play
from tests.live import Server
from tests.server.test_reboot_play import come_back, reboot
from tests.table import PASSWORD, Table

TICK = "&ticks me=[add(0[v(ticks)],1)]"
LOOPS = {
    "plain": [f"&loop Box={TICK}; @wait 10=@trigger me/loop"],
    "waits first": [f"&loop Box=@wait 10={{{TICK}; @trigger me/loop}}"],
    "counting": [f"&loop Box={TICK}; @wait 10=@trigger me/loop=[add(0%0,1)]"],
    "two phases": [
        f"&loop Box={TICK}; @wait 5=@trigger me/night",
        "&night Box=@wait 5=@trigger me/loop",
    ],
    "#$": [f"&loop Box={TICK}; @switch [secs()]=*,@wait 10=@trigger me/loop=#$"],
    "##": [f"&loop Box={TICK}; @dolist [secs()]=@wait 10=@trigger me/loop=##"],
    "forced": [f"&loop Box={TICK}; @force me=@wait 10=@trigger me/loop=[secs()]"],
    "included": [f"&loop Box={TICK}; @wait 10=@include me/loop"],
    "semaphore": [f"&loop Box={TICK}; @wait me/10=@trigger me/loop"],
}


def stop(table, after=0):
    return table.restart(gracefully=True, after=after)


def run(table, seconds):
    for _ in range(seconds):
        table.wait(1)


def box(table):
    return next(obj for obj in table.game.world.objects.values() if obj.name == "Box")


def ticks_in(table, seconds):
    before = int(box(table).text("TICKS") or 0)
    run(table, seconds)
    return int(box(table).text("TICKS")) - before


def test_a_wait_keeps_its_time_its_values_and_its_pid_and_time_down_counts():
    table = Table()
    ann = table.player("Ann", "@create Box", "&go Box=$zap *:@wait 100=&got me=%0", "zap far")
    (pid,) = table.game.runner.queue.entries
    table.wait(20)
    table = stop(stop(table, 30), 30)
    ann = table.player("Ann")
    assert f"(Pid: {pid}) [20]" in ann("@ps")
    table.wait(19)
    assert box(table).text("GOT") == ""
    table.wait(1)
    assert box(table).text("GOT") == "far"


def test_semaphores_keep_their_waiters_and_their_notifies_in_hand():
    table = Table()
    table.player("Ann", "@create Box", "@wait me=think One", "@wait me/a=think Two", "@notify Box")
    ann = stop(table).player("Ann")
    assert ann("think v(semaphore) [v(a)]") == "1 1"
    assert ann("@notify/quiet me", "@notify/quiet me/a") == "One\nTwo"
    assert ann("@wait Box=think Three") == "Three"


@pytest.mark.parametrize("seconds", [5, 500], ids=["at the start", "later"])
def test_nothing_runs_again_after_a_crash(seconds):
    table = Table()
    table.player("Ann", "@create Box", f"@force Box=@wait {seconds}={{{TICK}}}")
    table = stop(table, after=10)
    table.wait(500)
    assert box(table).text("TICKS") == "1"
    table = table.restart()
    table.wait(1000)
    assert box(table).text("TICKS") == "1"


@pytest.mark.parametrize("begin", ["@restart Box", "@trigger Box/loop"])
@pytest.mark.parametrize("loop", LOOPS)
def test_a_startups_loop_never_doubles(loop, begin):
    table = Table()
    table.player("Ann", "@create Box", *LOOPS[loop], "@startup Box=@trigger me/loop", begin)
    for seconds in (7, 23, 0, 2, 36):
        run(table, seconds)
        table = stop(table, after=1)
        if begin.startswith("@restart"):
            assert len(table.game.runner.queue.entries) == 1
    assert ticks_in(table, 100) == 10
    assert box(table).text("SEMAPHORE") == ("1" if loop == "semaphore" else "")


@pytest.mark.parametrize("down", [0, 500], ids=["on time", "overdue"])
@pytest.mark.parametrize("loop", LOOPS)
def test_a_loop_started_by_hand_gives_way_before_its_next_lap(loop, down):
    table = Table()
    lines = (*LOOPS[loop], "@startup Box=@trigger me/loop", "@trigger Box/loop")
    table.player("Ann", "@create Box", *lines)
    run(table, 37)
    before = int(box(table).text("TICKS"))
    table = stop(table, after=down)
    run(table, 9)
    assert int(box(table).text("TICKS")) - before == (loop != "waits first")
    assert len(table.game.runner.queue.entries) == 1


def test_another_loop_of_the_same_shape_is_kept():
    table = Table()
    lines = ("&a Box=@wait 10=@force me=v(a)", f"&b Box={TICK}; @wait 10=@force me=v(b)")
    table.player("Ann", "@create Box", *lines, "@startup Box=@trigger me/a", "@trigger Box/b")
    run(table, 35)
    assert len(stop(table).game.runner.queue.entries) == 2


def test_nor_does_one_that_a_reboot_of_the_first_release_handed_over():
    table = Table()
    table.player("Ann", "@create Box", *LOOPS["counting"], "@startup Box=@trigger me/loop")
    table = table.restart()
    run(table, 25)
    packed = json.loads(json.dumps(play.pack(table.game)))
    for key in ("startup", "kept", "trail", "repeats"):
        del packed["queue"][0][key]
    table.game.runner.halt(box(table))
    play.unpack(table.game, packed)
    assert ticks_in(table, 30) == 3
    table = stop(table)
    run(table, 10)
    assert ticks_in(table, 100) == 10


def test_a_hand_over_of_a_fight_that_is_gone_still_brings_the_queue():
    table = Table()
    table.player("Ann", "@wait 50=think Later.")
    packed = play.pack(table.game)
    packed["fights"].append({"room": 999, "held_until": 0, "spectators": []})
    table = table.restart()
    play.unpack(table.game, packed)
    assert "Later." in table.player("Ann")("@ps")


def test_other_waits_of_an_object_with_a_startup_are_kept():
    table = Table()
    table.player(
        "Ann",
        "@create Box",
        "&later Box=@wait 100=&got_%0 me=yes",
        "&loop Box=@wait 10=@trigger me/loop; @assert v(job); @trigger me/later=job; &job me",
        "@startup Box=@trigger me/loop; @trigger me/later=startup",
        "@restart Box",
        "@trigger Box/later=typed",
        "&job Box=1",
    )
    run(table, 25)
    table = stop(table)
    assert len(table.game.runner.queue.entries) == 4
    run(table, 100)
    assert [box(table).text(f"GOT_{who}") for who in ("JOB", "TYPED", "STARTUP")] == ["yes"] * 3


def test_a_loop_whose_startup_is_gone_is_kept():
    table = Table()
    lines = (*LOOPS["plain"], "@startup Box=@trigger me/loop", "@restart Box", "@startup Box")
    table.player("Ann", "@create Box", *lines)
    assert ticks_in(stop(table), 30) == 3


def test_a_startups_notify_does_not_mount_up():
    table = Table()
    table.player("Ann", "@create Box", "@startup Box=@notify me=2", "@restart Box")
    assert box(stop(stop(table))).text("SEMAPHORE") == "-2"


@pytest.mark.parametrize(
    "lines",
    [
        [f"@wait me=@password {PASSWORD}=other-words-7"],
        [f"@wait 99={{think; @switch 1=0,think,{{@fo me=@newp me={PASSWORD}}}}}"],
        [
            "&go Box=$zap *:@wait 99=@trigger me/it=%0",
            "&it Box=@newpassword %#=%0",
            f"zap {PASSWORD}",
        ],
    ],
    ids=["typed", "nested", "used later"],
)
def test_no_password_is_stored_and_the_owner_is_told(lines, caplog):
    table = Table()
    table.wizard("@create Box", "@set Box=WIZARD", "@wait 99=think Harmless", *lines)
    assert len(table.game.runner.queue.entries) == 2
    table.server.stop()
    table.settle()
    stored = json.dumps(table.disk.records)
    assert "Harmless" in stored and PASSWORD not in stored
    wizard = table.restart().wizard()
    assert wizard("think -[v(semaphore)]-") == "--"
    assert len(wizard.table.game.runner.queue.entries) == 1
    for told in (wizard("@mail 1"), caplog.text):
        assert "was dropped at the restart" in told and PASSWORD not in told


def test_a_reboot_tells_the_owner_too():
    table = Table()
    table.wizard(f"@wait me=@pcreate Bo={PASSWORD}")
    assert "it runs @pcreate" in come_back(reboot(table), "Wizard")[0]("@mail 1")


@pytest.mark.parametrize("restart", [stop, reboot])
def test_waits_that_only_mention_a_password_command_are_kept(restart):
    table = Table()
    table.wizard(
        "@create Guide",
        "&r Guide=$remind *:@wait 60=@pemit %#=Reminder: %0",
        "&welcome Guide=Welcome! Change your password with @password.",
        "&g Guide=$greet *:@wait 60=@pemit *%0=[u(welcome)]",
        "drop Guide",
        "remind create a character",
        "remind connect with Bo about the scene",
        "greet Wizard",
        "@wait 60=@pemit me=mail bo@pcgamer.com",
        "@wait 60=@pemit me=@password changes it, @newpassword too",
        "@wait me=@pemit me=meet @pasadena",
    )
    before = [(e.actions, e.values()) for e in table.game.runner.queue.entries.values()]
    after = [(e.actions, e.values()) for e in restart(table).game.runner.queue.entries.values()]
    assert len(before) == 6 and after == before


def test_a_real_server_keeps_a_semaphore_over_sigterm_and_runs_it_once(tmp_path):
    with Server(tmp_path, "--bench") as server:
        server.player("Ann")("@wait me=think Let go.", "@wait 9000=think Much later.")
        assert server.stop(signal.SIGTERM) == 0
    with Server(tmp_path, "--bench") as server:
        ann = server.player("Ann", "connect")
        assert "Much later." in ann("@ps")
        ann.send("@notify me")
        ann.expect("Let go.")
    with Server(tmp_path, "--bench") as server:
        assert "Let go." not in server.player("Ann", "connect")("@ps")
