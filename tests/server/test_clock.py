import pytest
from twisted.internet.task import Clock

from mush.server.clock import SegmentClock
from tests.table import Table


def started(then=lambda: None):
    reactor, ticks = Clock(), []

    def tick():
        ticks.append(reactor.seconds())
        then()

    SegmentClock(reactor, reactor.seconds, lambda: 2, tick).start()
    return reactor, ticks


def fighting(table, one, other, room):
    pair = table.player(one, room), table.player(other, room)
    table.wizard(*(f"@setstat {n}/{s}=900" for n in (one, other) for s in ("STUN", "BODY", "END")))
    pair[0](f"strike/repeat {other}")
    table.tick_until(lambda: pair[0].events("attack"))
    return table.game.fighters.room_fight_of(pair[0].obj)


def test_late_wakings_do_not_add_up():
    reactor, ticks = started()
    reactor.pump([0.3] * 6667)
    assert len(ticks) == 1000
    assert all(-1e-6 <= at - 2 * n <= 0.31 for n, at in enumerate(ticks, 1))


def test_a_stall_brings_no_burst():
    reactor, ticks = started()
    reactor.pump([2, 61, 1, 1, 1, 1])
    assert ticks == [2, 63, 65, 67]


def test_it_outlives_a_fault(caplog):
    reactor, ticks = started(then=lambda: 1 / 0)
    reactor.pump([2, 2])
    assert ticks == [2, 4]
    assert "ZeroDivisionError" in caplog.text


def test_a_fault_in_one_fight_leaves_the_other_running(monkeypatch, caplog):
    table = Table()
    broken = fighting(table, "Ann", "Bo", "arena").fight
    sound = fighting(table, "Cy", "Di", "holodeck").fight
    apply = type(broken).apply
    monkeypatch.setattr(type(broken), "apply", lambda f, i: 1 / 0 if f is broken else apply(f, i))
    before = sound.now
    table.tick(12)
    assert sound.now == before + 12
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(("seconds", "ticks"), [(0.5, 20), (5, 2)])
def test_a_wizard_retimes_it_live(seconds, ticks):
    table = Table()
    table.wizard(f"@segment {seconds}")
    before = table.game.fighters.now
    for _ in range(40):
        table.wait(0.25)
    assert table.game.fighters.now == before + ticks


@pytest.mark.parametrize("gracefully", [True, False])
def test_after_three_restarts_a_turn_is_24_seconds_with_one_recovery(gracefully):
    table = Table()
    fighting(table, "Ann", "Bo", "arena")
    for _ in range(3):
        table.tick(17)
        table = table.restart(gracefully)
        ann, bo = table.player("Ann"), table.player("Bo")
    ann("dodge")
    fight = table.game.fighters.room_fight_of(bo.obj).fight
    before, bo.signals = fight.now, []
    for _ in range(24):
        table.wait(1)
    assert fight.now == before + 12
    recoveries = [e for e in bo.received("Combat.Event") if e["type"].startswith("recover")]
    assert [event["who"] for event in recoveries].count("Bo") == 1
