"""Worked attacks, from Hero Designer files through `mush battle`. Hit locations are off."""

import json

import pytest
from click.testing import CliRunner

from mush.cli import main
from tests.designer.oracle import hdc, mod, xml

NORMAL, KILLING = [6, 6, 5, 4, 3, 2, 1, 1], [6, 4, 2]
PIERCING, PENETRATING = mod("ARMORPIERCING", levels=1), mod("PENETRATING", levels=1)
FIVE_SHOTS = mod("AUTOFIRE", 0.5, option="FIVE")


def zap(xmlid, dice, *inside, **more):
    return xml("POWER", xmlid, *inside, levels=dice, **{"NAME": "Zap", "INPUT": "ED"} | more)


def blast(*inside, dice=8):
    return zap("ENERGYBLAST", dice, *inside, SFX="Fire")


def armor(points, *inside):
    return xml("POWER", "FORCEFIELD", *inside, levels=points, PDLEVELS=0, EDLEVELS=points)


def negation(classes):
    return xml("POWER", "DAMAGENEGATION", xml("ADDER", "ENERGY", levels=classes))


@pytest.fixture
def fight(tmp_path):
    def run(attack, ed, *defences, edition=6, flaws=(), **forced):
        """The attack's event, with everyone's final state under `fighters`."""
        sixth, dice = edition == 6, {"hit": [2, 3, 3], "damage": NORMAL} | forced
        mine = {"DEX": 24, "OCV": 8, "END": 100, "REC": 0}
        theirs = {"DEX": 18, "DCV": 6, "ED": ed, "STUN": 200, "BODY": 50, "REC": 0}
        (tmp_path / "ann.hdc").write_text(hdc(sixth, "Ann", mine, POWERS=[attack]), "utf-16")
        bo = hdc(sixth, "Bo", theirs, POWERS=defences, DISADVANTAGES=flaws)
        (tmp_path / "bo.hdc").write_text(bo, "utf-16")
        (path := tmp_path / "fight.toml").write_text(
            f'turns = 1\n[hero]\nrules = "{edition}e"\nknockback = true\nhit_locations = false\n'
            '[fighters.Ann]\nsheet = "ann.hdc"\ntarget = "Bo"\n[fighters.Bo]\nsheet = "bo.hdc"\n'
            '[[orders]]\nat = "1.1"\nwho = "Ann"\ndo = "attack Zap"\n'
            + "".join(f"dice.{name} = {faces}\n" for name, faces in dice.items())
        )
        report = json.loads(CliRunner().invoke(main, ["battle", "--json", str(path)]).stdout)
        (event,) = (event for event in report["events"] if event["type"] == "attack")
        return event | {"fighters": report["fighters"]}

    return run


def harm(event):
    return event["stun"], event["body"]


@pytest.mark.parametrize("edition", [5, 6])
def test_the_values_that_both_editions_share(fight, edition):
    def taken(*given, **more):
        return harm(fight(*given, edition=edition, **more))

    assert taken(blast(PIERCING), 4, armor(10)) == (21, 1)
    assert taken(blast(PIERCING), 4, armor(10, mod("HARDENED", levels=1))) == (16, 0)
    gun = zap("RKA", 3, PENETRATING)
    assert taken(gun, 0, armor(20), damage=KILLING, multiplier=[1]) == (4, 4)
    half = xml("POWER", "DAMAGEREDUCTION", cost=20, option="LVL50NORMAL", INPUT="Energy")
    assert taken(blast(), 4, half) == (12, 2)
    weak = xml("DISAD", "VULNERABILITY", mod("MULTIPLIER", option="HALFSTUN"), INPUT="Fire")
    assert taken(blast(), 10, flaws=[weak]) == (32, 0)
    split = blast(mod("REDUCEDPENETRATION", -0.25), dice=6)
    assert taken(split, 3, damage=[6, 5, 4, 6, 3, 2]) == (23, 2)
    assert fight(blast(FIVE_SHOTS), 4, edition=edition)["hits"] == 3


@pytest.mark.parametrize(("edition", "armored", "bare"), [(5, 38, 48), (6, 26, 30)])
def test_killing_stun(fight, edition, armored, bare):
    dice = {"edition": edition, "damage": KILLING, "multiplier": [5]}
    assert harm(fight(zap("RKA", 3), 6, armor(4), **dice)) == (armored, 8)
    assert harm(fight(zap("RKA", 3), 6, **dice)) == (bare, 12)


@pytest.mark.parametrize(("edition", "levels"), [(5, 2), (6, 4)])
def test_knockback(fight, edition, levels):
    dice = {"edition": edition, "knockback": [2, 1]}
    assert fight(blast(), 4, **dice)["knockback"] == 10
    assert fight(blast(mod("DOUBLEKB", 0.75, option="TWOTIMES")), 4, **dice)["knockback"] == 26
    assert fight(blast(), 4, xml("POWER", "KBRESISTANCE", levels=levels), **dice)["knockback"] == 6


@pytest.mark.parametrize(
    ("attack", "classes", "faces", "taken"),
    [
        (blast(), 2, NORMAL, (22, 4)),
        (blast(), 9, NORMAL, (0, 0)),
        (blast(xml("ADDER", "REDUCEDNEGATION", levels=2)), 4, NORMAL, (22, 4)),
        (blast(PIERCING), 5, NORMAL, (19, 4)),
        (zap("RKA", 3), 2, KILLING, (29, 11)),
        (zap("RKA", 3), 4, KILLING, (20, 8)),
    ],
)
def test_negation_leaves_the_first_dice(fight, attack, classes, faces, taken):
    assert harm(fight(attack, 4, negation(classes), damage=faces, multiplier=[5])) == taken


def test_fifty_points_with_a_quarter_advantage_cost_six_end(fight):
    event = fight(blast(PIERCING, mod("FOCUS", -0.75, option="OIF"), dice=10), 4, hit=[6, 6, 6])
    assert (event["hits"], event["knockback"], event["fighters"]["Ann"]["END"]) == (0, 0, 94)


def test_a_drain_of_ten_stun_gives_five_back_as_the_turn_ends(fight):
    defence = xml("POWER", "POWERDEFENSE", levels=4)
    event = fight(zap("DRAIN", 3, INPUT="STUN"), 4, defence, damage=[4, 5, 5])
    assert (event["hits"], event["knockback"], event["fighters"]["Bo"]["STUN"]) == (1, 0, 195)


def test_a_burst_has_no_more_shots_than_the_charges_that_are_left(fight):
    event = fight(blast(FIVE_SHOTS, mod("CHARGES", -1.5, option="TWO")), 4, hit=[1, 1, 1])
    assert (event["hits"], event["stun"]) == (2, 48)


@pytest.mark.parametrize(
    "limit",
    [
        mod("CHARGES", -1, xml("ADDER", "CONTINUING", option="MINUTE"), option="FOUR"),
        mod("CHARGES", -1, option="FOUR"),
        mod("EXTRATIME", -0.5, option="FULL"),
        mod("CONCENTRATION", -0.25, option="HALF"),
        mod("INCANTATIONS", -0.25),
        mod("SIDEEFFECTS", -0.25, option="MINOR"),
    ],
    ids=["continuing", "charges", "time", "concentration", "incantations", "side effects"],
)
@pytest.mark.parametrize("edition", [5, 6])
def test_a_defence_from_a_file_starts_on_whatever_it_takes_to_raise(fight, limit, edition):
    assert harm(fight(blast(), 4, armor(10, limit), edition=edition)) == (14, 0)
