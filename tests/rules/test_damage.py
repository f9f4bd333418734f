import pytest

from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import dice_for, read_dice
from tests.rules.arena import BOOK, CHEST, HEAD, HIT, MISS, Arena, fighter, human, outcomes

# Rolls, then the multipliers of killing STUN, normal STUN and BODY.
LOCATIONS = {
    "head": ((3, 4, 5), 5, 2, 2),
    "hand": ((6,), 1, 0.5, 0.5),
    "arm": ((7, 8), 2, 0.5, 0.5),
    "shoulder": ((9,), 3, 1, 1),
    "chest": ((10, 11), 3, 1, 1),
    "stomach": ((12,), 4, 1.5, 1),
    "vitals": ((13,), 4, 1.5, 2),
    "thigh": ((14,), 2, 1, 1),
    "legs": ((15, 16), 2, 0.5, 0.5),
    "feet": ((17, 18), 1, 0.5, 0.5),
}
KILLER = human(weapon="phaser", setting="kill")


def harm(attacker, verb, defender, face=4, location=CHEST, options=None, **dice):
    arena = Arena(Ann=attacker, Bo=defender, options=options)
    attack = arena.attack("Ann", verb, hit=HIT, location=location, damage=(face,) * 12, **dice)
    return attack.stun, attack.body


@pytest.mark.parametrize(
    ("strength", "verb", "dice"),
    [
        *((n, "strike", d) for n, d in ((12, 2), (13, 3), (23, 5), (29, 6), (33, 7), (-5, 0))),
        (15, "kick", 5),
    ],
)
def test_strength_rounds_to_the_nearest_whole_die(strength, verb, dice):
    assert Arena(Ann=human(STR=strength)).attack("Ann", verb, hit=HIT).damage == f"{dice}d6 normal"


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        (Damage.KILLING, {5: "1 pip", 10: "0.5d6", 15: "1d6", 20: "1d6+1", 60: "4d6"}),
        (Damage.NORMAL, {10: "2d6", 11: "2d6+1", 13: "2.5d6", 14: "3d6-1"}),
        (Damage.MENTAL, {20: "2d6", 25: "2.5d6"}),
    ],
)
def test_left_over_points_buy_part_of_a_die(kind, sizes):
    assert {points: str(dice_for(BOOK.tables, kind, points)) for points in sizes} == sizes


def test_a_normal_die_does_body_by_its_face_and_half_a_die_rounds_up():
    def each_face(points):
        return [read_dice(dice_for(BOOK.tables, Damage.NORMAL, points), [n]) for n in range(1, 7)]

    assert each_face(5) == [(1, 0), (2, 1), (3, 1), (4, 1), (5, 1), (6, 2)]
    assert each_face(3) == [(1, 0), (1, 0), (2, 0), (2, 1), (3, 1), (3, 1)]
    assert each_face(6) == [(stun + 1, body) for stun, body in each_face(5)]
    assert each_face(4) == [(stun - 1, body) for stun, body in each_face(5)]


@pytest.mark.parametrize("name", LOCATIONS)
def test_normal_damage_is_multiplied_after_defence_and_killing_before(name):
    rolls, killing, normal, body = LOCATIONS[name]
    for total in rolls:
        roll = tuple((total + n) // 3 for n in range(3))
        assert Arena().attack("Ann", hit=HIT, location=roll).location == name
        stunner, target = human(weapon="phaser"), human("armor 3", ED=4)
        assert harm(stunner, "shoot", target, location=roll) == (int(41 * normal), int(5 * body))
        assert harm(KILLER, "shoot", target, location=roll) == (16 * killing - 3, 13)


def test_a_setting_multiplies_killing_body_by_location():
    options = {"killing_body_by_location": True}
    assert harm(KILLER, "shoot", human("armor 3"), location=HEAD, options=options) == (77, 26)


@pytest.mark.parametrize(("face", "times"), [(1, 1), (2, 1), (3, 2), (6, 5)])
def test_without_locations_the_killing_multiplier_is_a_die_less_one(face, times):
    rest = {"options": {"hit_locations": False}, "multiplier": (face,), "location": HEAD}
    assert harm(KILLER, "shoot", human(), **rest) == (16 * times, 16)
    assert harm(human(), "strike", human(), **rest) == (7, 0)


@pytest.mark.parametrize(
    ("grant", "normal", "resistant"),
    [
        ("mentaldefense 9", 5, 0),
        ("armor 2", 7, 2),
        ("forcefield 3", 8, 3),
        ("resistance 2", 5, 2),
        ("resistance 9", 5, 4),
    ],
)
def test_all_defence_stops_normal_damage_and_only_resistant_stops_killing(grant, normal, resistant):
    defender = human(grant, PD=5, ED=4)
    assert harm(human(), "strike", defender) == (12 - normal, 0)
    assert harm(KILLER, "shoot", defender) == (48 - resistant, 16 - resistant)


def test_defence_never_heals():
    assert harm(human(), "strike", human(PD=99)) == (0, 0)
    assert harm(KILLER, "shoot", human("armor 99")) == (0, 0)


def test_mental_damage_has_no_body_or_location_and_only_mental_defense_stops_it():
    telepath = human("egoa 3")
    assert harm(telepath, "egoa", human("armor 9"), 6, HEAD) == (18, 0)
    assert harm(telepath, "egoa", human("mentaldefense 3", EGO=10), 6) == (13, 0)
    assert Arena(Ann=telepath).attack("Ann", "egoa", hit=HIT).location is None


@pytest.mark.parametrize(
    ("attacker", "verb", "cost"),
    [
        (human(STR=13), "strike", 3),
        (human(STR=12), "kick", 2),
        (human("ostrike", STR=13), "ostrike", 3),
        (human(STR=1), "strike", 1),
        (human("egoa 4"), "egoa", 4),
        (human(weapon="phaser"), "shoot", 0),
        (human(), "dodge", 0),
        (human("forcefield 10"), "dodge", 2),
    ],
)
def test_end_goes_by_ones_own_strength_or_the_powers_points(attacker, verb, cost):
    arena = Arena(Ann=attacker)
    arena.do("Ann", verb, hit=MISS)
    assert arena["Ann"]["maxend"] - arena["Ann"]["end"] == cost


def test_a_force_field_is_down_without_end():
    assert harm(KILLER, "shoot", human("forcefield 10", state={"end": 1})) == (48, 16)


@pytest.mark.parametrize(("end", "refused"), [(2, True), (3, False)])
def test_too_tired_fails_the_order_and_keeps_the_phase(end, refused):
    arena = Arena(Ann=human(state={"end": end}))
    assert outcomes(arena.do("Ann", "strike")) == ["too_tired"] * refused
    assert arena["Ann"]["phase_held"] is refused


def test_a_too_tired_standing_order_waits_for_the_next_recovery():
    arena = Arena(Ann=human(state={"end": 3}))
    arena.do("Ann", "strike", repeat=True, hit=MISS)
    arena.to(2, 1)
    assert arena.times("refused", "Ann") == [(1, 4)]
    assert arena.times("attack", "Ann") == [(1, 1), (2, 1)]


def test_a_phaser_is_drawn_on_stun_and_keeps_its_settings_when_slung():
    arena = Arena(Ann=human("phaser", SPD=12))
    assert outcomes(arena.do("Ann", "shoot")) == ["nothing_to_shoot"]
    shots = []
    for step in ("draw ", "setting kill", "power 50%", "sling ", "draw pha"):
        verb, argument = step.split(" ")
        arena.do("Ann", verb, argument=argument)
        arena.tick()
        shots.append([f"{m.dice} {m.dice.kind}" for m in arena.fight.view("Ann").attacks()][2:])
    assert shots == [["12d6 normal"], ["4d6 killing"], ["2d6 killing"], [], ["2d6 killing"]]


@pytest.mark.parametrize(("percent", "dice"), [(100, 12), (99, 11), (50, 6), (49, 5), (1, 1)])
def test_power_level_scales_damage_classes_down_to_at_least_one(percent, dice):
    arena = Arena(Ann=human(weapon="phaser"))
    arena.do("Ann", "power", argument=str(percent))
    arena.to(1, 4)
    assert arena.attack("Ann", "shoot").damage == f"{dice}d6 normal"


@pytest.mark.parametrize(
    ("attacker", "verb", "options", "damage"),
    [
        (human(weapon="club"), "strike", (), "6d6 normal"),
        (human("mstrike", weapon="club"), "mstrike", (), "8d6 normal"),
        (human(weapon="phaser"), "strike", (), "3d6 normal"),
        (human(weapon="batleth", STR=9), "strike", (), "1.5d6 killing"),
        (human("mstrike", weapon="batleth", STR=5), "mstrike", (), "2d6+1 killing"),
        (human(weapon="knife", STR=60), "strike", (), "1d6+1 killing"),
        (fighter("caitian"), "claw", (), "1d6 killing"),
        (fighter("caitian", "mstrike"), "mstrike", ("claw",), "1d6+1 killing"),
    ],
)
def test_melee_weapons_and_claws_add_to_maneuvers(attacker, verb, options, damage):
    assert Arena(Ann=attacker).attack("Ann", verb, options=options).damage == damage


@pytest.mark.parametrize(
    ("species", "verb", "traits"),
    [
        ("caitian", "claw", ("hand", "killing", "physical")),
        ("borg", "kare", ("ranged", "killing", "energy")),
        ("aurellan", "ebp", ("ranged", "normal", "physical")),
        ("betazoid", "egoa", ("mental", "mental")),
    ],
)
def test_natural_attacks_belong_to_their_species(species, verb, traits):
    arena = Arena(Ann=fighter(species))
    (move,) = [move for move in arena.fight.view("Ann").attacks() if move.verb == verb]
    assert (move.reach, move.dice.kind, move.against)[: len(traits)] == traits
    assert outcomes(arena.do("Bo", verb)) == ["not_known"]
