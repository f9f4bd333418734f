"""The table of reactions."""

import random

import pytest

from mush.datafile import DataError, structure
from mush.engine.rulebooks import unstructure
from mush.ground.surfaces import Reactions, load_reactions

TABLE = load_reactions()


def in_a_row(cell):
    return cell - 1, cell + 1


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize(
    ("pair", "left", "acts"),
    [
        (("fire", "oil"), "fire", "fire"),
        (("fire", "water"), "steam", "steam"),
        (("fire", "ice"), None, None),
        (("ice", "water"), "creeping ice", "ice"),
        (("electricity", "water"), "electrified water", "electricity"),
    ],
)
def test_every_reaction_holds_in_both_orders(pair, left, acts, flipped):
    was, laid = pair[::-1] if flipped else pair
    surfaces = {0: was}
    assert TABLE.lay(surfaces, 0, laid, in_a_row) == [(0, was, left, laid, acts)]
    assert surfaces.get(0) == left


@pytest.mark.parametrize(
    ("source", "fuel", "result"),
    [("fire", "oil", "fire"), ("electricity", "water", "electrified water")],
)
def test_it_runs_through_what_is_connected_and_into_what_is_laid_beside(source, fuel, result):
    surfaces = dict.fromkeys((0, 1, 2, 4), fuel)
    assert [change.cell for change in TABLE.lay(surfaces, 0, source, in_a_row)] == [0, 1, 2]
    assert surfaces[4] == fuel
    TABLE.lay(surfaces, 3, fuel, in_a_row)
    assert surfaces == dict.fromkeys(range(5), result)
    assert TABLE.acting(result) == source


def test_electricity_strikes_dry_ground_once():
    surfaces = {0: "oil"}
    for cell in (0, 1):
        assert [c.acts for c in TABLE.lay(surfaces, cell, "electricity", in_a_row)] == [
            "electricity"
        ]
    assert surfaces == {0: "oil"}


def test_ice_creeps_a_step_a_turn_but_only_if_it_was_laid_on_water():
    surfaces = dict.fromkeys((0, 1, 2, 8), "water") | {7: "ice"}
    TABLE.lay(surfaces, 0, "ice", in_a_row)
    turns = [[change.cell for change in TABLE.settle(surfaces, in_a_row)] for _ in range(3)]
    assert turns == [[1], [2], []]


@pytest.mark.parametrize("seed", range(20))
def test_the_order_of_traversal_does_not_matter(seed):
    dice = random.Random(seed)
    cells = [(x, y) for x in range(5) for y in range(5)]

    def beside(cell):
        return [c for c in cells if abs(c[0] - cell[0]) + abs(c[1] - cell[1]) == 1]

    def shuffled(cell):
        return dice.sample(beside(cell), len(beside(cell)))

    one = {cell: dice.choice(("oil", "water")) for cell in cells}
    for _ in range(12):
        other = dict(dice.sample(list(one.items()), len(one)))
        cell, name = dice.choice(cells), dice.choice(TABLE.names)
        assert TABLE.lay(one, cell, name, beside) == TABLE.lay(other, cell, name, shuffled)
        assert TABLE.settle(one, beside) == TABLE.settle(other, shuffled)
        assert one == other


def test_it_is_stored_whole_and_checked():
    stored = unstructure(TABLE)
    assert structure(stored, Reactions, "stored") == TABLE
    stored["reactions"][0]["between"] = ["fire", "oyl"]
    with pytest.raises(DataError, match="did you mean oil"):
        structure(stored, Reactions, "stored")


def test_a_game_may_replace_the_reactions_and_keep_the_surfaces(tmp_path):
    (tmp_path / "ground").mkdir()
    (tmp_path / "ground/surfaces.toml").write_text('[[reactions]]\nbetween = ["fire", "oil"]\n')
    own = load_reactions(tmp_path)
    assert own.surfaces == TABLE.surfaces
    assert [each.between for each in own.reactions] == [("fire", "oil")]
