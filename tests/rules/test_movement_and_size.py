"""The powers that move a fighter, or change their size."""

import pytest

from mush.rules.hero.catalog import Stat
from mush.rules.hero.motion import airborne, velocity
from tests.rules.arena import HIT, buy, human, of
from tests.rules.yard import Yard, at


def using(power, rows, bo="A-1", level=None):
    ann = at("B-1", human(power, END=100))
    yard = Yard(rows, level, Ann=ann, Bo=at(bo, human(STUN=100, BODY=100)))
    yard.type("Ann", "invoke it")
    return yard


def it(xmlid, levels, *modifiers, **fields):
    return buy(xmlid, levels, *modifiers, name="It", **fields)


@pytest.mark.parametrize(
    ("power", "row", "end"),
    [
        (it("FLIGHT", 12), "..WWW..", "F-1"),
        (it("FLIGHT", 12), "...#...", "C-1"),
        (it("FLIGHT", 12, buy("GLIDING")), "..WWW..", "F-1"),
        (it("GLIDING", 6, edition=5), "..WWW..", "F-1"),
        (it("FLIGHT", 6), "..WWW..", "D-1"),
        (it("FLIGHT", 6, buy("ONLYONSURFACE")), "..WWW..", "B-1"),
        (it("LEAPING", 8), "..WWW..", "F-1"),
        (it("SWINGING", 12), "..WWW..", "F-1"),
        (it("SWIMMING", 8), "..WWW~.", "F-1"),
        (it("TUNNELING", 6, edition=5), "...#...", "F-1"),
        (it("TELEPORTATION", 12), "..WWW..", "F-1"),
        (it("TELEPORTATION", 12), "..#....", "B-1"),
        (it("TELEPORTATION", 12, buy("SAFEBLINDTELEPORT")), "..#....", "F-1"),
        (
            it("TELEPORTATION", 12, buy("SAFEBLINDTELEPORT"), buy("MUSTPASSTHROUGHSPACE")),
            "..#....",
            "B-1",
        ),
    ],
)
def test_how_far_move_goes(power, row, end):
    yard = using(power, [row])
    yard.type("Ann", "move F-1")
    assert yard.place("Ann") == end


def test_a_flyer_comes_down_when_it_goes_off():
    yard = using(it("FLIGHT", 30), ["..WWW.."])
    yard.type("Ann", "move E-1")
    yard.restart()
    ann = yard.fight.fighters["Ann"]
    assert (airborne(ann), velocity(ann), ann.place) == (True, 30, "E-1")
    yard.type("Ann", "switch it off")
    assert (airborne(ann), ann.place) == (False, "F-1")


@pytest.mark.parametrize("power", [it("FLIGHT", 30), it("STRETCHING", 12)])
def test_a_hand_attack_crosses_water(power):
    assert of(using(power, ["..WWW.."], "F-1").type("Ann", "strike Bo"), "attack")


def test_teleporting_costs_end_and_leaves_a_grab():
    yard = using(it("TELEPORTATION", 12), ["......."])
    yard.type("Bo", "grab Ann", hit=HIT)
    ann = yard.fight.fighters["Ann"]
    assert ann.restrained
    yard.type("Ann", "move F-1")
    assert (ann.restrained, ann.place, ann.end) == (False, "F-1", 99)


def test_clinging_climbs_a_cliff_at_once():
    yard = using(it("CLINGING", 0), ["..."], level={"heights": ["0 0 90"]})
    yard.type("Ann", "climb C-1")
    assert yard.place("Ann") == "C-1"


@pytest.mark.parametrize(
    ("power", "changes"),
    [
        (it("GROWTH", 3, edition=5), (15, 0, -2)),
        (it("GROWTH", 0, option="ENORMOUS"), (30, 6, -4)),
        (it("SHRINKING", 2), (0, 0, 4)),
        (it("DENSITYINCREASE", 2), (10, 2, 0)),
        (it("DENSITYINCREASE", 2, buy("NOSTRINCREASE")), (0, 2, 0)),
        (it("DENSITYINCREASE", 2, buy("NODEFINCREASE", option="PD")), (10, 0, 0)),
    ],
)
def test_size_changes_characteristics(power, changes):
    ann, bo = (f.derived.stats for f in using(power, None).fight.roster)
    assert tuple(ann[s] - bo[s] for s in (Stat.STR, Stat.PD, Stat.DCV)) == changes


def test_a_giant_sees_over_a_wall():
    assert using(it("GROWTH", 0, option="HUGE"), ["..#..."], "F-1").fight.sees("Ann", "Bo")


def test_extra_limbs_keep_a_hold():
    yard = Yard(None, Ann=human(it("EXTRALIMBS", 2)), Bo=human(), Cy=human())
    yard.type("Ann", "grab Bo", hit=HIT)
    yard.type("Ann", "strike Cy")
    assert yard.fight.fighters["Ann"].holding == "Bo"
