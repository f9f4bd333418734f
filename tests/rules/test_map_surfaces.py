"""Surfaces in a Hero fight."""

import json

import pytest

from mush.modes import load_mode
from tests.rules.test_map_fights import MODE, Skirmish, outcomes, perceived

YARD = ["........"] * 3
POWERS = {
    "firebolt": "fire",
    "frost": "ice",
    "oilslick": "oil",
    "deluge": "water",
    "scald": "steam",
}
MAGE = {"place": "A-2", "grants": [*POWERS, "lightning"], "stats": {"END": 200}}
TOUGH = {"place": "F-2", "stats": {"STUN": 500, "BODY": 200, "CON": 100}}


def lying(game, tile):
    return game.fight.ground.surfaces.get(game.fight.ground.layout.cell(tile))


def put(game, name, *tiles):
    for tile in tiles:
        game.fight.ground.lay(game.fight.ground.layout.cell(tile), name)
    game.fight.arena.look()


def caught(events):
    return [(e.who, e.label) for e in events if e.type == "afflicted" and e.outcome == "caught"]


@pytest.mark.parametrize("power", POWERS)
def test_each_is_laid_on_a_tile(power):
    game = Skirmish(YARD, al=MAGE, bo=TOUGH)
    game.do("al", f"{power} at D-2")
    assert (lying(game, "D-2"), game.place("al")) == (POWERS[power], "A-2")


@pytest.mark.parametrize(("hit", "left"), [([1, 1, 1], "fire"), ([6, 6, 6], None)])
def test_an_attack_lays_its_surface_only_if_it_hits(hit, left):
    game = Skirmish(YARD, al=MAGE, bo=TOUGH)
    game.do("al", "firebolt bo", hit=hit)
    assert lying(game, "F-2") == left


def test_fire_burns_when_laid_and_each_phase_until_it_burns_out_across_a_restart():
    game = Skirmish(["...ooo.."] * 3, al=MAGE, bo=TOUGH)
    notes = game.fight.preview(game.order("al", "firebolt at D-2")).notes
    assert "fire and oil: fire at D-2" in notes[0][1]
    assert caught(game.do("al", "firebolt at D-2")) == [("bo", "fire")]
    game.fight = MODE.restore(json.loads(json.dumps(game.fight.snapshot())))
    assert len(caught(game.wait(12))) == game.fight.fighters["bo"].derived.speed
    assert "faded" in outcomes(game.wait(13), "surfaced")
    assert (lying(game, "F-2"), caught(game.wait(12))) == (None, [])


def test_electrified_water_goes_on_striking_and_sometimes_stuns():
    game = Skirmish(["...~~~.."] * 3, al=MAGE, bo=TOUGH)
    game.do("al", "lightning at D-1")
    events = game.wait(120)
    assert 0 < sum(event.type == "stunned" for event in events) < len(caught(events))


def test_a_route_goes_round_fire_unless_it_is_the_goal():
    game = Skirmish(YARD, al=MAGE, bo=TOUGH)
    put(game, "fire", "B-2")
    assert "B-2" not in game.fight.preview(game.order("al", "sprint C-2")).path
    assert "fire at B-2" in dict(game.fight.preview(game.order("al", "move B-2")).notes)["Hazard"]
    assert caught(game.do("al", "move B-2")) == [("al", "fire")]


def test_footing_and_brush_count_in_an_attack():
    game = Skirmish([".....*"] * 3, al=MAGE, bo=TOUGH)
    put(game, "ice", "A-2")
    put(game, "oil", "F-2")
    (blow,) = [e for e in game.do("al", "firebolt bo") if e.type == "attack"]
    assert [blow.ocv[part] for part in ("in ice", "target in oil", "cover")] == [-1, 1, -1]


def test_a_fire_round_the_corner_tells_nothing_of_who_is_in_it():
    rows = ["ooooo", "####o", "ooooo"]
    game = Skirmish(rows, al=MAGE | {"place": "A-1"}, bo=TOUGH | {"place": "A-3"})
    events = game.do("al", "firebolt at C-1")
    assert ("bo", "fire") in caught(events)
    told = json.dumps(perceived(events, "al"))
    assert ("C-1" in told, "A-3" in told, '"bo"' in told) == (True, False, False)


def test_one_whom_the_room_shields_is_not_burnt():
    game = Skirmish(YARD, al=MAGE, bo=TOUGH)
    game.fight.fighters["al"].spares = ["bo"]
    assert caught(game.do("al", "firebolt at F-2") + game.wait(12)) == []


def test_a_definition_names_a_surface_of_the_table():
    power = {"label": "gout", "effect": "blast", "surface": "Fire"}
    assert (
        load_mode("hero", defined={"powers": {"gout": power}}).book.powers["gout"].modifiers[0].laid
        == "fire"
    )
    (misfit,) = load_mode(
        "hero", defined={"powers": {"gout": power | {"surface": "fyre"}}}
    ).book.misfits
    assert "did you mean fire" in misfit.problem
