"""Odds for bought attacks: where they are exact, and what they say where they are not."""

from itertools import product

import pytest

from mush.rules.hero import meeting, odds
from mush.rules.hero.attack_stats import move_for
from mush.rules.hero.damage import harm_done, roll_of, steps_for
from tests.rules.arena import HIT, buy
from tests.rules.test_exchanges import facing, zap

HALF = buy("DAMAGEREDUCTION", option="LVL50RESISTANT")
ARMOR = buy("FORCEFIELD", 2, PDLEVELS=2, EDLEVELS=2)


def sides(arena, verb="attack zap", *options):
    ann, bo = arena.fight.fighters.values()
    return ann, move_for(ann.derived, verb, options), bo


def notes(arena, *verb):
    ann, move, bo = sides(arena, *verb)
    return " ".join(odds.left_out(ann, [move], bo))


@pytest.mark.parametrize("rules", ["original", "5e", "6e"])
@pytest.mark.parametrize("xmlid", ["ENERGYBLAST", "RKA"])
@pytest.mark.parametrize(("extra", "defences"), [((), ()), (("PENETRATING",), (ARMOR, HALF))])
def test_reduced_penetration_agrees_with_every_roll(rules, xmlid, extra, defences):
    attack = zap("REDUCEDPENETRATION", *extra, xmlid=xmlid, dice=4)
    _, move, bo = sides(facing(attack, 2, *defences, rules=rules, located=False))
    impact = meeting.impact_of(move, bo)
    steps, faces = steps_for(impact, bo.derived.book.options), range(1, 7)
    harms = [
        harm_done(steps, impact, roll_of(impact, rolled, None, face))
        for rolled in product(faces, repeat=4)
        for face in (faces if xmlid == "RKA" else [0])
    ]
    blow = odds.landed(move, bo)
    means = [sum(column) / len(harms) for column in zip(*harms, strict=True)]
    assert [blow.mean_stun, blow.mean_body] == pytest.approx(means)


def test_a_short_burst_is_counted_as_short():
    def mean_stun(*modifiers):
        ann, move, bo = sides(facing(zap(*modifiers), 3))
        return odds.landed(move, bo, attacker=ann).mean_stun

    assert (
        mean_stun("AUTOFIRE", buy("CHARGES", option="ONE")) == mean_stun() < mean_stun("AUTOFIRE")
    )


def test_what_is_not_counted_is_said():
    assert notes(facing(zap(), 3)) == "The damage of knockback is not counted."
    assert "area" in notes(facing(zap(buy("AOE", 4, option="RADIUS")), 3))
    assert "Multiple Attack" in notes(facing(zap(), 3), "attack zap", "x2")
    both = buy("COMPOUNDPOWER", name="Zap", parts=(buy("ENERGYBLAST", 4), buy("RKA", 1)))
    arena = facing(both, 3)
    first = next(key for key in sides(arena)[0].derived.powers if key.startswith("attack"))
    assert "compound" in notes(arena, first)
    arena = facing(zap(xmlid="ENTANGLE"), 3)
    assert "Entangle" not in notes(arena)
    arena.attack("Ann", "attack zap", hit=HIT)
    assert "Entangle" in notes(arena)
