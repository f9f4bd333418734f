"""Each start is an instance of its own, and its rewards are bounded."""

import random

import pytest

from tests.commands.test_feed import last, subscribe
from tests.missions.test_mission_play import WIN, experience
from tests.missions.yard import next_phase
from tests.table import Table

START = "+mission/start"


def mission_of(player):
    return player.table.game.fighters.seated(player.obj)


def kept(table):
    return table.game.fighters.missions()


@pytest.fixture
def ann(table):
    return table.player("Ann", START)


def test_parties_in_one_room_hear_nothing_of_each_others_missions(table, ann):
    bo, cy = table.player("Bo", START), table.player("Cy")
    before = mission_of(bo).fight.snapshot()
    bo.read(), cy.read()
    assert "The Yard is won" in ann("Wren: move B-2", WIN)
    assert bo.read() + cy.read() == ""
    assert mission_of(bo).fight.snapshot() == before


def test_only_the_leader_lets_others_in(table, ann):
    bo, cy = table.player("Bo"), table.player("Cy")
    for line in ("+mission/join", "+mission/join Ann", "+mission/join 1", "+mission/join 1=red"):
        bo(line)
        assert mission_of(bo) is None
    assert "no mission" in bo("+mission/list") and "no such" in bo("+mission/abandon 1 confirm")
    ann("+mission/invite Bo", "+mission/invite Cy", "+mission/uninvite Cy")
    assert "+mission/join 1" in bo.read() and "invited" in bo("+mission/list")
    assert "private" in cy("+mission/join Ann")
    bo("+mission/join")
    assert mission_of(bo) is mission_of(ann)
    assert "Only Ann" in bo("+mission/open") and "Only Ann" in bo("+mission/invite Cy")
    ann("+mission/open")
    cy("+mission/join Ann=red")
    assert mission_of(cy) is mission_of(ann) and mission_of(cy).mission.sides[cy.obj.ref] == "Red"


def test_a_joiner_is_asked_which_of_several_open_missions(table, ann):
    ann("+mission/open")
    bo, cy = table.player("Bo", START, "+mission/open"), table.player("Cy")
    assert "Which: Ann's The Yard (mission 1) or Bo's" in cy("+mission/join")
    cy("+mission/join bo")
    assert mission_of(cy) is mission_of(bo)


@pytest.mark.parametrize("room", ["depot", "crypt"])
def test_leaving_suspends_and_coming_back_offers_to_resume(room):
    table = Table()
    ann = table.player("Ann", room, START)
    table.tick_until(lambda: mission_of(ann).ready(ann.obj))
    before = mission_of(ann).fight.snapshot()
    assert "suspended" in ann("out")
    table.player("Bo", room, START)
    table.tick(100)
    ann = table.restart(after=99_999).player("Ann")
    assert "Go there first" in ann("+mission/resume")
    assert "+mission/resume 1" in ann(room)
    assert "or start another?" in ann(START) and mission_of(ann) is None
    assert "You command" in ann("+mission/resume")
    assert mission_of(ann).fight.snapshot() == before


def test_a_disconnected_players_mission_waits_for_them(table, ann):
    ann("Wren: move B-2")
    before = mission_of(ann).fight.snapshot()
    ann.drop_link()
    table.player("Bo", START)
    table.tick(200)
    back = table.client()
    assert "+mission/resume 1" in back("connect Ann plum-tree-42")
    assert "You command" in back("+mission/resume")
    assert kept(table)[0].fight.snapshot() == before


def test_abandoning_asks_and_leaves_the_mission_to_the_rest(table, ann):
    bo = table.player("Bo")
    ann("+mission/invite Bo")
    bo("+mission/join", "+mission/leave")
    assert "Bo would go on without you" in ann("+mission/abandon") and mission_of(ann)
    ann("+mission/abandon confirm")
    assert "You now lead" in bo.read() and "private" in ann("+mission/join 1")
    assert "gone for good" in bo("+mission/abandon") and kept(table)
    assert "is called off" in bo("+mission/abandon 1 confirm")
    assert (kept(table), experience(ann), experience(bo)) == ([], 0, 0)


def test_one_player_keeps_only_so_many(table, ann):
    bo = table.player("Bo", START, "+mission/open")
    ann(*("+mission/leave", f"{START} new") * 2, "+mission/leave")
    assert "as many unfinished" in ann(f"{START} new")
    assert "as many unfinished" in ann("+mission/join Bo")
    assert "Which" in ann("+mission/resume")
    ann("+mission/abandon 3 confirm", "+mission/join Bo")
    assert mission_of(ann) is mission_of(bo)


def test_a_destroyed_players_missions_go_with_them(table, ann):
    table.player("Bo", START, "+mission/invite Ann")
    table.wizard("@nuke/instant *Ann")
    (left,) = kept(table)
    assert (left.mission.number, left.mission.invited) == (2, [])


def test_others_can_fight_in_a_room_with_a_mission(table, ann):
    table.player("Bo")
    cy = table.player("Cy", "strike Bo")
    table.tick_until(lambda: cy.events("attack"))
    assert not ann.events("attack")
    assert "The Yard is won" in ann(WIN)


def test_a_gm_names_a_mission_by_player_or_number(table, ann):
    bo, gm = table.player("Bo", START), table.wizard()
    assert "mission 2" in gm("+gm") and "mission 2" in gm("+gm/pause")
    gm("+gm/pause 2")
    assert mission_of(bo).pause and not mission_of(ann).pause
    gm("+gm/end Ann")
    assert kept(table) == [mission_of(bo)]


def test_a_repeat_pays_nothing_until_the_period_is_over(table, ann):
    assert "You earn 120" in ann(WIN)
    once = experience(ann)
    assert "lately paid you 120" in ann(START)
    assert "Nothing is earned" in ann(WIN) and experience(ann) == once
    ann = table.restart(after=19 * 3600).player("Ann", START)
    assert "Nothing is earned" in ann(WIN)
    ann = ann.table.restart(after=2 * 3600).player("Ann", START)
    assert "You earn 120" in ann(WIN)


def test_a_latecomer_earns_their_share_and_later_the_rest(table, ann):
    next_phase(ann)
    ann("+mission/open")
    bo = table.player("Bo", "+mission/join")
    assert "You earn 120" in ann(WIN)
    assert "You earn 24 experience. You were there for 1 of the 5 orders" in bo.read()
    assert "You earn 96" in bo(START, WIN)


def test_clients_are_sent_the_missions_and_what_can_be_done(table, ann):
    ann, bo = subscribe(ann), subscribe(table.player("Bo"))
    assert last(bo, "Mission.List")["missions"] == []
    (own,) = last(ann, "Mission.List")["missions"]
    assert (own["you"], own["objectives"]) == ("playing", ["Reach the gate"])
    assert "Reach the gate" in ann(own["actions"]["objectives"])
    ann(f"{own['actions']['invite']} Bo")
    bo(last(bo, "Mission.List")["missions"][0]["actions"]["join"])
    assert last(ann, "Mission.List")["missions"][0]["party"] == ["Ann", "Bo"]
    bo("+mission/leave")
    assert {*last(bo, "Mission.List")["missions"][0]["actions"]} == {"resume", "abandon"}
    assert not any("yours" in row for row in last(bo, "Combat.Fighters"))


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_typed_each_player_has_one_seat_and_bounded_missions(table, seed):
    draw, players = random.Random(seed), [table.player(name) for name in ("Ann", "Bo", "Cy")]
    words = ["start new", "leave", "open", "close", "invite Bo", "join", "join red", "resume"]
    for _ in range(120):
        number = draw.randint(1, 6)
        numbered = [f"join {number}", f"resume {number}", f"abandon {number} confirm"]
        before, line = kept(table), draw.choice([*words, *numbered])
        draw.choice(players)(f"+mission/{line}")
        assert "confirm" in line or {*before} <= {*kept(table)}
        for player in players:
            seats = [each for each in kept(table) if player.obj.id in each.seats]
            assert seats == [*filter(None, [mission_of(player)])]
            assert len(table.game.parties.kept_by(player.obj)) <= 3
        assert all(each.party() and {*each.players()} <= {*each.party()} for each in kept(table))
    states = [each.mission for each in kept(table)]
    again = sorted(kept(table.restart()), key=lambda each: each.mission.number)
    assert [(f.mission.party, f.mission.open) for f in again] == [(m.party, m.open) for m in states]
