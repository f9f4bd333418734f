"""What played characters commonly buy: gear limitations, naked advantages, Find Weakness."""

import pytest

from mush.rules.hero.conditions import Held, Holding
from mush.rules.hero.physique import physique_of
from mush.rules.hero.purchase import Section
from tests.rules.arena import MISS, Arena, blow, buy, human, of, outcomes
from tests.rules.yard import Yard, at

ZAP = "attack zap"


def zap(*modifiers, **fields):
    return buy("ENERGYBLAST", 6, *modifiers, name="Zap", input="PD", **fields)


def armor(points, *modifiers):
    return buy("FORCEFIELD", 2 * points, *modifiers, name="Mail", PDLEVELS=points, EDLEVELS=points)


def stun(ann, bo=(), verb=ZAP, dice=6, options=(), **stats):
    arena = Arena(Ann=human(*ann, **stats), Bo=human(*bo, PD=10, ED=10))
    return arena.attack("Ann", verb, options=options, **blow(4 * dice, dice)).stun


def ruled(*purchases):
    items = Arena(Ann=human(*purchases)).fight.fighters["Ann"].derived.loadout.items
    return [modifier.xmlid for item in items.values() for modifier in item.ruled]


def on(arena, who="Ann"):
    return arena.fight.fighters[who].derived.on


def test_an_18_fouls_a_real_weapon_for_a_phase():
    arena = Arena(Ann=human(zap(buy("REALWEAPON"))))
    assert outcomes(arena.do("Ann", ZAP, hit=MISS), "fizzled") == ["fouled"]
    arena.restart()
    assert outcomes(arena.do("Ann", ZAP)) == ["fouled"]
    arena.tick(12)
    assert arena.attack("Ann", ZAP, **blow(24, 6)).hit


@pytest.mark.parametrize(
    ("option", "state", "refusals"),
    [
        ("TWO", Holding("Bo"), ["hands_full"]),
        ("ONE", Holding("Bo"), []),
        ("ONE", Held("Bo"), ["restrained"]),
    ],
)
def test_a_weapon_needs_its_hands_free(option, state, refusals):
    arena = Arena(Ann=human(zap(buy("REQUIREDHANDS", option=option))))
    arena.fight.fighters["Ann"].put(state)
    assert outcomes(arena.do("Ann", ZAP)) == refusals


@pytest.mark.parametrize(
    ("option", "strength", "end"), [("NORMAL", 10, 1), ("DOUBLE", 10, 3), ("NORMAL", 15, 0)]
)
def test_heavy_armor_tires_a_weak_wearer(option, strength, end):
    def left(*modifiers):
        arena = Arena(Ann=human(armor(8, *modifiers), STR=strength))
        arena.do("Ann", "strike", hit=MISS)
        return arena["Ann"]["end"]

    assert left() - left(buy("MASS", option=option)) == end


def test_spreading_trades_dice_for_ocv_but_not_with_a_beam():
    plain = Arena(Ann=human(zap())).attack("Ann", ZAP, hit=MISS)
    wide = Arena(Ann=human(zap())).attack("Ann", ZAP, options=("spread2",), hit=MISS)
    assert (wide.needs - plain.needs, wide.damage) == (2, "4d6 normal")
    for power, option in ((zap(buy("BEAM")), "spread"), (zap(), "spread6")):
        assert outcomes(Arena(Ann=human(power)).do("Ann", ZAP, options=(option,))) == ["bad_option"]


def test_an_inaccurate_attack_loses_ocv():
    def needs(*modifiers):
        return Arena(Ann=human(zap(*modifiers), DEX=18)).attack("Ann", ZAP, hit=MISS).needs

    lost = [needs() - needs(buy("INACCURATE", option=option)) for option in ("HALF", "ZERO")]
    assert lost == [3, 6]


def test_a_variable_advantage_buys_up_to_half_its_value():
    power = zap(buy("VARIABLEADVANTAGE", base=1))
    assert stun([power], options=("piercing",)) == stun([power]) + 5
    both = Arena(Ann=human(power)).do("Ann", ZAP, options=("piercing", "penetrating"))
    assert outcomes(both) == ["bad_option"]


@pytest.mark.parametrize(
    ("limit", "actions"), [(buy("INSTANT"), 1), (buy("TIMELIMIT", input="1 Turn"), 3)]
)
def test_a_brief_power_goes_off(limit, actions):
    arena, lasted = Arena(Ann=human(armor(5, limit), SPD=3), now=4), 0
    for _ in range(5):
        arena.do("Ann", "strike", hit=MISS)
        lasted += "invoke mail" in on(arena)
        arena.restart()
        arena.tick(4)
    assert lasted == actions


def test_the_everyday_identity_lacks_its_powers():
    arena = Arena(Ann=human(armor(5, buy("OIHID")), zap(buy("OIHID"))))
    arena.do("Ann", "switch", argument="identity")
    arena.tick(12)
    arena.restart()
    assert not on(arena)
    assert outcomes(arena.do("Ann", ZAP)) == ["everyday"]
    assert outcomes(arena.do("Ann", "switch", argument="mail on")) == ["everyday"]
    arena.do("Ann", "switch", argument="identity")
    assert on(arena) == {"invoke mail"}
    assert not of(arena.do("Ann", ZAP), "attack")  # The change took this Phase.
    assert of(arena.tick(12), "attack")


@pytest.mark.parametrize("modifiers", [(), (buy("VISIBLE"),)])
def test_a_visible_power_shows_an_invisible_user(modifiers):
    unseen = buy("INVISIBILITY", name="Fade", option="SIGHTGROUP")
    arena = Arena(Ann=human(unseen, buy("EGOATTACK", 2, *modifiers, name="Zap")))
    arena.do("Ann", "switch", argument="fade on")
    arena.do("Ann", ZAP)
    assert ("exposed" in arena.fight.fighters["Ann"].conditions) == bool(modifiers)


@pytest.mark.parametrize(
    ("option", "text", "rolls", "lack", "gained"),
    [
        ("ALL", "", [(3, 4, 4)], 0, 5),
        ("ALL", "", [(3, 4, 4), (3, 3, 3)], 0, 7),
        ("ALL", "", [(3, 4, 4), (3, 3, 4), (1, 1, 2)], 0, 5),
        ("ALL", "", [(3, 4, 4)], 1, 0),
        ("SINGLE", "with Zap", [(3, 4, 4)], 0, 5),
        ("SINGLE", "with Punch", [(3, 4, 4)], 0, 0),
    ],
)
def test_each_weakness_found_halves_a_defence_until_a_roll_fails(option, text, rolls, lack, gained):
    eye = buy("FINDWEAKNESS", name="Eye", option=option, option_alias=text, edition=5)
    solid = [buy("LACKOFWEAKNESS", lack, edition=5)] * lack
    arena = Arena(Ann=human(eye, zap(edition=5)), Bo=human(*solid, PD=10))
    for faces in rolls:
        arena.do("Ann", "invoke eye", "Bo", damage=faces)
        arena.tick(12)
    arena.restart()
    assert arena.attack("Ann", ZAP, **blow(24, 6)).stun == 14 + gained


@pytest.mark.parametrize(
    ("text", "points", "verb", "gained"),
    [("STR", 30, "strike", 5), ("STR", 20, "strike", 0), ("STR", 30, ZAP, 0), ("Zap", 30, ZAP, 5)],
)
def test_a_naked_advantage_goes_on_the_attacks_that_it_names(text, points, verb, gained):
    naked = buy("NAKEDMODIFIER", points, buy("ARMORPIERCING", 1), name="Knack", input=text)
    arena = Arena(Ann=human(naked, zap(), STR=30), Bo=human(PD=10))
    arena.do("Ann", "switch", argument="knack on")
    assert arena.attack("Ann", verb, **blow(24, 6)).stun == 14 + gained


def test_an_advantage_on_all_of_ones_strength_goes_on_a_punch():
    def strength(whole):
        fields = {"section": Section.CHARACTERISTICS, "ADD_MODIFIERS_TO_BASE": whole}
        return buy("STR", 20, buy("ARMORPIERCING", 1), **fields)

    assert [stun([strength(w)], verb="strike", STR=30) for w in ("Yes", "No")] == [19, 14]
    assert ruled(strength("No")) == ["ARMORPIERCING"]


def test_a_custom_modifier_that_spells_out_a_known_one_is_enforced():
    against_fire = armor(4, buy("LIMITEDPOWER", alias="Limited Power", COMMENTS="Only vs. Fire"))
    assert [stun([zap(sfx=sfx)], [against_fire]) for sfx in ("Fire", "Ice")] == [10, 14]
    club = buy("HANDTOHANDATTACK", 2, buy("MODIFIER", alias="STR Min:  20"), name="Zap")
    assert Arena(Ann=human(club, STR=10)).attack("Ann", ZAP, hit=MISS).ocv["STR minimum"] == -2
    assert ruled(zap(buy("MODIFIER", alias="No Range in the rain"))) == ["MODIFIER"]


@pytest.mark.parametrize(
    ("purchase", "end"),
    [
        (buy("STR", 20), 4),
        (buy("STR", 20, buy("REDUCEDEND", option="ZERO")), 2),
        (buy("STR", 20, buy("REDUCEDEND", option="HALFEND")), 3),
        (buy("STR", 20, buy("INCREASEDEND", option="2X")), 6),
        (buy("STR", 20, buy("REDUCEDEND", option="ZERO"), ADD_MODIFIERS_TO_BASE="Yes"), 0),
    ],
)
def test_the_end_of_strength_follows_its_modifiers(purchase, end):
    arena = Arena(Ann=human(purchase, STR=20, END=40), options={"rules": "6e"})
    arena.do("Ann", "strike", hit=MISS)
    assert 40 - arena["Ann"]["end"] == end


def test_naked_reduced_endurance_goes_on_strength():
    naked = buy("NAKEDMODIFIER", 30, buy("REDUCEDEND", option="ZERO"), input="STR")
    arena = Arena(Ann=human(naked, STR=40, END=40), options={"rules": "6e"})
    arena.do("Ann", "strike", hit=MISS)
    assert arena["Ann"]["end"] == 39


@pytest.mark.parametrize("option", ["11", "CHAR"])
@pytest.mark.parametrize(("faces", "works"), [((2, 2, 2), True), ((5, 5, 5), False)])
def test_a_passive_power_with_a_roll_is_off_until_it_is_made(option, faces, works):
    roll = buy("REQUIRESASKILLROLL", option=option, COMMENTS="DEX")
    arena = Arena(Ann=human(buy("NIGHTVISION", 0, roll, name="Owl")))
    assert not on(arena)
    arena.do("Ann", "switch", argument="owl on", activation=faces)
    assert bool(on(arena)) == works


@pytest.mark.parametrize(("faces", "taken"), [((2, 2, 2), 9), ((5, 5, 5), 14)])
def test_a_defence_that_needs_a_skill_is_rolled_for_each_hit(faces, taken):
    ward = armor(5, buy("REQUIRESASKILLROLL", option="CHAR", COMMENTS="DEX"))
    arena = Arena(Ann=human(zap()), Bo=human(ward, PD=10))
    assert arena.attack("Ann", ZAP, activation=faces, **blow(24, 6)).stun == taken


def aid(*modifiers):
    return buy("AID", 2, *modifiers, name="Cheer", input="STR")


@pytest.mark.parametrize(("metres", "helped"), [(2, ["Bo"]), (4, ["Bo", "Cy"])])
def test_an_area_of_help_covers_the_side_of_its_target(metres, helped):
    cast = {who: human(side="red") for who in ("Bo", "Cy", "Di")}
    arena = Arena(Ann=human(aid(buy("AOE", metres, option="RADIUS"))), **cast)
    assert [e.target for e in of(arena.do("Ann", "invoke cheer", "Bo"), "adjusted")] == helped


@pytest.mark.parametrize(
    ("xmlid", "whom", "refusal"),
    [("ONLYSELF", "Bo", "self_only"), ("ONLYOTHERS", "Ann", "others_only")],
)
def test_an_aid_for_only_some_refuses_the_rest(xmlid, whom, refusal):
    assert outcomes(Arena(Ann=human(aid(buy(xmlid)))).do("Ann", "invoke cheer", whom)) == [refusal]


def search_needs(*senses, attack=()):
    """The PER roll of Bo, who has these senses, to find an invisible attacker."""
    unseen = buy("INVISIBILITY", name="Fade", option="SIGHTGROUP")
    arena = Arena(Ann=human(unseen, zap(*attack)), Bo=human(*senses))
    arena.do("Ann", "switch", argument="fade on")
    return [event.needs for event in of(arena.do("Ann", ZAP), "sensed")]


@pytest.mark.parametrize("xmlid", ["DISCRIMINATORY", "ANALYZESENSE", "RAPID"])
def test_a_finer_sense_helps_to_find_a_foe(xmlid):
    assert search_needs(buy(xmlid, 1, option="HEARINGGROUP")) == [search_needs()[0] + 1]


def test_an_inobvious_attack_gives_no_roll_to_find_its_user():
    assert search_needs(attack=[buy("INVISIBLE", option="OBVIOUSINOBVIOUSONE")]) == []


@pytest.mark.parametrize(
    ("xmlid", "fields", "defence"),
    [
        ("DRAIN", {"input": "STR"}, "POWERDEFENSE"),
        ("FLASH", {"option": "SIGHTGROUP"}, "FLASHDEFENSE"),
        ("MINDCONTROL", {}, "MENTALDEFENSE"),
    ],
)
@pytest.mark.parametrize(
    "advantage", [buy("ARMORPIERCING", 1), buy("PENETRATING", 1), buy("NND", input="breathing")]
)
def test_an_advantage_gets_a_hindrance_past_its_defence(xmlid, fields, defence, advantage):
    def victim(*modifiers):
        power = buy(xmlid, 6, *modifiers, name="Zap", edition=5, **fields)
        points = 12 if xmlid == "FLASH" else 36
        arena = Arena(Ann=human(power, END=60), Bo=human(buy(defence, points), EGO=1))
        arena.do("Ann", ZAP, **blow(36, 6))
        return arena.fight.export("Bo")

    assert victim(advantage) != victim()


@pytest.mark.parametrize(
    ("power", "walks"),
    [
        (aid(), True),
        (aid(buy("RANGED")), False),
        (buy("IMAGES", name="Cheer"), False),
        (buy("IMAGES", 0, buy("NORANGE"), name="Cheer"), True),
    ],
)
def test_help_needs_a_touch_unless_it_is_ranged(power, walks):
    yard = Yard(Ann=at("A-1", human(power)), Bo=at("C-1", human()))
    start = yard.place("Ann")
    assert not outcomes(yard.type("Ann", "invoke cheer on Bo"))
    assert (yard.place("Ann") != start) == walks


def test_a_light_takes_away_concealment():
    def cover(lit):
        torch = buy("IMAGES", 0, buy("ONLYTOCREATELIGHT"), name="Torch")
        yard = Yard(["*...."], Ann=at("E-1", human(torch, zap())), Bo=at("A-1", human()))
        if lit:
            yard.type("Ann", "invoke torch on Bo")
        (attack,) = of(yard.type("Ann", "attack zap on Bo"), "attack")
        return attack.ocv.get("cover", 0)

    assert cover(lit=False) < cover(lit=True) == 0


def test_a_spell_cannot_be_a_haymaker():
    def refusals(*modifiers):
        return outcomes(Arena(Ann=human(zap(*modifiers))).do("Ann", "haymaker", options=("zap",)))

    assert (refusals(), refusals(buy("SPELL"))) == ([], ["bad_option"])


def test_an_attack_that_cannot_use_targeting_has_no_location():
    arena = Arena(Ann=human(zap(buy("CANNOTUSETARGETING"))))
    assert arena.attack("Ann", ZAP, **blow(24, 6)).outcome == "hit_anywhere"


@pytest.mark.parametrize("modifiers", [(), (buy("NORMALRANGE"),)])
def test_a_mental_power_of_normal_range_falls_short(modifiers):
    weak = buy("MINDCONTROL", 1, *modifiers, name="Zap")
    yard = Yard(["." * 30], Ann=at("A-1", human(weak)), Bo=at("AD-1", human()))
    assert bool(of(yard.type("Ann", "attack zap on Bo"), "attack")) != bool(modifiers)


@pytest.mark.parametrize("second", [buy("USABLEAS", input="Swimming"), buy("USABLEUNDERWATER")])
def test_a_movement_power_can_be_a_second_one(second):
    def gaits(*modifiers):
        arena = Arena(Ann=human(buy("LEAPING", 20, *modifiers)))
        return physique_of(arena.fight.fighters["Ann"].derived).gaits

    assert gaits(second) == gaits() | {"swimming": 20}


def test_the_levels_of_a_weapon_are_bound_as_it_is():
    def weapon(*of_blade):
        levels = buy("COMBAT_LEVELS", 1, buy("REALWEAPON", id="2"), option="SINGLE")
        return buy("COMPOUNDPOWER", parts=(buy("HKA", 1, *of_blade), levels))

    assert (ruled(weapon(buy("REALWEAPON", id="1"))), ruled(weapon())) == ([], ["REALWEAPON"])


@pytest.mark.parametrize(
    "purchase",
    [
        buy("LEAPING", 20, buy("INCREASEDEND", option="2X")),
        buy("LEAPING", 40, buy("REDUCEDEND", option="HALFEND")),
        buy("STEALTH", 0, buy("COSTSEND")),
        buy("STEALTH", 0, buy("GESTURES")),
    ],
)
def test_a_modifier_that_would_change_nothing_is_ruled(purchase):
    assert ruled(purchase) == [purchase.modifiers[0].xmlid]
