"""Flash, Darkness, Invisibility and the senses that get round them."""

import pytest

from mush.rules.hero.rolls import find_roll
from tests.rules.arena import HIT, MISS, buy, human, of, outcomes
from tests.rules.yard import OPEN, Yard, at

ZAP = buy("ENERGYBLAST", 1, name="Zap")


def tough(*powers, **rest):
    return human(ZAP, *powers, STUN=200, BODY=100, END=200, DEX=18, **rest)


def flashed(group, *bos):
    yard = Yard(None, Ann=tough(buy("FLASH", 8, name="Pop", option=group)), Bo=tough(*bos))
    yard.type("Ann", "attack pop on Bo", hit=HIT, damage=(6,) * 8)
    yard.restart()
    return yard


def attack_of(events):
    return of(events, "attack")[0]


def blindness(yard, line="attack zap on Ann", roll=MISS):
    return attack_of(yard.type("Bo", line, perception=roll)).ocv.get("blind", 0)


def ghost(*modifiers, adders=()):
    return buy("INVISIBILITY", 0, *modifiers, name="Fade", option="SIGHTGROUP", adders=adders)


def test_only_a_flash_of_sight_blinds_and_it_wears_off():
    assert (blindness(flashed("SIGHTGROUP")), blindness(flashed("HEARINGGROUP"))) == (-6, 0)
    yard = flashed("HEARINGGROUP")
    yard.tick(18)
    assert not yard.fight.fighters["Bo"].conditions


@pytest.mark.parametrize(
    "sense",
    [
        buy("RADAR"),
        buy("ACTIVESONAR"),
        buy("SPATIALAWARENESS"),
        buy("TARGETINGSENSE", option="NORMALHEARING"),
        buy("DETECT", adders=[buy("TARGETINGSENSE")]),
    ],
)
def test_another_targeting_sense_serves_when_flashed(sense):
    assert blindness(flashed("SIGHTGROUP", sense)) == 0


def test_a_detect_has_its_own_roll():
    ann = Yard(None, Ann=human(buy("DETECT", 2, name="Dowse"), INT=10)).fight.fighters["Ann"]
    assert find_roll(ann.derived, "dowse").target == 13


@pytest.mark.parametrize(
    "sense",
    [
        buy("ULTRASONICPERCEPTION"),
        buy("MENTALAWARENESS"),
        buy("TRACKINGSENSE", option="NORMALSMELL"),
        buy("INCREASEDARC240"),
        buy("INCREASEDARC360"),
    ],
)
def test_a_lesser_sense_helps_to_find_a_foe(sense):
    assert blindness(flashed("SIGHTGROUP", buy("NIGHTVISION")), roll=(4, 4, 4)) == -6
    assert blindness(flashed("SIGHTGROUP", sense), roll=(4, 4, 4)) == -3


def test_combat_sense_keeps_ocv_hand_to_hand():
    assert blindness(flashed("SIGHTGROUP", buy("COMBAT_SENSE")), "strike Ann", HIT) == 0


@pytest.mark.parametrize(
    ("bos", "roll", "dcv"), [((), MISS, 3), ((), HIT, 5), ((buy("DANGER_SENSE"),), HIT, 6)]
)
def test_the_guard_against_an_invisible_foe(bos, roll, dcv):
    yard = Yard(None, Ann=tough(ghost()), Bo=tough(*bos))
    yard.type("Ann", "invoke fade")
    assert attack_of(yard.type("Ann", "strike Bo", perception=roll)).dcv == dcv


@pytest.mark.parametrize("limit", ["ONLYWHENNOTATTACKING", "CHAMELEON"])
def test_an_attack_shows_some_invisible_fighters(limit):
    yard = Yard(None, Ann=tough(ghost(buy(limit))), Bo=tough())
    yard.type("Ann", "invoke fade")
    assert attack_of(yard.type("Ann", "strike Bo", perception=MISS)).dcv == 6


def faded(power, tile, *bos, rows=OPEN):
    yard = Yard(rows, Ann=at(tile, tough(power)), Bo=at("A-1", tough(*bos)))
    yard.type("Ann", "invoke fade")
    yard.restart()
    return yard


def test_who_notices_an_invisible_fighter_on_a_map():
    cases = [
        faded(ghost(), "E-1"),
        faded(ghost(), "B-1"),
        faded(ghost(adders=[buy("NOFRINGE")]), "B-1"),
        faded(ghost(buy("BRIGHTFRINGE")), "E-1"),
        faded(ghost(), "E-1", buy("RADAR")),
    ]
    assert [yard.fight.sees("Bo", "Ann") for yard in cases] == [False, True, False, True, True]


def test_nothing_shown_depends_on_where_an_invisible_fighter_goes():
    def shown(tile):
        yard = faded(ghost(), "H-4")
        events = yard.type("Ann", f"move {tile}")
        told = [e for e in events if e.fog is None or any("Bo" in group for group, _ in e.fog)]
        assert yard.place("Ann") == tile
        refusal = outcomes(yard.type("Bo", "attack zap on Ann"))
        return told, yard.fight.picture("Bo"), yard.fight.menu("Bo"), refusal

    assert shown("G-4") == shown("H-5")


def test_telescopic_offsets_range_in_the_roll():
    def needs(*bos):
        yard = faded(ghost(), "J-1", *bos)
        return of(yard.type("Ann", "attack zap on Bo"), "sensed")[0].needs

    assert needs(buy("TELESCOPIC", 4, option="HEARINGGROUP")) == needs() + 4


def test_darkness_in_an_open_room_and_on_a_map():
    night = buy("DARKNESS", 4, name="Night", option="SIGHTGROUP")
    yard = Yard(None, Ann=tough(night), Bo=tough())
    yard.type("Ann", "attack night on Bo", hit=HIT, perception=MISS)
    assert blindness(yard) == -6
    yard = Yard(Ann=at("A-1", tough(night)), Bo=at("F-1", tough(buy("INFRAREDPERCEPTION"))))
    yard.type("Ann", "attack night at D-1", hit=HIT)
    assert not yard.fight.sees("Bo", "Ann")
    yard.tick(13)
    assert yard.fight.sees("Bo", "Ann")


@pytest.mark.parametrize("xmlid", ["INFRAREDPERCEPTION", "PARTIALLYPENETRATIVE"])
def test_some_senses_see_through_smoke(xmlid):
    yard = Yard(Ann=at("A-1", tough()), Bo=at("G-1", tough(buy(xmlid))))
    yard.type("Ann", "smoke D-1")
    assert (yard.fight.sees("Bo", "Ann"), yard.fight.sees("Ann", "Bo")) == (True, False)


@pytest.mark.parametrize("xmlid", ["NRAYPERCEPTION", "PENETRATIVE"])
def test_some_see_through_walls(xmlid):
    yard = Yard(["..#.."], Ann=at("A-1", tough()), Bo=at("E-1", tough(buy(xmlid))))
    assert (yard.fight.sees("Bo", "Ann"), yard.fight.sees("Ann", "Bo")) == (True, False)


@pytest.mark.parametrize("xmlid", ["NIGHTVISION", "ULTRAVIOLETPERCEPTION"])
def test_some_see_into_shadow(xmlid):
    yard = Yard(["*...*"], Ann=at("A-1", tough()), Bo=at("E-1", tough(buy(xmlid))))
    assert "cover" in attack_of(yard.type("Ann", "attack zap on Bo")).ocv
    assert "cover" not in attack_of(yard.type("Bo", "attack zap on Ann")).ocv


@pytest.mark.parametrize(
    ("radio", "aims"), [("RADIOPERCEIVETRANSMIT", True), ("HRRP", True), ("RADIOPERCEPTION", False)]
)
def test_a_radio_carries_a_callout(radio, aims):
    al = at("Z-1", tough(buy("RADIOPERCEPTION"), side="us"))
    rows = ["....#" + "." * 21]
    yard = Yard(rows, Ann=at("A-1", tough(buy(radio), side="us")), Bo=at("C-1", tough()), Al=al)
    yard.type("Ann", "callout")
    assert yard.fight.view("Al").map.may_aim("Bo") is aims


def test_an_invisible_attack_cannot_be_dodged():
    ray = buy("ENERGYBLAST", 1, buy("INVISIBLE", option="OBVIOUSINVISIBLE"), name="Ray")
    yard = Yard(None, Ann=tough(ray), Bo=tough())
    yard.type("Bo", "dodge")
    assert attack_of(yard.type("Ann", "attack ray on Bo")).dcv == 6
