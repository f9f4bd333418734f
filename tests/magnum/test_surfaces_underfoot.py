"""Surfaces in a firefight."""

import pytest

from mush.engine.inputs import Order
from tests.magnum.skirmish import OPEN, Skirmish, blue, kinds, red

ITEMS = {
    "incendiary": "fire",
    "cryo": "ice",
    "steam": "steam",
    "oil_can": "oil",
    "water_can": "water",
    "shock": None,
}


def at(game, verb, tile, item="", **dice):
    order = Order("Ann", verb, argument=item, terms={"at": tile}, dice={"hit": [1]} | dice)
    return game.fight.apply(order)


def lying(game, tile):
    return game.fight.field.surfaces.get(game.fight.field.layout.cell(tile))


def put(game, name, tile):
    game.fight.field.lay(game.fight.field.layout.cell(tile), name)
    game.fight.look()


@pytest.mark.parametrize("item", ITEMS)
def test_each_is_thrown_and_only_fire_and_electricity_wound(item):
    game = Skirmish(Ann=red("A-2", items={item: 1}), Bo=blue("E-2"))
    at(game, "throw", "D-2", item)
    assert lying(game, "E-2") == ITEMS[item]
    assert (game["Bo"].hp < game["Bo"].max_hp) == (item in ("incendiary", "shock"))


def test_fire_burns_as_a_phase_begins_and_then_burns_out():
    game = Skirmish(Ann=red("A-2", items={"incendiary": 1}), Bo=blue("E-2"))
    at(game, "throw", "E-2", "incendiary")
    burnt = ["afflicted.caught" in kinds(game.wait(2)) for _ in range(3)]
    assert (burnt, lying(game, "E-2")) == ([True, True, False], None)


def test_a_shock_can_cost_a_phase():
    game = Skirmish(fixed={"stun": 25, "intercept": 100}, Ann=red("A-2"), Bo=blue("E-2"))
    put(game, "electrified water", "E-2")
    assert "afflicted.jolted" in kinds(game.wait())
    assert (game["Bo"].ap, game.fight.phase) == (0, "red")


def test_a_holed_tank_leaks_and_its_blast_lights_the_leak():
    game = Skirmish(["......F.....", *OPEN[1:]], Ann=red("A-1"), Bo=blue("L-3"))
    at(game, "shoot", "G-1", spark=[100])
    assert lying(game, "F-2") == "oil"
    game.wait(2)
    at(game, "shoot", "G-1", spark=[1])
    assert lying(game, "F-2") == "fire"


def test_a_walk_goes_round_fire_or_else_halts_in_it():
    game = Skirmish(Ann=red("A-2"), Bo=blue("L-2"))
    put(game, "fire", "B-2")
    order = Order("Ann", "move", argument="C-2")
    assert "B-2" not in game.fight.preview(order).path
    put(game, "fire", "B-1")
    put(game, "fire", "B-3")
    assert "fire at B-2" in dict(game.fight.preview(order).notes)["Hazard"]
    assert "afflicted.caught" in kinds(game.fight.apply(order))
    assert game["Ann"].place == "B-2"


def test_footing_counts_in_a_shot():
    game = Skirmish(Ann=red("A-2"), Bo=blue("F-2"))
    put(game, "ice", "A-2")
    put(game, "oil", "F-2")
    notes = dict(game.fight.preview(Order("Ann", "shoot", "Bo")).notes)
    assert (notes["Standing in ice"], notes["Target in oil"]) == ("-15%", "+10%")
