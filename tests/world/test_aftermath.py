"""Death, slow healing and Paramedics."""

import pytest

from tests.world.scenes import (
    ARENA,
    LOBBY,
    attack,
    fighting,
    kill,
    room_of,
    scene,
    stats,
    status,
    wound,
)

DAY = 86_400


@pytest.mark.parametrize("meanwhile", ["waits", "drops link", "restart"])
def test_the_dead_come_round_in_the_lobby(meanwhile):
    table, wizard, ann, bo = scene()
    kill(wizard, ann, bo)
    assert "come round" in bo.read()
    bo("out")
    assert room_of(table, "Bo") == ARENA
    if meanwhile == "drops link":
        bo.drop_link()
    elif meanwhile == "restart":
        table = table.restart()
    table.tick(16)
    bo = table.player("Bo")
    assert room_of(table, "Bo") == LOBBY
    assert (status(bo)["state"], bo.vitals["body"], bo.vitals["stun"]) == ("ok", 10, 26)


def test_permanent_death_lasts_until_a_wizard_revives():
    table, wizard, ann, bo = scene(game__permanent_death=True)
    kill(wizard, ann, bo)
    table.tick(60)
    table = table.restart(after=90 * DAY)
    bo, wizard = table.player("Bo"), table.wizard()
    table.tick(30)
    assert "wizard" in bo("+status") and "@revive" in wizard("@heal Bo")
    assert status(bo)["state"] == "dead"
    bo("page wizard=help")
    assert "help" in wizard.read()
    bo("QUIT")
    wizard("@revive Bo")
    bo = table.restart().player("Bo")
    assert (status(bo)["state"], bo.vitals["body"]) == ("ok", 10)


def test_nobody_stays_dead_once_permanent_death_is_switched_off():
    table, wizard, ann, bo = scene(game__permanent_death=True)
    kill(wizard, ann, bo)
    table = table.restart(gracefully=True, game__permanent_death=False)
    bo = table.player("Bo")
    table.tick(16)
    assert status(bo)["state"] == "ok" and room_of(table, "Bo") == LOBBY


def badly_wounded_and_away():
    table, wizard, ann, bo = scene(game__time_ratio=2)
    stats(wizard, "Bo", BODY=40, REC=4)
    wound(wizard, ann, bo, 25)
    wizard("@teleport Bo=lobby")
    bo("QUIT")
    return table, bo.vitals["body"]


@pytest.mark.parametrize("visits", [1, 7])
def test_body_heals_rec_in_two_game_weeks_while_away(visits):
    table, body = badly_wounded_and_away()
    for _ in range(visits):
        table = table.restart(gracefully=True, after=7 * DAY / visits + 1)
        bo = table.player("Bo")
    assert bo.vitals["body"] == body + 4


def test_a_new_rec_does_not_apply_to_time_already_passed():
    table, body = badly_wounded_and_away()
    table = table.restart(gracefully=True, after=7 * DAY + 1)
    stats(table.wizard(), "Bo", REC=12)
    assert table.player("Bo").vitals["body"] == body + 4


@pytest.mark.parametrize("in_fight", [False, True])
@pytest.mark.parametrize("restart", [False, True])
def test_paramedics_stabilises_then_heals(in_fight, restart):
    table, wizard, ann, bo, cy = scene(names=("Ann", "Bo", "Cy"))
    stats(wizard, "Bo", BODY=20)
    assert "do not have" in cy("paramedics bo")
    wizard("@grant Cy=paramedics")
    wound(wizard, ann, bo, -1)
    if not in_fight:
        wizard("@teleport Bo=lobby", "@teleport Cy=lobby")
    assert status(bo)["bleeding"] and fighting(bo) == in_fight
    cy("paramedics bo")
    body = bo.vitals["body"]
    assert not status(bo)["bleeding"]
    if restart:
        table = table.restart(gracefully=True)
        bo, cy = table.player("Bo"), table.player("Cy")
    table.tick_until(lambda: bo.vitals["body"] != body, 600)
    assert bo.vitals["body"] == body + 1


def test_the_untended_bleed_to_death():
    table, wizard, ann, bo = scene()
    wound(wizard, ann, bo, -1)
    wizard("@teleport Bo=lobby")
    body = bo.vitals["body"]
    table.tick(12)
    assert bo.vitals["body"] == body - 1
    table.tick_until(lambda: status(bo)["state"] == "dead", 130)


def test_the_dead_cannot_be_attacked():
    _, wizard, ann, bo = scene()
    attack(ann, "strike bo")
    kill(wizard, ann, bo)
    assert "is dead" in ann("strike bo")
