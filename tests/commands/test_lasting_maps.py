"""A map keeps its state between fights, and has room for people who are not fighting."""

import random
import tomllib

import pytest

from commands.gmcp.timing import status
from mush.engine.input_log import Replay
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import read_scenario
from mush.reports.scenario import as_scenario
from tests.chronicles import history_of
from tests.table import Table

YARD = ("....#....", "....+....", "....#....")


def yard(*lines, policy="open"):
    table = Table()
    rows = (f"@map/row {n}={row}" for n, row in enumerate(YARD, 1))
    wizard = table.wizard("arena", "@map/new 9x3=Yard", *rows, "@map/start A-1:A-3")
    wizard(f"@combat {policy}", *lines, "out")
    return table, wizard


def named(table, name):
    return next(obj for obj in table.game.world.objects.values() if obj.name == name)


def fight_of(table, name):
    return table.game.fighters.room_fight_of(named(table, name))


def tile(table, name):
    return table.game.fighters.status(named(table, name)).place


def walk(player, goal):
    player(f"move/repeat {goal}")
    player.table.tick_until(lambda: tile(player.table, player.obj.name) == goal, 100)
    player.table.tick(6)


def explore(table):
    """Ann opens the door, looks behind it, and stands in the doorway."""
    ann = table.player("Ann", "arena")
    walk(ann, "D-2")
    ann("open E-2")
    table.tick(12)
    for goal in ("G-2", "E-2"):
        walk(ann, goal)
    return ann


def state(table, name="Ann"):
    fight = fight_of(table, name).fight
    ground = fight.arena.ground
    known = ground.fog.known(fight.status(named(table, name).ref).side)
    return tile(table, name), dict(ground.wear), known.explored, dict(known.wear)


def brawl(table, attacker, victim):
    attacker(f"strike/repeat {victim}")
    table.tick_until(lambda: fight_of(table, victim).fight.begun, 100)
    attacker("cancel")


@pytest.mark.parametrize("seed", range(6))
def test_everything_lasts_through_any_run_of_interruptions(seed):
    table, _ = yard()
    ann, draw = explore(table), random.Random(seed)
    before = state(table)
    assert before[0] == "E-2" and before[1]
    for what in draw.sample(["drop", "crash", "stop", "fight", "drop and crash"], 4):
        if what == "fight":
            bo = table.player("Bo", "arena")
            brawl(table, bo, "Ann")
            bo("out")
            table.tick_until(lambda: bo.obj.location != ann.obj.location)  # noqa: B023
            table.tick()
        else:
            if "drop" in what:
                ann.drop_link()
                table.tick(3)
            if what != "drop":
                table = table.restart(what == "stop", after=draw.choice([0, 9000]))
                table.tick(draw.choice([0, 3]))
            ann = table.player("Ann")
        assert state(table) == before, what


def test_breakage_lasts_and_a_newcomer_knows_none_of_it():
    table, _ = yard()
    ann = explore(table)
    ground = fight_of(table, "Ann").fight.arena.ground
    walk(ann, "G-2")
    assert ground.damage(ground.layout.cell("E-2"), 999, explosive=True)
    ann("out")
    table.tick(2)
    table.player("Bo", "arena")
    assert state(table, "Bo")[1] == ground.wear
    assert state(table, "Bo")[2] != ground.fog.known(ann.obj.ref).explored


def test_a_change_of_side_keeps_what_one_has_explored():
    table, _ = yard()
    ann = explore(table)
    walk(ann, "A-1")
    before = state(table)
    assert "on side red" in ann("+side red")
    assert state(table) == before


def test_one_whose_tile_is_taken_is_told():
    table, _ = yard()
    explore(table).drop_link()
    walk(table.player("Bo", "arena"), "E-2")
    said = table.client()("connect Ann plum-tree-42")
    assert f"no room for you at E-2. You are at {tile(table, 'Ann')}" in said


@pytest.mark.parametrize(("rule", "resets"), [("default", True), ("1h", False), ("never", False)])
def test_an_empty_room_resets_by_its_own_rule(rule, resets):
    table, _ = yard(f"@map/reset {rule}")
    ann = explore(table)
    before = state(table)
    table.wait(5000)
    table.tick(2)
    assert state(table) == before
    ann.drop_link()
    table.tick(2)
    table.wait(601)
    table.tick()
    said = table.client()("connect Ann plum-tree-42")
    assert ("has been reset, so you start again at A-1" in said) == resets
    assert state(table)[1] == ({} if resets else before[1])
    assert (state(table)[2] < before[2]) == resets


def test_a_builder_can_reset_at_once():
    table, wizard = yard()
    ann = explore(table)
    assert "a time from" in wizard("arena", "@map/reset soon")
    assert "as it was built" in wizard("@map/reset now")
    assert "has been reset" in ann.read()
    assert not state(table)[1]


@pytest.mark.parametrize("policy", ["open", "mock"])
def test_the_fallen_stay_where_they_fell(policy):
    table, wizard = yard("@spawn thug", policy=policy)
    ann = explore(table)
    brawl(table, ann, "Thug 1")
    wizard("+gm/damage Arena/Thug 1=90")
    fell = tile(table, "Thug 1")
    table.tick(20)
    assert fight_of(table, "Ann").idle
    shown = fight_of(table, "Ann").fight.picture(ann.obj.ref)["fighters"]
    assert (fell, "out") in [(each["tile"], each["state"]) for each in shown]


def test_a_mock_rooms_bot_lies_there_until_it_is_said_to_go_back():
    table = Table()
    ann, wizard = table.player("Ann", "ruins"), table.wizard("@setstat Ann/STUN=900")
    table.game.fights.edit(named(table, "Looter"), "draw_in")
    brawl(table, table.player("Bo", "ruins"), "Ann")
    table.tick_until(lambda: tile(table, "Looter") != "M-13")
    stood = tile(table, "Looter")
    wizard("+gm/end Ruins")
    table.tick()
    assert tile(table, "Looter") == stood
    table.tick(8)
    assert "Looter is as good as new, and goes back to its post" in ann.read()
    assert tile(table, "Looter") == "M-13"


def test_bots_leave_alone_a_fight_that_is_not_theirs():
    table = Table()
    ann, _ = table.player("Ann", "ruins"), table.player("Bo", "ruins")
    brawl(table, ann, "Bo")
    table.tick(60)
    assert tile(table, "Looter") == "M-13"
    assert {event["who"] for event in ann.events("attack")} == {"Ann"}
    table.wizard("+gm/damage Ruins/Bo=90")
    assert ann.events("fight_end")[-1]["outcome"] == "won"


def test_a_bot_that_is_struck_leaves_bystanders_alone_until_they_join_in():
    table, wizard = yard("@spawn thug", "@setstat Thug 1/STUN=900")
    ann, bo = table.player("Ann", "arena"), table.player("Bo", "arena")
    wizard("@setstat Ann/STUN=900", "@setstat Ann/BODY=900")
    brawl(table, ann, "Thug 1")
    walk(ann, "D-3")
    table.tick(60)
    assert {e["target"] for e in bo.events("attack") if e["who"] == "Thug 1"} == {"Ann"}
    assert status(table.game, bo.obj)["bystander"] and not status(table.game, bo.obj)["fighting"]
    assert "(bystander)" in " ".join(ann("map/list", "map").split())
    assert "The Lobby" in bo("out")
    bo("arena", "strike/repeat Thug 1")
    table.tick_until(lambda: table.game.fighters.fight_of(bo.obj), 100)
    assert "You are in the fight now" in bo.read()
    fought = fight_of(table, "Ann")
    replay = Replay(fought.input_log, lambda _: fought.mode)
    for step in fought.input_log.in_force():
        replay.apply(step)
    assert replay.fight.snapshot() == fought.fight.snapshot()


def test_a_posed_round_waits_for_neither_referee_nor_bystander():
    table, wizard = yard("@mode posed")
    ann, bo, cy = (table.player(name, "arena") for name in ("Ann", "Bo", "Cy"))
    ann("strike Bo")
    wizard("arena")
    assert fight_of(table, "Ann").awaited() == [bo.obj]
    cy("move C-3")
    bo("dodge")
    assert ann.events("attack") and tile(table, "Cy") == "C-3"
    table = table.restart()
    assert {obj.name for obj in fight_of(table, "Ann").awaited()} <= {"Ann", "Bo"}
    assert "went back" not in table.client()("connect Ann plum-tree-42")


def test_a_challenge_that_its_fighters_leave_frees_the_bystanders():
    table, _ = yard("@mode posed")
    ann, bo, cy = (table.player(name, "arena") for name in ("Ann", "Bo", "Cy"))
    table.player("Di", "arena")
    ann("strike Bo", "out"), bo("out")
    table.tick(2)
    walk(cy, "C-3")
    assert fight_of(table, "Cy").idle


def test_an_undo_does_not_call_a_bystander_back():
    table, wizard = yard()
    ann, _, cy = (table.player(name, "arena") for name in ("Ann", "Bo", "Cy"))
    brawl(table, ann, "Bo")
    wizard("+gm/damage Arena/Bo=1")
    cy("out")
    assert "undoes" in wizard("+gm/undo Arena") + ann.read()
    assert fight_of(table, "Cy") is None and cy.obj.location != ann.obj.location


@pytest.mark.parametrize("gracefully", [False, True])
def test_only_a_crash_is_said_to_put_a_fight_back(gracefully):
    table, _ = yard()
    ann, _, _ = (table.player(name, "arena") for name in ("Ann", "Bo", "Cy"))
    brawl(table, ann, "Bo")
    table = table.restart(gracefully)
    for name in ("Ann", "Bo", "Cy"):
        told = "fight went back to Turn" in table.client()(f"connect {name} plum-tree-42")
        assert told == (not gracefully and name != "Cy")


def test_a_door_shut_out_of_sight_is_still_remembered_open():
    table, _ = yard()
    explore(table)("out")
    bo = table.player("Bo", "arena")
    walk(bo, "D-2")
    bo("close E-2")
    table.tick(12)
    bo("out")
    table = table.restart()
    table.tick(2)
    table.player("Bo", "arena")
    ground = fight_of(table, "Bo").fight.arena.ground
    door = ground.layout.cell("E-2")
    assert ground.fog.known(named(table, "Ann").ref).is_open(door) and not ground.is_open(door)


@pytest.mark.parametrize("watched", [False, True])
def test_a_destroyed_players_explored_ground_goes_with_them(watched):
    table, _ = yard()
    ann = explore(table)
    bo, gone = table.player("Bo", *["arena"] * watched), ann.obj
    ann.drop_link()
    table.tick()
    table.game.forget(gone)
    bo(*["arena"] * (not watched))
    assert set(fight_of(table, "Bo").fight.remains()["known"]) >= {bo.obj.ref}
    assert gone.ref not in fight_of(table, "Bo").fight.remains()["known"]


def test_a_fight_on_used_ground_with_a_bystander_is_exported_whole():
    table, wizard = yard()
    explore(table).drop_link()
    table.tick(2)
    _, bo, _ = table.player("Ann"), table.player("Bo", "arena"), table.player("Cy", "arena")
    brawl(table, bo, "Ann")
    fought = fight_of(table, "Ann")
    wizard("+gm/damage Arena/Ann=90")
    names = {obj.ref: obj.name for obj in table.game.fighters.characters}
    text = as_scenario(history_of(fought.input_log, names, lambda _: fought.mode))
    scenario = read_scenario(tomllib.loads(text), "export")
    outcome = run(scenario, seed=9)
    assert 'winner = "Bo"' in text and 'place = "E-2"' in text
    assert unmet(scenario.expectations, outcome) == outcome.warnings == []


@pytest.mark.parametrize("line", ["mark Bo with strike", "strike nearest enemy", "grab Bo"])
def test_any_declared_attack_keeps_a_round_waiting_for_its_victim(line):
    table, _ = yard("@mode posed")
    ann, bo, _ = (table.player(name, "arena") for name in ("Ann", "Bo", "Cy"))
    ann(line)
    table.tick(2)
    assert fight_of(table, "Ann").awaited() == [bo.obj]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_people_do_only_those_in_the_fight_are_counted_or_awaited(seed, caplog):
    table, wizard = yard("@spawn thug", "@mode posed" * (seed % 2), policy="mock")
    draw, names = random.Random(seed), ("Ann", "Bo", "Cy", "Di")
    players = {name: table.player(name, "arena") for name in names}
    lines = ["strike {}", "move B-1", "move C-3", "pass", "dodge", "cancel", "out", "arena"]
    lines += ["arena", "+side red", "+side none", "mark {} with strike"]
    for _ in range(150):
        name, luck = draw.choice(names), draw.random()
        if luck < 0.05:
            players[name].drop_link()
            players[name] = table.player(name)
        elif luck < 0.1:
            wizard(f"+gm/damage Arena/{name}=60")
        elif luck < 0.13:
            wizard("+gm/undo Arena", "+gm/resume Arena")
        else:
            players[name](draw.choice(lines).format(draw.choice([*names, "Thug"])))
        table.tick(draw.randint(0, 2))
        for each in table.game.fighters.room_fights.values():
            fight = each.fight
            assert fight.sides_up == each.mode.restore(fight.snapshot()).sides_up
            assert fight.timed or not any(map(fight.stands_by, fight.waiting_for()))
    assert "ERROR" not in caplog.text


def _refereed():
    table = Table()
    gil = table.player("Gil", "ruins")
    ann, _ = table.player("Ann", "ruins"), table.player("Bo", "ruins")
    table.wizard("@role Gil=storyteller")
    ann("strike/repeat Bo")
    table.tick_until(lambda: table.game.fighters.fight_of(ann.obj))
    return table, gil


def test_a_gm_who_stands_by_on_the_map_can_rule_even_after_a_restart():
    table, gil = _refereed()
    assert "pauses the fight" in gil("+gm/pause")
    assert "Prowler" in gil("map/whole")
    assert "Gil" not in gil("+gm").partition("-- The Ruins")[0]
    gil = table.restart(gracefully=True).player("Gil")
    assert "ends the fight" in gil("+gm/end")
    assert "Gil" not in gil("+combat/log")


def test_a_gm_who_was_drawn_in_cannot_rule_even_as_a_bystander_again():
    table, gil = _refereed()
    gil("strike Ann")
    table.tick_until(lambda: table.game.fighters.fight_of(gil.obj))
    assert "taken part in" in gil("+gm/pause")
    assert "only what your side does" in gil("map/whole")
    table.wizard("+gm/remove Ruins/Gil")
    assert "taken part in" in gil("out", "ruins", "+side referees", "+gm/pause Ruins")


def test_a_gms_log_tells_once_of_someone_whom_several_sides_sighted():
    table, gil = _refereed()
    table.player("Cy", "ruins")
    gil("+gm/end")
    assert gil("+combat/log 1").count("Cy comes into view") == 1
