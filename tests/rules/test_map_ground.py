"""What the ground does to a Hero fight: cover, stances, signals, blasts and surprises."""

import pytest

from mush.engine.inputs import Edit, Join
from mush.modes import mode_from_data
from tests.rules.test_map_fights import MODE, OPEN, Skirmish, outcomes, perceived

WALLED = [".#" + "." * 12, ".#" + "." * 12, "." * 14]
TANKER = {"place": "A-1", "species": "gorn"}


def gunner(place, **rest):
    return {"place": place, "species": "borg"} | rest


def attacks(events):
    return [event for event in events if event.type == "attack"]


def changed_mode(change):
    change(data := MODE.data())
    return mode_from_data("hero", data)


def test_a_low_wall_covers_the_one_behind_it_and_not_the_one_who_shoots_over_it():
    game = Skirmish(["....-."], al=gunner("A-1"), bo=gunner("F-1"))
    assert attacks(game.do("al", "kare bo", hit=[6, 6, 6]))[0].ocv["cover"] == -2
    assert "cover" not in attacks(game.do("bo", "kare al"))[0].ocv


def test_an_area_catches_those_beside_its_target_and_no_others():
    mode = changed_mode(lambda data: data["powers"]["kare"].update(area=True))
    red = {"place": "E-3", "side": "red"}
    game = Skirmish(OPEN, al=gunner("A-3", side="red"), bo="F-3", cy="G-4", di="H-3", ed=red)
    game.fight, _ = mode.inherit(game.fight)
    assert [blow.target for blow in attacks(game.do("al", "kare bo"))] == ["bo", "cy"]


def test_tiptoe_lasts_until_the_next_step():
    game = Skirmish([".&....", ".&...."], al={"place": "A-1", "height": 5.7}, bo="F-1")
    game.fight.apply(game.order("bo", "dodge"))
    before = game.fight.sees("al", "bo")
    game.do("al", "tiptoe")
    assert (before, game.fight.sees("al", "bo")) == (False, True)
    game.do("al", "move A-2")
    assert not game.fight.sees("al", "bo")


def test_a_jump_leaves_a_last_sighting():
    game = Skirmish([".&...."], al={"place": "A-1", "height": 5}, bo="F-1")
    told = [fact["type"] for fact in perceived(game.do("al", "jump"), "al")]
    assert told == ["moved", "spotted", "lost"]
    assert [f["tile"] for f in game.fight.picture("al")["fighters"] if f["stale"]] == ["F-1"]


@pytest.mark.parametrize("thing", "st")
def test_standing_on_a_thing_shows_more_until_stepping_down(thing):
    game = Skirmish([f".{thing}&...."], al={"place": "A-1", "height": 4.5}, bo="G-1")
    assert not game.fight.sees("al", "bo")
    game.do("al", "stand")
    assert game.place("al") == "B-1" and game.fight.sees("al", "bo")
    game.do("al", "stand")
    assert not game.fight.sees("al", "bo")
    assert outcomes(game.do("bo", "stand"), "refused") == ["nothing_to_stand_on"]


@pytest.mark.parametrize(
    ("signal", "lasts"),
    [
        ("callout", 0),
        ("signal horn", 12),
        ("signal drum", 24),
        ("signal flare at H-1", 12),
        ("signal flare at I-1", 0),
        ("signal marker at F-1", 60),
        ("signal marker at G-1", 0),
    ],
)
def test_a_signal_lets_a_far_ally_aim_for_a_while(signal, lasts):
    scout = {"place": "N-1", "side": "red"}
    game = Skirmish(WALLED, al=gunner("A-1", side="red"), cy=scout, bo="E-1")
    assert outcomes(game.do("cy", signal), "signalled")
    aims = []
    for _ in range(70):
        aims.append(game.fight.view("al").map.may_aim("bo"))
        game.wait()
    assert sum(aims) == (lasts and lasts + 1) and aims == sorted(aims, reverse=True)


def test_flares_run_out_and_markers_go_only_so_far():
    game = Skirmish(WALLED, al="A-3", bo="N-1")
    refusals = [outcomes(game.do("al", "signal flare at C-3"), "refused") for _ in range(3)]
    assert refusals == [[], [], ["no_charges"]]
    assert outcomes(game.do("al", "signal marker at N-3"), "refused") == ["too_far"]


@pytest.mark.parametrize(("spared", "hurt"), [({}, {"al", "bo"}), ({"bo": True}, {"al"})])
def test_a_tank_explodes_on_those_beside_it(spared, hurt):
    game = Skirmish([".F...", "....."], al=TANKER, bo="C-2", cy="D-1")
    game.fight.apply(Edit("al", "spare", spared))
    events = game.do("al", "smash/repeat B-1") + game.wait(24)
    assert outcomes(events, "worked")[-1] == "exploded"
    assert {event.who for event in events if event.type == "harmed"} == hurt


def test_a_queued_attack_holds_back_when_its_path_has_turned_difficult():
    game = Skirmish(["..;;."], al="A-1", bo="C-1")
    game.fight.fighters["al"].target = "bo"
    game.do("al", "dodge")
    game.fight.apply(game.order("al", "strike bo"))
    game.do("bo", "move D-1", mobility=[10] * 12)
    assert outcomes(game.wait(12), "refused") == ["path_difficult"]
    assert game.place("al") == "A-1"
    assert attacks(game.do("al", "strike bo", mobility=[10] * 12))


@pytest.mark.parametrize(("row", "bo"), [("......", "E-1"), ("....#.", "F-1")])
def test_a_walk_stops_at_something_unseen(row, bo):
    mode = changed_mode(lambda data: data["sight"].update(range_tiles=2))
    game = Skirmish(None)
    game.fight = mode.start(1, 0, game.fight.fight_kind)
    game.lay([row])
    for who, place in (("al", "A-1"), ("bo", bo)):
        game.fight.apply(Join(mode.recruit(who, {"place": place}, "test")))
    assert not game.fight.sees("al", "bo")
    assert outcomes(game.do("al", "sprint E-1"), "moved") == ["blocked"]
    assert game.place("al") == "D-1"


def test_new_data_keeps_the_ground_and_brings_its_own_sight():
    game = Skirmish([".+......"], al="A-1", bo="H-1")
    game.do("al", "open B-1")
    heir, _ = changed_mode(lambda data: None).inherit(game.fight)
    assert heir.snapshot() == game.fight.snapshot()
    dim = changed_mode(lambda data: data["sight"].update(range_tiles=3))
    assert dim.digest != MODE.digest
    game.fight, _ = dim.inherit(game.fight)
    game.do("al", "move B-1")
    assert not game.fight.sees("al", "bo")


@pytest.mark.parametrize(("place", "told"), [("A-3", ["cy"]), ("E-1", [])])
def test_a_side_is_told_of_a_newcomer_only_in_plain_view(place, told):
    game = Skirmish(WALLED, al="A-1")
    events = game.fight.apply(Join(MODE.recruit("cy", {"place": place}, "test")))
    assert [fact["who"] for fact in perceived(events, "al")] == told


def test_nobody_attacks_one_whom_the_room_shields():
    game = Skirmish(OPEN, al="A-1", bo="B-1")
    game.fight.apply(Edit("al", "spare", {"bo": True}))
    assert outcomes(game.do("al", "strike bo"), "refused") == ["spared"]
