import pytest

from tests.rules.arena import HIT, MISS, Arena, blow, fighter, human, outcomes

# OCV, DCV, and the dice at STR 13.
MANEUVERS = {
    "strike": (0, 0, 3),
    "kick": (0, -5, 4),
    "block": (0, 0, None),
    "dodge": (0, 3, None),
    "dblock": (1, 3, None),
    "mblock": (2, 2, None),
    "mstrike": (0, 2, 5),
    "ostrike": (-2, 1, 7),
    "fstrike": (2, 0, 5),
    "sstrike": (1, -2, 7),
    "dstrike": (1, 3, 3),
    "mdodge": (0, 5, None),
}


def against(maneuver, verb):
    arena = Arena(Ann=human("egoa", weapon="phaser"), Bo=human(maneuver))
    arena.do("Bo", maneuver, hit=MISS)
    return arena.attack("Ann", verb, block=MISS, hit=MISS)


@pytest.mark.parametrize(("dex", "value"), [(14, 5), (10, 3), (13, 4), (17, 6), (1, 0)])
def test_combat_value_is_a_third_of_dex_to_the_nearest(dex, value):
    assert Arena(Ann=human(DEX=dex)).attack("Ann").needs == 11 + value - 5
    assert Arena(Bo=human(DEX=dex)).attack("Ann").needs == 11 + 5 - value


def test_mental_attacks_use_ego_on_both_sides():
    arena = Arena(Ann=human("egoa", EGO=20), Bo=human(EGO=8, DEX=30))
    assert arena.attack("Ann", "egoa").needs == 11 + 7 - 3


@pytest.mark.parametrize(("roll", "hit"), [((3, 4, 4), True), ((4, 4, 4), False)])
def test_a_roll_equal_to_what_is_needed_hits(roll, hit):
    assert Arena().attack("Ann", hit=roll).hit is hit


@pytest.mark.parametrize("automatic", [False, True])
def test_three_and_eighteen_are_automatic_only_by_the_setting(automatic):
    arena = Arena(options={"automatic_hits": automatic}, Bo=human(DEX=60, STR=0))
    assert arena.attack("Ann", hit=HIT, damage=(1, 1, 1)).hit is automatic
    assert arena.attack("Bo", hit=MISS).hit is not automatic


@pytest.mark.parametrize("name", [name for name, row in MANEUVERS.items() if row[2]])
def test_each_strike_has_its_ocv_and_dice(name):
    ocv, _, dice = MANEUVERS[name]
    attack = Arena(Ann=human(name)).attack("Ann", name, hit=HIT)
    assert (attack.needs, len(attack.rolls["damage"])) == (11 + ocv, dice)


@pytest.mark.parametrize("name", MANEUVERS)
def test_each_maneuver_guards_against_hands_and_only_a_block_is_rolled(name):
    ocv, dcv, _ = MANEUVERS[name]
    attack = against(name, "strike")
    assert attack.needs == 11 - dcv
    assert attack.block_needs == (11 + ocv if "block" in name else None)


@pytest.mark.parametrize("name", MANEUVERS)
def test_only_dodges_count_at_range_and_nothing_against_the_mind(name):
    shot, thought = against(name, "shoot"), against(name, "egoa")
    assert shot.needs == 13 - (MANEUVERS[name][1] if "dodge" in name else 0)
    assert (thought.needs, thought.block_needs, shot.block_needs) == (11, None, None)


@pytest.mark.parametrize("name", MANEUVERS)
def test_everyone_has_the_four_basic_maneuvers_and_no_others(name):
    basic = name in ("strike", "kick", "block", "dodge")
    assert outcomes(Arena().do("Ann", name)) == ([] if basic else ["not_known"])


def test_case_20_a_dodge_stays_in_force_until_the_next_action():
    watchers = {name: human(state={"target": "Ann"}) for name in ("Cy", "Di")}
    arena = Arena(**watchers)
    arena.to(1, 4)
    arena.do("Ann", "dodge")
    arena.to(1, 7)
    assert arena.attack("Bo", hit=MISS).needs == 8
    arena.to(1, 8)
    assert arena.attack("Cy", hit=MISS).needs == 8
    arena.do("Ann", "target", "Di")
    assert arena.attack("Di", hit=MISS).needs == 11


def test_dblocks_ocv_does_not_help_the_next_move():
    arena = Arena(Ann=human("dblock"))
    arena.do("Ann", "dblock")
    arena.to(1, 4)
    assert arena.attack("Ann").needs == 11


def test_shooting_gives_no_dcv_modifier():
    arena = Arena(Ann=human(weapon="phaser"))
    arena.do("Ann", "dodge")
    arena.to(1, 4)
    arena.do("Ann", "shoot", hit=MISS)
    assert arena.attack("Bo").needs == 11


def test_a_block_rolls_against_every_attack_and_if_it_fails_the_attacker_still_rolls():
    arena = Arena(Ann=human("fstrike", SPD=12))
    arena.do("Bo", "block")
    seen = []
    for block, hit in (((3, 3, 3), HIT), ((3, 3, 4), MISS), ((3, 3, 4), HIT)):
        attack = arena.attack("Ann", "fstrike", block=block, hit=hit)
        seen.append((attack.block_needs, attack.blocked, attack.hit))
        arena.tick()
    assert seen == [(9, True, False), (9, False, False), (9, False, True)]


@pytest.mark.parametrize(
    ("skill", "helped"),
    [
        ("hth", {"strike", "mstrike"}),
        ("martial", {"mstrike"}),
        ("ranged", {"shoot"}),
        ("mental", {"egoa"}),
        ("combat", {"strike", "mstrike", "shoot", "egoa"}),
    ],
)
def test_skill_levels_add_to_the_attacks_that_they_cover(skill, helped):
    for verb, plain in {"strike": 11, "mstrike": 11, "shoot": 13, "egoa": 11}.items():
        arena = Arena(Ann=human(f"{skill} 2", "mstrike", "egoa", weapon="phaser"))
        assert arena.attack("Ann", verb).needs == plain + 2 * (verb in helped)


def test_skill_levels_add_to_dcv_and_to_blocks():
    arena = Arena(Bo=human("dcv 2", "hth 1"))
    arena.do("Bo", "block")
    attack = arena.attack("Ann", **blow(3))
    assert (attack.block_needs, attack.needs) == (12, 9)


@pytest.mark.parametrize(("species", "value"), [("human", 5), ("caitian", 6), ("gorn", 3)])
def test_species_have_the_originals_combat_values(species, value):
    assert Arena(Ann=fighter(species)).attack("Ann").ocv["OCV"] == value
