"""Starting, joining, leaving and ending a fight in live play."""

import pytest

from tests.world.scenes import (
    ARENA,
    LOBBY,
    attack,
    fighting,
    knock_out,
    room_of,
    scene,
    spar,
    stats,
    status,
    tick_to,
)


def segments_of(player, kind):
    return [e["segment"] for e in player.events(kind) if e["who"] == player.obj.name]


def test_target_holds_nobody_and_works_at_any_range():
    table, _, ann, bo = scene()
    ann("target bo")
    assert not fighting(ann) and not fighting(bo)
    bo("out")
    assert room_of(table, "Bo") == LOBBY
    table.tick(4)
    assert "not here" in ann("strike")
    assert status(ann)["phase_held"]
    assert "You target Wizard" in ann("target wizard")


def test_striking_a_new_target_spends_a_phase_on_target():
    table, _, ann, bo = scene()
    assert "You target Bo" in ann("STRIKE Bo")
    assert status(ann)["queued"] == "strike" and not fighting(bo)
    table.tick(3)
    assert segments_of(ann, "attack") == [4] and fighting(bo)


def test_relaxing_drops_target_and_maneuver_after_sixty_seconds():
    table, _, ann, _ = scene()
    ann("target bo", "dodge")
    tick_to(table, 4)
    table.tick(29)
    assert status(ann)["target"] and status(ann)["maneuver"] == "dodge"
    table.tick()
    assert status(ann)["target"] is None and status(ann)["maneuver"] is None


def test_a_room_has_one_fight_and_onlookers_are_not_in_it():
    table, wizard, ann, bo, cy, di = scene(names=("Ann", "Bo", "Cy", "Di"))
    spar(wizard, ann, bo)
    assert not fighting(cy)
    spar(wizard, cy, di)
    assert len(table.game.fighters.room_fights) == 1


def test_a_fight_ends_with_one_side_standing():
    table, wizard, ann, bo = scene()
    knock_out(wizard, ann, bo)
    assert ann.events("fight_end")[-1]["winner"] == "Ann"
    assert not table.game.fighters.room_fights
    assert "will wake in" in bo.read()
    bo("out")
    assert room_of(table, "Bo") == ARENA


@pytest.mark.parametrize("restart", [False, True])
def test_the_unconscious_wake_when_they_were_told(restart):
    table, wizard, ann, bo = scene()
    knock_out(wizard, ann, bo)
    segments = bo.events("unconscious")[-1]["segments"]
    if restart:
        table = table.restart(gracefully=True)
        bo = table.player("Bo")
    table.tick(segments - 1)
    assert status(bo)["state"] == "out"
    table.tick()
    assert status(bo)["state"] == "ok"


def test_a_quiet_fight_ends_after_the_relaxing_time():
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    table.tick(25)
    assert fighting(ann)
    table.tick(6)
    assert not fighting(ann) and not fighting(bo)


@pytest.mark.parametrize("way", ["out", "home", "go out"])
@pytest.mark.parametrize("restart", [False, True])
def test_leaving_takes_a_phase(way, restart):
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    ann(way)
    if restart:
        table = table.restart(gracefully=True)
        ann = table.player("Ann")
    tick_to(table, 7)
    assert room_of(table, "Ann") == ARENA
    table.tick()
    assert room_of(table, "Ann") == LOBBY
    assert not status(ann)["phase_held"] and not table.game.fighters.room_fights


def test_a_teleport_takes_no_phase():
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    wizard("@teleport Bo=lobby")
    assert room_of(table, "Bo") == LOBBY and status(bo)["phase_held"] and not fighting(ann)


def test_a_queued_departure_does_not_outlive_a_teleport():
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    ann("home")
    wizard("@teleport Ann=dojo")
    table.tick(12)
    assert room_of(table, "Ann") == "The Dojo" and status(ann)["target"] == bo.obj.ref


def test_a_queued_departure_does_not_outlive_walking_away():
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    ann("home")
    bo("out")
    ann("out", "dojo")
    table.tick(12)
    assert room_of(table, "Ann") == "The Dojo"


@pytest.mark.parametrize("how", ["drop", "quit"])
def test_the_link_dead_stay_defend_and_take_over_again(how):
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    bo("strike/repeat ann")
    bo.drop_link() if how == "drop" else bo("QUIT")
    table.tick(12)
    assert "Bo" in [event["who"] for event in ann.events("defend")]
    assert "Bo" not in [event["who"] for event in ann.events("attack")]
    assert attack(ann, "strike")["target"] == "Bo"
    bo = table.player("Bo", "cancel")
    assert fighting(bo)
    table.tick(4)
    assert status(bo)["phase_held"] and not bo.events("defend")


def test_someone_who_quits_in_peace_cannot_be_attacked():
    table, _, ann, bo = scene()
    ann("strike bo")
    bo("QUIT")
    table.tick(12)
    assert not ann.events("attack") and not table.game.fighters.room_fights


def test_a_killed_server_keeps_the_fight_and_the_grant():
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    wizard("@grant Ann=MSTRIKE")
    before = status(ann)
    table = table.restart()
    table.tick(5)
    ann = table.player("Ann")
    assert status(ann) == before and fighting(ann)
    assert attack(ann, "mstrike")["action"] == "mstrike"


def test_case_16_a_change_of_speed_on_segment_12_gives_one_recovery():
    table, wizard, ann, bo = scene()
    stats(wizard, "Bo", REC=0, STUN=200, CON=99, BODY=99, PD=0)
    stats(wizard, "Ann", DEX=60, STR=30)
    attack(ann, "strike bo")
    attack(ann, "strike")
    tick_to(table, 12)
    before = bo.vitals["stun"]
    stats(wizard, "Bo", REC=5, SPD=6)
    table.tick(2)
    assert before <= 190 and bo.vitals["stun"] == before + 5


def test_case_17_a_lower_speed_starts_with_the_next_turn():
    table, wizard, ann, bo = scene()
    stats(wizard, "Ann", SPD=6, END=200)
    table.tick(12)
    spar(wizard, ann, bo)
    ann("strike/repeat")
    tick_to(table, 5)
    ann("kick")
    bo("dodge", "block")
    ann.signals.clear()
    stats(wizard, "Ann", SPD=2)
    table.tick(19)
    assert segments_of(ann, "attack") == [6, 8, 10, 12, 6, 12]
    assert ann.events("attack")[0]["action"] == "kick"
    assert segments_of(bo, "defend") == [5, 8]


def test_case_23_granted_speed_shows_at_once_and_acts_next_turn():
    table, wizard, _, bo = scene()
    wizard("@grant Bo=speed 1")
    assert "SPD 4" in " ".join(bo("+sheet").split())
    bo("dodge/repeat")
    table.tick(23)
    assert segments_of(bo, "defend") == [1, 4, 8, 12, 3, 6, 9, 12]
