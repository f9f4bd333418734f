"""What the reach overlay, previews and END make of movement, sense and deflection powers."""

import pytest

from tests.rules.arena import buy, human, outcomes
from tests.rules.yard import Yard, at

MOAT = ["...WW........."] * 7


@pytest.mark.parametrize("xmlid", ["FLIGHT", "LEAPING", "TELEPORTATION"])
def test_the_reach_overlay_and_bots_use_a_movement_power(xmlid):
    for powers, across in (((), False), ((buy(xmlid, 20, name="Go"),), True)):
        yard = Yard(MOAT, Ann=at("C-4", human(*powers)), Bo=at("N-1", human()))
        if powers and xmlid == "FLIGHT":
            yard.type("Ann", "invoke go")
        assert ("G-4" in yard.fight.picture("Ann")["reach"]) is across
        view = yard.fight.view("Ann").map
        assert (view.layout.cell("G-4") in view.destinations()) is across


def test_a_preview_lists_the_penalty_for_an_invisible_target():
    yard = Yard(None, Ann=human(), Bo=human(buy("INVISIBILITY", option="SIGHTGROUP", name="Fade")))
    before = yard.fight.preview(yard.order("Ann", "strike Bo"))
    yard.type("Bo", "invoke fade")
    after = yard.fight.preview(yard.order("Ann", "strike Bo"))
    assert after.chance < before.chance
    assert len(after.notes) == len(before.notes) + 1


def test_a_preview_lists_the_penalty_for_darkness():
    dark = buy("DARKNESS", 4, option="SIGHTGROUP", name="Ink")
    yard = Yard(Ann=at("C-4", human()), Bo=at("D-4", human(dark)))
    before = yard.fight.preview(yard.order("Ann", "strike Bo"))
    yard.type("Bo", "attack ink on Ann", hit=(1, 1, 1))
    after = yard.fight.preview(yard.order("Ann", "strike Bo"))
    assert len(after.notes) == len(before.notes) + 1


@pytest.mark.parametrize("line", ["invoke parry", "abort parry"])
def test_deflection_pays_its_end(line):
    yard = Yard(None, Ann=human(buy("MISSILEDEFLECTION", name="Parry"), REC=0), Bo=human())
    full = yard["Ann"]["end"]
    yard.type("Ann", line)
    assert yard["Ann"]["end"] == full - 2
    yard.fight.fighters["Ann"].end = 1
    assert outcomes(yard.type("Ann", line)) == ["too_tired"]
