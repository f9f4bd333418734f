"""Barrier and Force Wall, in open rooms and on maps."""

import random

import pytest

from mush.rules.hero import odds
from mush.rules.hero.attack_stats import move_for
from tests.rules.arena import CHEST, HIT, MISS, buy, human, of, outcomes, through_json
from tests.rules.yard import OPEN, Yard, at

STATS = {"STUN": 200, "BODY": 50, "CON": 100, "END": 100, "REC": 0, "PD": 0, "ED": 0, "SPD": 12}
EIGHT, TWELVE = (3,) * 8, (6,) * 4 + (3,) * 4  # The BODY of 8d6.


def wall(*modifiers, edition=6, adders=(), **figures):
    usual = {"PDLEVELS": 6, "EDLEVELS": 6, "BODYLEVELS": 4 * (edition == 6)}
    figures = usual | {"LENGTHLEVELS": 7, "HEIGHTLEVELS": 2} | figures
    return buy("FORCEWALL", 12, *modifiers, edition=edition, adders=adders, name="Wall", **figures)


def zap(*modifiers, xmlid="ENERGYBLAST", **rest):
    return buy(xmlid, 8, *modifiers, name="Zap", input="ED", **rest)


def scene(mine=None, *theirs, rows=None):
    ann = human(mine or wall(), zap(), **STATS)
    bo = human(*theirs or [zap()], **STATS)
    return Yard(rows, Ann=at("C-4", ann) if rows else ann, Bo=at("H-4", bo) if rows else bo)


def shoot(yard, who="Bo", damage=EIGHT, hit=HIT):
    """The STUN that Zap does."""
    other = "Ann" if who == "Bo" else "Bo"
    before = yard[other]["stun"]
    yard.type(who, f"attack zap on {other}", hit=hit, location=CHEST, damage=damage)
    return before - yard[other]["stun"]


def held(yard, who):
    return yard.fight.fighters[who].conditions


def row(yard, who, number=4):
    return yard.fight.picture(who)["levels"][0]["tiles"][number - 1]


@pytest.mark.parametrize("rows", [None, OPEN])
def test_attacks_wear_a_wall_down_and_the_excess_passes_on(rows):
    yard = scene(rows=rows)
    yard.type("Ann", "invoke wall")
    assert shoot(yard) == 0
    yard.restart()
    assert shoot(yard, damage=TWELVE) == 36 - 6 - 2
    assert not held(yard, "Ann")
    assert shoot(yard) == 24


def test_a_shield_works_both_ways_and_a_miss_still_strikes_it():
    yard = scene()
    yard.type("Ann", "invoke wall")
    assert shoot(yard, "Ann", hit=MISS) == 0
    assert held(yard, "Ann")["shielded"].body == 2


@pytest.mark.parametrize(
    ("mine", "theirs", "stun"),
    [
        (wall(), zap(buy("INDIRECT")), 24),
        (wall(buy("COUNTERACTSINDIRECT")), zap(buy("INDIRECT")), 0),
        (wall(), zap(xmlid="EGOATTACK"), 24),
        (wall(MDLEVELS=10), zap(xmlid="EGOATTACK"), 0),
        (wall(adders=[buy("OPAQUESENSE", option="SIGHTGROUP")]), zap(xmlid="EGOATTACK"), 0),
        (wall(), zap(buy("ARMORPIERCING", 1)), 17),
        (wall(buy("HARDENED", 1)), zap(buy("ARMORPIERCING", 1)), 0),
        (wall(buy("TRANSPARENT", adders=[buy("ED")]), edition=5), zap(), 24),
        (wall(buy("FEEDBACK")), zap(), 8),
    ],
)
def test_what_gets_past(mine, theirs, stun):
    yard = scene(mine, theirs)
    yard.type("Ann", "invoke wall")
    assert shoot(yard) == stun


def test_killing_damage_ignores_nonresistant_defences():
    for modifiers, stands in (((), True), ((buy("NONRESISTANT"),), False)):
        yard = scene(wall(*modifiers), zap(xmlid="RKA"))
        yard.type("Ann", "invoke wall")
        shoot(yard, damage=(1,) * 8)
        assert bool(held(yard, "Ann")) is stands


@pytest.mark.parametrize("option", ["ALL", "SINGLE"])
def test_one_way_transparent(option):
    yard = scene(wall(buy("ONEWAYTRANSPARENT", option=option)))
    yard.type("Ann", "invoke wall")
    assert (shoot(yard, "Ann"), shoot(yard)) == (24, 0)


def test_a_wall_stops_a_grab():
    yard = scene()
    yard.type("Ann", "invoke wall")
    yard.type("Bo", "grab Ann", hit=HIT)
    assert list(held(yard, "Ann")) == ["shielded"]


@pytest.mark.parametrize("mine", [wall(edition=5), wall(buy("COSTSENDTOMAINTAIN"))])
def test_an_upheld_wall_costs_end_and_falls_without_it(mine):
    yard = scene(mine)
    yard.type("Ann", "invoke wall")
    cost = 100 - yard["Ann"]["end"]
    yard.type("Ann", "dodge")
    assert yard["Ann"]["end"] == 100 - 2 * cost < 100
    yard.fight.fighters["Ann"].end = 0
    assert outcomes(yard.type("Ann", "dodge"), "walled") == ["gone"]


def test_a_force_wall_is_unhurt_until_it_breaks():
    yard = scene(wall(edition=5, EDLEVELS=8))
    yard.type("Ann", "invoke wall")
    assert (shoot(yard), shoot(yard), shoot(yard, damage=TWELVE)) == (0, 0, 28)
    assert not held(yard, "Ann")


def test_a_force_wall_falls_when_another_slot_needs_its_points():
    slots = [wall(edition=5), zap()]
    reserve = buy("MULTIPOWER", base=50, parts=slots, edition=5)
    yard = Yard(None, Ann=human(reserve, **STATS), Bo=human(**STATS))
    yard.type("Ann", "invoke wall")
    assert "shielded" in held(yard, "Ann")
    assert shoot(yard, "Ann") == 24


def test_only_a_dismissable_barrier_can_be_released():
    for adders, stands in (((), True), ([buy("DISMISSABLE")], False)):
        yard = scene(wall(adders=adders))
        yard.type("Ann", "invoke wall")
        yard.type("Ann", "release")
        assert bool(held(yard, "Ann")) is stands


@pytest.mark.parametrize(
    "mine", [wall(LENGTHLEVELS=0), wall(buy("CANNOTENGLOBE")), wall(buy("SELFONLY"))]
)
def test_some_walls_cannot_englobe(mine):
    assert outcomes(scene(mine).type("Ann", "attack wall on Bo")) == ["cannot_englobe"]


def test_invoke_never_walls_in_a_foe():
    assert outcomes(scene().type("Ann", "invoke wall on Bo")) == ["not_an_ally"]


@pytest.mark.parametrize("rows", [None, OPEN])
def test_a_globe_holds_until_it_is_broken(rows):
    yard = scene(rows=rows)
    yard.type("Ann", "attack wall on Bo", hit=HIT)
    assert outcomes(yard.type("Bo", "move H-6") if rows else yard.do("Bo", "leave")) == ["englobed"]
    assert outcomes(yard.type("Bo", "escape", damage=EIGHT), "walled") == ["held"]
    assert outcomes(yard.type("Bo", "escape", damage=EIGHT), "walled") == ["broken"]


def test_backlash():
    yard = scene(wall(buy("BACKLASH")))
    yard.type("Ann", "attack wall on Bo", hit=HIT)
    shoot(yard)
    assert yard["Bo"]["stun"] == 200 - 24


def test_nobody_is_walled_in_for_good():
    yard = scene(wall(BODYLEVELS=500))
    yard.type("Ann", "attack wall on Bo", hit=HIT)
    assert outcomes(yard.tick(12 * 6), "walled") == ["gone"]


@pytest.mark.parametrize(("modifiers", "free"), [((), True), ((buy("HARDENED", 1),), False)])
def test_teleportation_leaves_a_globe_unless_it_is_hardened(modifiers, free):
    yard = scene(wall(*modifiers), buy("TELEPORTATION", 10))
    yard.type("Ann", "attack wall on Bo", hit=HIT)
    yard.type("Bo", "escape")
    assert ("englobed" not in held(yard, "Bo")) is free


@pytest.mark.parametrize("line", ["grab Bo", "attack net on Bo"])
def test_teleportation_leaves_a_hold_in_an_open_room(line):
    yard = scene(buy("ENTANGLE", 6, name="Net"), buy("TELEPORTATION", 10))
    yard.type("Ann", line, hit=HIT)
    assert yard.fight.fighters["Bo"].restrained
    assert outcomes(yard.type("Bo", "escape"), "freed") == ["teleported"]
    assert (held(yard, "Bo"), held(yard, "Ann"), yard["Bo"]["end"]) == ({}, {}, 99)


def test_a_wall_is_drawn_as_long_as_it_was_bought_and_stops_walking():
    yard = scene(wall(LENGTHLEVELS=18), rows=OPEN)
    yard.type("Ann", "invoke wall at E-4")
    assert [row(yard, "Bo", n)[4] for n in range(1, 8)] == ["%"] * 7
    assert outcomes(yard.type("Bo", "move D-4")) == ["no_path"]
    yard.type("Bo", "smash E-4", damage=TWELVE)
    assert "%" not in row(yard, "Bo")
    assert not outcomes(yard.type("Bo", "move D-4"))


def test_a_side_learns_nothing_of_a_wall_that_it_cannot_see():
    yard = scene(rows=["......#......."] * 7)
    (raised,) = of(yard.type("Ann", "invoke wall at E-4"), "worked")
    yard.restart()
    assert ("%" in row(yard, "Ann"), "%" in row(yard, "Bo")) == (True, False)
    assert raised.fog is not None


@pytest.mark.parametrize(("height", "tile"), [(2, "D-4"), (3, "F-4")])
def test_only_a_low_wall_is_flown_over(height, tile):
    yard = scene(wall(LENGTHLEVELS=18, HEIGHTLEVELS=height), buy("LEAPING", 20), rows=OPEN)
    yard.type("Ann", "invoke wall at E-4")
    yard.type("Bo", "move D-4")
    assert yard.place("Bo") == tile


def test_the_odds_count_a_shield_and_the_preview_names_it():
    yard = scene(wall(BODYLEVELS=11))
    ann, bo = yard.fight.fighters.values()
    move = move_for(bo.derived, "attack zap")
    assert odds.landed(move, ann).mean_stun > 20
    yard.type("Ann", "invoke wall")
    assert odds.landed(move, ann).mean_stun == 0
    assert "Barrier" in dict(yard.fight.preview(yard.order("Bo", "attack zap on Ann")).notes)


@pytest.mark.parametrize("rows", [None, ["." * 9] * 5])
@pytest.mark.parametrize("seed", range(4))
def test_random_orders_keep_the_ground_and_the_walls_in_step(rows, seed):
    dice, traits = random.Random(seed), (buy("BACKLASH"), buy("FEEDBACK"))
    yard = scene(wall(*traits), wall(edition=5), zap(edition=5), rows=rows)
    for step in range(60):
        who = dice.choice(["Ann", "Bo"])
        legal = yard.fight.legal_orders(who)
        walling = [order for order in legal if " " in order.verb or order.verb == "smash"]
        if legal and not yard.fight.over:
            yard.apply(dice.choice(dice.choice([walling or legal, legal])))
            yard.tick()
        if step % 10 == 0:
            before = through_json(yard.fight.snapshot())
            yard.restart()
            assert through_json(yard.fight.snapshot()) == before
        if ground := yard.fight.ground:
            walls = (held(yard, who).get("walling") for who in yard.fight.fighters)
            tiles = {tile for each in walls if each for tile in each.tiles.split()}
            assert set(map(ground.layout.name_of, ground.raised)) == tiles
            assert ground.raised.keys().isdisjoint(body.cell for body in ground.bodies.values())
    assert of(yard.log, "walled")
