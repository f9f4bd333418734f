"""Linked encounters, camps, and a game's own data."""

import pickle

import pytest

from mush.datafile import DataError
from mush.engine.inputs import Edit, Join, Timeout
from mush.modes import load_mode, mode_from_data
from tests.board.bench import SHIPPED, do, foe, ground, health, hero, refusal, staged

SECOND = {"name": "Hall", "left": "2x2", "right": "1x4", "surfaces": {"c1": "Oil"}}


def dungeon(supplies=1):
    setup = {"supplies": supplies, "encounters": [{}, SECOND]}
    late = foe("C-2", health=1, encounter=2)
    return staged(setup=setup, Al=hero("D-2"), Bo=hero("C-3"), X=foe("E-2", health=1), Late=late)


def resting(supplies=1):
    fight = dungeon(supplies)
    fight.apply(Edit("Bo", "harm", [50, 0]))
    do(fight, "Al", "fireball", "X", attack=10)
    return fight


def test_an_encounter_to_come_is_hidden_and_a_view_has_no_dice():
    fight = dungeon()
    assert not fight.sees("Al", "Late") and "Late" not in str(fight.picture("Al"))
    stored = pickle.dumps(fight.view("Al"))
    assert not any(word in stored for word in (b"Late", b"Hall", b"Dice", b"seed"))
    assert refusal(fight, "Al", "strike", "Late") == "absent_target"
    assert refusal(fight, "Al", "camp") == "in_combat"


def test_the_fallen_get_up_and_only_a_camp_brings_back_heat():
    fight = resting()
    assert (fight.waiting_for(), ground(fight)) == (["Al", "Bo"], {})
    assert (health(fight, "Bo"), fight.vitals("Al")["heat"]) == (1, 45)
    assert refusal(fight, "Al", "strike") == "resting"
    do(fight, "Bo", "camp")
    assert (health(fight, "Bo"), fight.vitals("Al")["heat"], fight.supplies) == (26, 50, 0)
    assert refusal(fight, "Bo", "camp") == "no_supplies"


def test_supplies_are_not_wasted():
    fight = resting(5)
    do(fight, "Al", "camp")
    do(fight, "Al", "camp")
    assert refusal(fight, "Al", "camp") == "rested"


@pytest.mark.parametrize("way", ["onward", "pass", "timeout"])
def test_the_party_keeps_its_ranks_and_its_wounds_in_the_next_encounter(way):
    fight = resting()
    do(fight, "Bo", "move", "A-3")
    if way == "pass":
        do(fight, "Bo", "pass")
        assert fight.waiting_for() == ["Al"]
    fight.apply(Timeout()) if way == "timeout" else do(fight, "Al", way)
    picture = fight.picture("Al")
    places = {one["id"]: one["tile"] for one in picture["fighters"]}
    assert places == {"Al": "B-2", "Bo": "A-3", "Late": "C-2"}
    assert (picture["encounter"], picture["surfaces"]) == ([2, 2], {"C-1": "oil"})
    assert (health(fight, "Bo"), fight.vitals("Al")["heat"]) == (1, 45)
    fight.apply(Edit("Late", "harm", [1, 0]))
    assert (fight.over, fight.winner) == (True, "party")


def test_the_fight_ends_when_the_party_falls():
    fight = dungeon()
    do(fight, "Al", "pass")
    for who in ("Al", "Bo"):
        fight.apply(Edit(who, "harm", [50, 0]))
    assert (fight.over, fight.winner) == (True, "foes")


def test_a_party_is_no_larger_than_its_narrowest_ground():
    fight = dungeon()
    answers = [fight.apply(Join(SHIPPED().recruit(who, hero("A-1"), "test"))) for who in "PQR"]
    assert [events[0].outcome for events in answers if events] == ["no_room"]


@pytest.mark.parametrize(
    ("encounter", "said"),
    [
        ({"left": "5x1"}, r"encounters\[1\].left: must be columns by rows"),
        ({"right": "1x1", "surfaces": {"H-4": "oil"}}, "H-4: there is no such slot"),
        ({"surfaces": {"H-4": "oill"}}, "did you mean oil"),
    ],
)
def test_a_mistake_in_the_setup_is_named(encounter, said):
    with pytest.raises(DataError, match=said):
        staged(setup={"encounters": [encounter]})


def own(folder, text):
    (folder / "board").mkdir()
    (folder / "board" / "monsters.toml").write_text(text)
    return load_mode("board", folder=folder)


TOAD = """
[rules]
heat_per_level = 20
[actions.Spit]
name = "Spit"
text = "Oil down a column."
pathing = "arc"
aim = "slot"
effect = "none"
surface = "Oil"
area = "column"
[monsters.toad]
name = "Toad"
die = 4
attributes = {}
weapon = "fangs"
actions = ["spit"]
"""


def test_a_games_own_monster_needs_no_python_and_outlives_its_data(tmp_path):
    mode = own(tmp_path, TOAD)
    assert mode_from_data("board", mode.data()).digest == mode.digest != SHIPPED().digest
    fight = staged(mode=mode, X=foe("E-1", "toad"), Al=hero("D-2"))
    do(fight, "X", "spit", "Al")
    assert ground(fight) == {f"D-{row}": "oil" for row in "1234"}
    heir, _ = SHIPPED().inherit(fight)
    assert heir.vitals("X") == {"health": 50, "maxhealth": 50, "heat": 10, "maxheat": 10}
    assert (heir.waiting_for(), ground(heir)) == (["Al"], ground(fight))


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"fangs"', '"fang"', "monsters.toad.weapon: .* did you mean fangs"),
        ('"Oil"\n', '"tar"\n', "actions.spit.surface: there is no"),
        ("die = 4", "die = 0", "monsters.toad.die: must be from 2"),
        ("actions.Spit", "actions.move", "actions.move: is a word that"),
        ('"none"', '"heal"', "actions.spit.effect: is heal"),
        ("[rules]", "[rule]", "rule: unknown section"),
    ],
)
def test_a_mistake_in_the_data_is_named(tmp_path, right, wrong, said):
    with pytest.raises(DataError, match=f"monsters.toml: {said}"):
        own(tmp_path, TOAD.replace(right, wrong))
