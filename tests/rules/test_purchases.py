"""A sheet's own purchases, and the orders that name them."""

import attrs
import pytest

from mush.engine.order_syntax import parse_order, written
from mush.rules.hero.purchase import Purchase, Section
from mush.rules.hero.wording import detail_of
from tests.rules.arena import HIT, Arena, blow, buy, human, of, outcomes, through_json

ZAP = buy("ENERGYBLAST", 3, name="Zap", input="ED")
BOLT = buy("ENERGYBLAST", 8, name="Fire at Will", input="PD")


def typed(arena, who, line, **dice):
    order = parse_order(arena.mode, who, line, lambda name, takes: name.title())
    return arena.apply(attrs.evolve(order, dice=dice or None))


def loadout(*purchases):
    return Arena(Ann=human(*purchases)).fight.fighters["Ann"].derived.loadout


def test_a_purchase_comes_back_from_json():
    slot = buy("RKA", 2, buy("FOCUS", base="-1/2", option="OIF"), edition=5, ULTRA_SLOT="Yes")
    pool = buy("MULTIPOWER", parts=[slot], base=30, edition=5, section=Section.EQUIPMENT)
    assert Purchase.from_json(through_json(pool.to_json())) == pool


@pytest.mark.parametrize("line", ["attack zap", "ATTACK Za on bo", 'attack "Zap" ON Bo'])
def test_attack_uses_the_power_named(line):
    arena = Arena(Ann=human(ZAP, BOLT), Bo=human(ED=4, PD=1))
    (attack,) = of(typed(arena, "Ann", line, **blow(12)), "attack")
    assert (attack.action, attack.damage, attack.stun) == ("attack zap", "3d6 normal", 8)


def test_a_name_in_quotes_may_hold_the_word_of_a_clause():
    arena = Arena(Ann=human(ZAP, BOLT))
    (attack,) = of(typed(arena, "Ann", 'attack "Fire at Will" on Bo', hit=HIT), "attack")
    assert attack.damage == "8d6 normal"


def test_attack_names_a_granted_power_too():
    (attack,) = of(typed(Arena(Ann=human("blast")), "Ann", "attack blast"), "attack")
    assert attack.action == "blast"


@pytest.mark.parametrize(
    ("line", "outcome"),
    [("attack", "which_power"), ("attack bo", "no_such_attack"), ("invoke zap", "no_such_power")],
)
def test_a_name_that_finds_nothing_is_refused(line, outcome):
    assert outcomes(typed(Arena(Ann=human(ZAP)), "Ann", line)) == [outcome]


def test_a_standing_order_is_written_as_it_can_be_typed_and_survives_a_restart():
    arena = Arena(Ann=human(BOLT), Bo=human(STUN=900, BODY=900))
    typed(arena, "Ann", "attack/repeat fire")
    arena.restart()
    standing = arena.fight.fighters["Ann"].standing
    assert written(arena.mode, standing, str) == "attack/repeat fire_at_will on Bo"
    assert of(arena.tick(12), "attack")


def test_two_powers_of_one_name_each_have_a_key():
    assert list(loadout(ZAP, ZAP).items) == ["attack zap", "attack zap_2"]


@pytest.mark.parametrize(
    ("xmlid", "adder", "dice"),
    [
        ("ENERGYBLAST", "PLUSONEPIP", "2d6+1 normal"),
        ("ENERGYBLAST", "PLUSONEHALFDIE", "2.5d6 normal"),
        ("ENERGYBLAST", "MINUSONEPIP", "3d6-1 normal"),
        ("RKA", "PLUSONEPIP", "2d6+1 killing"),
        ("RKA", "PLUSONEHALFDIE", "2.5d6 killing"),
        ("RKA", "MINUSONEPIP", "3d6-1 killing"),
        ("EGOATTACK", "PLUSONEHALFDIE", "2.5d6 mental"),
    ],
)
def test_a_part_of_a_die_is_rolled_as_bought(xmlid, adder, dice):
    arena = Arena(Ann=human(buy(xmlid, 2, name="It", adders=[buy(adder)])))
    assert arena.attack("Ann", "attack", argument="it").damage == dice


def test_what_no_class_enforces_is_kept_and_ruled():
    odd = buy("SUNLIGHT", base="-1/2")
    blast, wish = loadout(buy("ENERGYBLAST", 3, odd), buy("WISH", 3)).items.values()
    assert blast.entry is not None
    assert (blast.ruled, wish.entry) == ((odd,), None)


def test_a_figure_that_makes_no_sense_is_named():
    (item,) = loadout(buy("ENERGYBLAST", -3)).items.values()
    assert item.entry is None
    assert "-15" in item.problem


def test_own_combat_values_replace_the_figured_ones():
    arena = Arena(Ann=human(DEX=30, OCV=4, DCV=9), Bo=human(DEX=9))
    assert arena.attack("Ann").needs == 11 + 4 - 3
    assert arena.attack("Bo").needs == 11 + 3 - 9


def test_a_modifier_with_no_alias_is_named_from_the_price_list():
    assert detail_of(buy("AOE", 8, option="RADIUS")) == "Area Of Effect (Radius; 8)"
