"""How far an attack goes, and whom an area catches."""

import pytest

from tests.rules.arena import HIT, MISS, buy, human, of, outcomes
from tests.rules.yard import OPEN, Yard, at

LONG = ["." * 26] * 3


def zap(*modifiers, dice=6, edition=6, xmlid="ENERGYBLAST"):
    return human(buy(xmlid, dice, *modifiers, name="Zap", edition=edition), END=100)


def aoe(shape, size, *adders):
    return buy("AOE", size, option=shape, adders=[buy(adder) for adder in adders])


def foe(tile=None, side="foes"):
    described = human(side=side, STUN=200, BODY=100)
    return at(tile, described) if tile else described


def shot(ann, tile, rows=LONG, **dice):
    yard = Yard(rows, Ann=at("A-1", ann), Bo=foe(tile))
    return yard.type("Ann", "attack zap on Bo", **dice)


def struck(events):
    return [attack.target for attack in of(events, "attack") if attack.hit]


def test_no_range_can_be_blocked_and_needs_a_touch():
    yard = Yard(None, Ann=zap(buy("NORANGE")), Bo=foe())
    yard.type("Bo", "block")
    assert of(yard.type("Ann", "attack zap on Bo", block=HIT), "attack")[0].blocked
    assert outcomes(shot(zap(buy("NORANGE")), "J-1")) == ["out_of_reach"]


def test_ranged_takes_a_hand_attack_across_the_map():
    assert struck(shot(zap(buy("RANGED", option="RANGED"), dice=1, xmlid="HKA"), "J-1", hit=HIT))


@pytest.mark.parametrize("xmlid", ["LIMITEDRANGE", "RANGEBASEDONSTR"])
def test_a_short_range_falls_short(xmlid):
    assert outcomes(shot(zap(buy(xmlid)), "J-1")) == ["out_of_reach"]
    assert of(shot(zap(buy(xmlid)), "C-1"), "attack")


@pytest.mark.parametrize("further", [buy("INCREASEDMAXRANGE", 1), buy("LOS")])
def test_a_small_power_reaches_further_with_an_advantage(further):
    assert outcomes(shot(zap(dice=1), "Z-1")) == ["out_of_reach"]
    assert of(shot(zap(further, dice=1), "Z-1"), "attack")


@pytest.mark.parametrize(
    ("xmlid", "penalty"), [("SUNLIGHT", -4), ("HALFRANGEMODIFIER", -2), ("NORANGEMODIFIER", 0)]
)
def test_the_range_modifier(xmlid, penalty):
    assert of(shot(zap(buy(xmlid)), "J-1"), "attack")[0].ocv.get("range", 0) == penalty


def test_reduced_by_range_loses_dice():
    assert of(shot(zap(buy("REDUCEDBYRANGE")), "J-1"), "attack")[0].damage == "2d6 normal"


def test_indirect_goes_round_cover():
    rows = ["...*.."]
    assert "cover" in of(shot(zap(), "D-1", rows), "attack")[0].ocv
    assert "cover" not in of(shot(zap(buy("INDIRECT")), "D-1", rows), "attack")[0].ocv


def crowd(ann, line="attack zap on Bo", **dice):
    cast = {"Bo": foe("F-4"), "Cy": foe("G-4"), "Di": foe("F-3"), "Ed": foe("K-4")}
    yard = Yard(OPEN, Ann=at("D-4", ann | {"side": "us"}), Al=foe("E-5", "us"), **cast)
    return yard.type("Ann", line, **({"hit": HIT} | dice))


@pytest.mark.parametrize(
    ("modifiers", "caught"),
    [
        ([aoe("RADIUS", 1)], "Bo"),
        ([aoe("RADIUS", 4)], "Al Bo Cy Di"),
        ([aoe("RADIUS", 4, "SELECTIVETARGET")], "Bo Cy Di"),
        ([aoe("RADIUS", 4, "ACCURATE")], "Bo"),
        ([aoe("RADIUS", 4), buy("HOLEINTHEMIDDLE")], "Al Cy Di"),
        ([aoe("LINE", 16)], "Bo Cy Ed"),
        ([aoe("CONE", 8)], "Bo Cy"),
        ([aoe("CONE", 9), buy("NORANGE")], "Bo Cy Di"),
        ([aoe("ANY", 2)], "Bo Di"),
        ([aoe("SURFACE", 6)], "Bo Cy Di"),
        ([aoe("RADIUS", 6), buy("NORANGE")], "Al Ann Bo"),
        ([aoe("RADIUS", 6), buy("NORANGE"), buy("PERSONALIMMUNITY")], "Al Bo"),
    ],
)
def test_whom_a_shape_catches(modifiers, caught):
    assert " ".join(sorted(struck(crowd(zap(*modifiers))))) == caught


def test_the_fifth_edition_sizes_an_area_by_its_cost():
    assert struck(crowd(zap(aoe("HEX", 0), edition=5))) == ["Bo"]
    assert len(struck(crowd(zap(aoe("RADIUS", 0), dice=4, edition=5)))) == 4


def test_one_roll_at_dcv_3_serves_for_all_unless_it_is_nonselective():
    assert {attack.dcv for attack in of(crowd(zap(aoe("RADIUS", 4))), "attack")} == {3}
    rolled = of(crowd(zap(aoe("RADIUS", 4, "NONSELECTIVETARGET"))), "attack")
    assert [attack.dcv_parts.get("area") for attack in rolled] == [None] * 4


def test_an_explosion_loses_its_highest_dice():
    events = crowd(zap(aoe("RADIUS", 4, "EXPLOSION"), dice=3), damage=(6, 2, 5))
    faces = {attack.target: attack.rolls["damage"] for attack in of(events, "attack")}
    assert (faces["Bo"], faces["Cy"]) == ([6, 2, 5], [2])


def test_a_miss_scatters():
    assert struck(crowd(zap(aoe("RADIUS", 1)), hit=(6, 6, 5), scatter=(1,))) == ["Cy"]


def test_an_area_can_be_aimed_at_a_tile():
    assert struck(crowd(zap(aoe("RADIUS", 1)), "attack zap at G-4")) == ["Cy"]


@pytest.mark.parametrize(("metres", "count"), [(1, 1), (4, 2), (8, 4), (64, 5)])
def test_in_an_open_room_its_size_says_how_many_it_catches(metres, count):
    foes = {who: foe() for who in ("Bo", "Cy", "Di", "Ed", "Flo", "Gus")}
    yard = Yard(None, Ann=zap(aoe("RADIUS", metres)), **foes)
    yard.fight.fighters["Ann"].spares = ["Cy"]
    caught = struck(yard.type("Ann", "attack zap on Bo", hit=HIT))
    assert (len(caught), "Cy" in caught) == (count, False)
    assert not struck(yard.type("Ann", "attack zap on Bo", hit=MISS))
