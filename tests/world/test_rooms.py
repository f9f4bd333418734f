"""Safe, consent-only, open and mock rooms."""

import pytest

from tests.statuses import status_of
from tests.world.scenes import (
    HOLODECK,
    LOBBY,
    attack,
    fighting,
    kill,
    knock_out,
    room_of,
    scene,
    spar,
    stats,
    status,
    wound,
)


def whole(player):
    now = player.vitals
    return status(player)["state"] == "ok" and all(
        now[gauge] == now[f"max{gauge}"] for gauge in ("stun", "body", "end")
    )


def test_nobody_is_attacked_in_a_safe_room():
    table, _, ann, bo = scene("look")
    assert "no fighting" in ann("strike bo")
    assert status(ann)["phase_held"]
    ann("target bo", "strike", "kick/repeat")
    table.tick(24)
    assert not bo.events("attack")


def test_a_standing_order_is_not_carried_into_a_safe_room():
    table, _, ann, bo = scene()
    ann("strike/repeat bo", "out")
    bo("out")
    table.tick(24)
    assert not bo.events("attack")


def test_consent_takes_both_and_outlasts_a_restart():
    table, _, ann, bo = scene("dojo")
    assert "+consent" in ann("+consent bo", "strike bo")
    table.tick(12)
    assert not bo.events("attack")
    bo("+consent ann")
    table = table.restart()
    ann, bo = table.player("Ann"), table.player("Bo")
    attack(ann, "strike bo")
    assert "Leave the fight" in bo("+consent/revoke ann")


def test_consent_taken_back_stops_a_queued_attack():
    table, _, ann, bo = scene("dojo")
    bo("+consent ann")
    ann("+consent bo", "strike bo")
    bo("+consent/revoke ann")
    table.tick(12)
    assert not bo.events("attack")


@pytest.mark.parametrize("lines", [["strike cy"], ["target cy"], ["kick/repeat cy"]])
def test_sharing_a_fight_is_not_consent(lines):
    table, wizard, ann, bo, cy, di = scene("dojo", ("Ann", "Bo", "Cy", "Di"))
    for one, other in ((ann, bo), (bo, ann), (cy, di), (di, cy)):
        one(f"+consent {other.obj.name}")
    spar(wizard, ann, bo)
    spar(wizard, cy, di)
    ann("strike/repeat", *lines)
    table.tick(24)
    assert ("Ann", "Cy") not in [(e["who"], e["target"]) for e in cy.events("attack")]


@pytest.mark.parametrize("harm", [spar, knock_out, kill])
@pytest.mark.parametrize("way", ["out", "home"])
@pytest.mark.parametrize("restart", [False, True])
def test_one_leaves_a_mock_room_at_once_and_whole(harm, way, restart):
    table, wizard, ann, bo = scene("holodeck", game__permanent_death=True)
    harm(wizard, ann, bo)
    if restart:
        table = table.restart(gracefully=True)
        ann, bo = table.player("Ann"), table.player("Bo")
    for player in (ann, bo):
        player(way)
        assert room_of(table, player.obj.name) == LOBBY and whole(player)


def test_the_mock_dead_get_up_where_they_lie():
    table, wizard, ann, bo = scene("holodeck", game__permanent_death=True)
    kill(wizard, ann, bo)
    table.tick(6)
    assert whole(bo) and room_of(table, "Bo") == HOLODECK


def wounded_in_the_holodeck():
    _, wizard, ann, bo = scene()
    wound(wizard, ann, bo, 8)
    wizard("@teleport Ann=holodeck", "@teleport Bo=holodeck")
    real = bo.vitals["body"]
    wound(wizard, ann, bo, real - 1)
    return wizard, ann, bo, real


def test_a_mock_fight_does_not_heal_real_wounds():
    _, _, bo, real = wounded_in_the_holodeck()
    bo("out")
    assert bo.vitals["body"] == real


def test_a_wizards_healing_in_a_mock_fight_lasts():
    wizard, ann, bo, _ = wounded_in_the_holodeck()
    wizard("@heal Bo")
    wound(wizard, ann, bo, 7)
    bo("out")
    assert whole(bo)


def test_one_person_alone_can_try_the_game():
    table, wizard, ann = scene("holodeck", ("Ann",))
    stats(wizard, "Ann", PD=99)
    attack(ann, "strike dummy")
    table.tick(12)
    assert {event["who"] for event in ann.events("attack")} == {"Ann"}
    ann("out", "holodeck")
    attack(ann, "strike sparring")
    table.tick(24)
    assert ("Sparring Bot", "Ann") in [(e["who"], e["target"]) for e in ann.events("attack")]
    ann("out")
    table.tick(12)
    assert not fighting(ann) and not table.game.fighters.room_fights
    assert all(
        status_of(table.game, o)["body"] == status_of(table.game, o)["maxbody"]
        for o in table.game.fighters.characters
    )
