"""A step of the system clock changes dates, and the length of nothing."""

import pytest

from mush.combat.gm.actions import PAUSE_SECONDS
from tests.table import Table

HOUR = 3600


@pytest.fixture
def step(monkeypatch):
    """Moves the system clock of every server in the test."""
    ahead, true_time = [0], Table.now
    monkeypatch.setattr(Table, "now", lambda table: true_time(table) + ahead[0])

    def step(table, seconds):
        ahead[0] += seconds
        table.tick()

    return step


def brawl():
    table = Table()
    wizard, ann = table.wizard("arena"), table.player("Ann", "arena")
    table.player("Bo", "arena")
    ann("strike Bo")
    table.tick(6)
    return table, wizard, table.game.fighters.room_fights[ann.obj.location]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("seconds", [HOUR, -HOUR])
def test_a_pause_lasts_its_half_hour(step, seconds, restart):
    table, wizard, room_fight = brawl()
    wizard("+gm/pause")
    step(table, seconds)
    if restart:
        table = table.restart(after=10)
        room_fight = table.game.fighters.room_fights[room_fight.room]
    table.wait(PAUSE_SECONDS - 20)
    assert room_fight.pause is not None
    table.wait(20)
    assert room_fight.pause is None


def test_a_fight_can_still_be_reopened(step):
    table, wizard, _ = brawl()
    wizard("+gm/end")
    step(table, HOUR)
    assert "undoes" in wizard("+gm/undo")


def test_a_fight_still_waits_for_its_players_after_a_restart(step):
    table, _, room_fight = brawl()
    table = table.restart()
    fight = table.game.fighters.room_fights[room_fight.room].fight
    began = fight.now
    step(table, HOUR)
    assert fight.now == began


def test_grace_periods_grants_and_idle_times_keep_their_length_and_dates_move(step):
    table = Table()
    ann, wizard = table.player("Ann", "@create Box", "@destroy Box"), table.wizard()
    wizard("@grant Ann=mstrike for 10m")
    began = int(wizard("think secs()"))
    step(table, HOUR)
    assert (
        wizard("think idle(*Ann) [conn(*Ann)] [idle(me)] [secs()]") == f"2 2 0 {began + HOUR + 2}"
    )
    assert "run out" not in ann.read() and "Box" in ann("inventory")
    table.wait(600)
    assert "run out" in ann.read() and "Box" not in ann("inventory")


def test_wounds_heal_no_sooner(step):
    table = Table()
    wizard = table.wizard("arena", "@damage me=0/3")
    wounded = wizard("think vitals(me,body)")
    step(table, 400 * 24 * HOUR)
    assert wizard("think vitals(me,body)") == wounded
    table.wait(400 * 24 * HOUR)
    assert "You heal 3 BODY" in wizard("think vitals(me,body)")
