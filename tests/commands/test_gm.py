import json
import random

import pytest

from mush.combat.archive import REOPEN_SECONDS
from mush.combat.gm.actions import PAUSE_SECONDS
from mush.combat.gm.points import stamp
from tests.statuses import status_of
from tests.table import Table


class Scene:
    """Ann and Bo are fighting, and Gil is a GM in the same room."""

    def __init__(self, room="arena", **settings):
        self.table = table = Table(**settings)
        self.ann, self.bo, self.gil = (table.player(n, room) for n in ("Ann", "Bo", "Gil"))
        self.wizard = table.wizard("@power *Gil=GM")
        self.ann("strike bo")
        table.tick_until(lambda: self.table.game.fighters.room_fights)
        self.room_fight = self.table.game.fighters.room_fight_of(self.ann.obj)

    def status(self, player):
        return status_of(self.table.game, player.obj)

    def ann_strikes(self):
        blows = len(self.ann.events("attack"))
        self.ann("strike bo")
        self.table.tick_until(lambda: len(self.ann.events("attack")) > blows)


@pytest.fixture
def s():
    return Scene()


def state_of(fight):
    """All but the dice, which an undo replaces."""
    return json.loads(json.dumps({**fight.snapshot(), "seed": None, "rolls": None}))


def test_only_a_gm_outside_the_fight_may_rule(s):
    assert s.ann("+gm/pause") == "Permission denied."
    assert "Permission denied" in s.gil("@grant Bo=MSTRIKE")
    s.wizard("@power *Ann=GM")
    assert "taken part" in s.ann("+gm/pause")
    assert "STUN" not in s.ann("+gm")
    assert "STUN" in s.gil("+gm") and "STUN" in s.wizard("+gm arena")
    s.wizard("+gm/pause arena")
    assert "GM Wizard pauses the fight" in s.bo.read()
    assert any("Wizard pauses" in row.text for row in s.table.disk.journal)


def test_a_pause_holds_orders_and_newcomers_but_not_the_game(s):
    cy = s.table.player("Cy", "arena")
    s.gil("+gm/pause")
    before, clock = state_of(s.room_fight.fight), s.table.game.fighters.now
    assert "waits until" in s.bo("dodge")
    cy("strike bo")
    s.table.tick(24)
    assert cy.events("refused")[-1]["outcome"] == "paused"
    assert (state_of(s.room_fight.fight), s.table.game.fighters.now) == (before, clock + 24)
    s.gil("+gm/step")
    s.table.tick(3)
    assert s.room_fight.fight.now == before["now"] + 1
    assert s.status(s.bo)["maneuver"] == "dodge"


def test_pause_and_pace_outlast_a_crash_and_a_forgotten_pause_ends(s):
    s.gil("+gm/slow 3", "+gm/pause")
    table = s.table.restart()
    ann = table.player("Ann")
    room_fight = table.game.fighters.room_fight_of(ann.obj)
    then = room_fight.fight.now
    table.tick(9)
    assert room_fight.fight.now == then
    table.wait(PAUSE_SECONDS)
    assert "so it goes on" in ann.read()
    then = room_fight.fight.now
    table.tick(9)
    assert room_fight.fight.now == then + 3


def test_a_paused_mock_fight_can_be_left():
    s = Scene("holodeck")
    s.gil("+gm/pause")
    s.bo("out")
    assert s.bo.obj.location != s.room_fight.room and not s.table.game.fighters.room_fights


def test_going_back_over_segment_12_recovers_once(s):
    s.table.tick_until(lambda: s.room_fight.fight.now % 12 == 11)
    s.gil("+gm/damage Bo=8")
    hurt = s.status(s.bo)["stun"]
    s.table.tick(2)
    recovered = s.status(s.bo)["stun"]
    assert hurt < recovered < s.status(s.bo)["maxstun"]
    s.gil(f"+gm/back {stamp(s.room_fight.fight.now - 1)}")
    assert s.bo.vitals["stun"] == hurt
    s.gil("+gm/step", "+gm/end")
    s.table.tick(11)
    assert s.status(s.bo)["stun"] == recovered


def test_an_undone_blow_is_paid_back_and_does_not_fire_again(s):
    s.gil("+gm/modifier Ann=OCV +20")
    before = s.status(s.bo)["stun"], s.status(s.ann)["end"]
    s.ann_strikes()
    assert s.ann.events("attack")[-1]["ocv"]["GM"] == 20
    seed, blows = s.room_fight.fight.dice.seed, len(s.ann.events("attack"))
    assert "undoes the last action of Ann" in s.gil("+gm/undo")
    assert (s.bo.vitals["stun"], s.ann.vitals["end"]) == before
    assert s.room_fight.pause and s.room_fight.fight.dice.seed != seed
    s.gil("+gm/resume")
    s.table.tick(12)
    assert len(s.ann.events("attack")) == blows


def test_the_first_blow_can_be_undone(s):
    s.gil("+gm/undo")
    assert s.status(s.ann)["end"] == s.status(s.ann)["maxend"]
    assert "nothing left" in s.gil("+gm/undo")
    s.gil("+gm/resume")
    s.table.tick()
    assert not s.table.game.fighters.room_fights


def test_undoing_a_death_reopens_the_fight_and_calls_off_the_revival(s):
    before = s.bo.vitals
    s.gil("+gm/damage Bo=0/99")
    s.ann("out")
    assert not s.table.game.fighters.room_fights and s.ann.obj.location != s.room_fight.room
    s.gil("+gm/undo")
    assert (
        s.table.game.fighters.room_fight_of(s.bo.obj) is s.room_fight
        and s.ann.obj.location == s.room_fight.room
    )
    assert s.bo.vitals == before and s.table.game.fighters.character(s.bo.obj).restore_at is None


def test_an_ended_fight_stands_if_a_fighter_is_gone_or_time_is_up(s):
    s.gil("+gm/end")
    s.bo.drop_link()
    assert "Bo has left the game" in s.gil("+gm/undo")
    s.table.wait(REOPEN_SECONDS)
    assert "no fight here" in s.gil("+gm/undo")


def test_an_undo_takes_nobody_from_another_fight(s):
    s.gil("+gm/remove Bo")
    s.bo("out", "holodeck", "strike dummy")
    s.table.tick_until(lambda: s.table.game.fighters.room_fights)
    assert "Bo is in another fight" in s.gil("+gm/undo")


def test_latecomers_go_back_as_they_were_and_sheets_stay(s):
    cy = s.table.player("Cy", "arena")
    s.table.tick()
    then = stamp(s.room_fight.fight.now)
    s.gil("+gm/add Cy", "+gm/damage Cy=5/1")
    sheet = (
        s.table.game.fighters.holder(s.bo.obj)
        .view(s.bo.obj.ref)
        .me.derived.sheet.with_grant("armor", 3)
        .to_json()
    )
    for player in (s.bo, cy):
        s.table.game.fights.edit(player.obj, "sheet", sheet)
    s.gil(f"+gm/back {then}")
    assert (
        s.table.game.fighters.room_fight_of(cy.obj) is None
        and cy.vitals["body"] == cy.vitals["maxbody"]
    )
    for obj in (s.bo.obj, cy.obj):
        assert s.table.game.fighters.holder(obj).export(obj.ref)["sheet"] == sheet


def test_modifiers_count_and_end_with_the_fight(s):
    s.ann_strikes()
    needs = s.ann.events("attack")[-1]["needs"]
    s.gil("+gm/modifier Bo=dcv -20", "+gm/modifier Ann=-99 damage")
    s.ann_strikes()
    blow = s.ann.events("attack")[-1]
    assert (blow["needs"], blow["hit"], blow["stun"]) == (needs + 20, True, 0)
    s.gil("+gm/end")
    assert s.status(s.bo)["modifiers"] == {}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("+gm/slow 0", "from 1"),
        ("+gm/back 1.13", "such as 2.4"),
        ("+gm/back 99.1", "runs from"),
        ("+gm/damage Bo=-1", "whole numbers"),
        ("+gm/damage Gil=1", "nobody called"),
        ("+gm/modifier Bo=luck 2", "OCV, DCV, damage"),
        ("+gm/add Bo", "already fighting"),
        ("+gm/resume", "not paused"),
        ("+gm/end moon", "No fight matches"),
    ],
)
def test_a_mistake_changes_nothing(s, line, reason):
    steps = len(s.room_fight.input_log.steps)
    assert reason in s.gil(line)
    assert len(s.room_fight.input_log.steps) == steps


def test_a_spectator_is_an_onlooker_whom_the_fighters_know_of(s):
    cy = s.table.player("Cy", "+watch arena")
    assert "Cy is watching" in s.bo.read() and "Cy" in s.bo("+watch")
    s.ann_strikes()
    assert cy.events("attack") == s.gil.events("attack")[-1:] and "Ann" in cy.read()
    s.wizard(f"@set #{s.room_fight.room}=UNFINDABLE")
    s.gil("+gm/pause")
    assert not cy.events("gm")
    assert "You stop" in cy("+unwatch") and "No fight matches" in cy("+watch arena")


@pytest.mark.parametrize("seed", range(8))
def test_going_back_gives_the_fight_as_it_was(seed):
    s, dice = Scene(game__seed=seed + 1), random.Random(seed)
    cy, seen = s.table.player("Cy", "arena"), {}
    for _ in range(40):
        s.table.tick()
        if s.room_fight.fight.over:
            break
        seen[s.room_fight.fight.now] = state_of(s.room_fight.fight)
        actor, target = dice.sample([s.ann, s.bo, cy], 2)
        actor(dice.choice([f"strike {target.obj.name}"] * 2 + ["dodge", "block", "recover"]))
    table, gil = s.table, s.gil
    for at, moment in enumerate(sorted(dice.sample(sorted(seen), min(3, len(seen))))[::-1]):
        if at:
            table = table.restart()
            gil = table.player("Gil")
        assert "turns back" in gil(f"+gm/back {stamp(moment)}")
        assert state_of(table.game.fighters.room_fights[s.room_fight.room].fight) == seen[moment]


def test_a_destroyed_fighter_cannot_be_brought_back(s):
    s.wizard("arena", "@create Rat", "drop Rat", "@npc Rat=human", "+gm/add Rat", "+gm/remove Rat")
    s.wizard("@destroy Rat", "@destroy Rat")
    s.table.tick()
    s.wizard("@create Cat", "drop Cat", "@npc Cat=human")
    assert "gone for good" in s.gil("+gm/undo")
