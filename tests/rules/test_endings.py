"""Surrender, bonds, loads and armour in the rules."""

import random
from collections import Counter

import pytest

from mush.engine.events import Clearance, visible_fields
from mush.engine.inputs import MODE, Arrange, Edit, Timeout
from mush.rules.hero.effects.captive import Bound
from tests.rules.arena import human, of, outcomes, through_json
from tests.rules.yard import OPEN, Yard, at

CAST = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
LINES = (
    *("surrender", "restrain {}", "restrain {}", "untie {}", "untie {}", "carry {}", "carry {}"),
    *("release", "escape", "escape/repeat", "cancel", "strike {}", "strike/repeat {}", "grab {}"),
    *("haymaker {}", "wear", "unwear", "pass", "move D-4", "abort"),
)


def yard(rows=OPEN, **more):
    cast = {"Ann": ("A-1", "red"), "Bo": ("B-1", "blue"), "Cy": ("N-7", "blue")}
    placed = {who: at(tile, human(side=side)) for who, (tile, side) in cast.items()}
    return Yard(rows, **placed | more)


def test_one_who_is_stunned_and_has_no_phase_can_surrender():
    game = yard(None)
    game.apply(Edit("Bo", "harm", (19, 0)))
    assert game["Bo"]["state"] == "stunned"
    assert outcomes(game.do("Bo", "surrender"), "surrender") == ["given"]
    game.tick(100)
    assert outcomes(game.do("Bo", "dodge")) == ["surrendered"]
    assert of(game.do("Cy", "surrender"), "fight_end")[0].winner == "red"


def test_bonds_wear_by_the_body_of_a_strength_roll():
    game = yard(None)
    game.do("Bo", "surrender")
    game.type("Ann", "restrain Bo")
    for faces, outcome in (((3, 3, 1), "held"), ((6, 3, 3), "frayed"), ((6, 6, 1), "broken")):
        assert outcomes(game.do("Bo", "escape", strength=faces), "bonds") == [outcome]
        game.tick(12)
    assert game.fight.sides_up == {"red": 1, "blue": 2}


def test_the_carried_go_from_tile_to_tile_and_are_left_where_they_are_put_down():
    game = yard()
    game.do("Bo", "surrender")
    game.type("Ann", "carry Bo")
    game.type("Ann", "move A-3")
    assert game.place("Bo") == game.place("Ann") == "A-3"
    game.do("Ann", "release")
    game.type("Ann", "move A-1")
    assert (game.place("Ann"), game.place("Bo")) == ("A-1", "A-3")


def test_what_is_done_behind_a_wall_is_not_told():
    game = yard(["......#......."] * 7, Di=at("N-6", human(side="green")))
    events = [*game.do("Cy", "surrender"), *game.type("Di", "restrain Cy")]
    events += [*game.do("Cy", "escape"), *game.type("Di", "carry Cy"), *game.do("Di", "release")]
    assert {"surrender", "restraint", "bonds", "carry", "put_down"} <= {e.type for e in events}
    assert not any(visible_fields(e, Clearance.ONLOOKER, str, "Ann") for e in events)


@pytest.mark.parametrize("seed", range(12))
def test_the_count_of_the_standing_is_right_and_a_snapshot_plays_on_alike(seed):
    chance = random.Random(seed)
    cast = {w: at(f"{'ABC'[n % 3]}-{n // 3 + 1}", human("vest")) for n, w in enumerate(CAST)}
    game = Yard(OPEN if seed % 2 else None, **cast)
    if seed % 3 == 0:
        game.apply(Arrange(MODE, "posed"))
    for _ in range(150):
        who, fight = chance.choice(CAST), game.fight
        given = chance.choices(
            [
                game.order(who, chance.choice(LINES).format(chance.choice(CAST))),
                Edit(who, "restore", None),
                Edit(who, "harm", (chance.randint(5, 30), 0)),
                None,
            ],
            (12, 1, 1, 5),
        )[0]
        if given is None and fight.timed:
            game.tick(2)
        else:
            twin = game.mode.restore(through_json(fight.snapshot()))
            assert twin.apply(given or Timeout()) == game.apply(given or Timeout())
        assert fight.sides_up == Counter(f.team for f in fight.roster if f.up)
        assert not any(f.up for f in fight.roster if f.condition(Bound))
        assert all(fight.fighters[each].up for each in fight.waiting_for())
        if fight.over:
            break


def test_one_who_has_surrendered_is_at_half_dcv():
    def dcv(surrendered):
        game = yard(None)
        if surrendered:
            game.do("Bo", "surrender")
        return of([*game.type("Ann", "strike Bo"), *game.tick(12)], "attack")[0].dcv

    assert (dcv(False), dcv(True)) == (5, 3)
