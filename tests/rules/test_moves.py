"""The book's common moves, and the effects and modifiers of powers."""

import pytest

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.engine.inputs import Edit
from tests.rules.arena import HIT, MISS, MODIFIED, OUT_OF_COMBAT, Arena, blow, human, of, outcomes


def ready(**cast):
    """On segment 4, when every Human has a Phase."""
    arena = Arena(book=MODIFIED, **cast)
    arena.to(1, 4)
    return arena


def strength(arena, who):
    return arena.fight.view(who).me.derived.stats["STR"]


def test_recover_gives_rec_at_half_dcv_and_stops_standing_when_whole():
    arena = ready(Ann=human(REC=6, STUN=30, END=30, state={"stun": 20, "end": 28}))
    arena.do("Ann", "recover", repeat=True)
    assert (arena["Ann"]["stun"], arena["Ann"]["end"]) == (26, 30)
    assert arena.attack("Bo", hit=MISS).dcv == 3
    assert outcomes(arena.to(1, 8), "cancelled") == ["done"]


def test_abort_defends_at_once_and_costs_the_next_phase():
    arena = ready()
    arena.do("Ann", "strike", hit=MISS)
    assert outcomes(arena.do("Ann", "abort")) == ["cannot_abort"]
    arena.tick()
    assert outcomes(arena.do("Ann", "abort", argument="kick")) == ["not_a_defence"]
    arena.do("Ann", "abort")
    assert arena.attack("Bo", hit=MISS).dcv == 8
    assert arena["Ann"]["next_phase"] == 12
    arena.tick()
    assert outcomes(arena.do("Ann", "abort", argument="block")) == ["cannot_abort"]


def test_a_haymaker_adds_four_classes_and_lands_as_the_next_segment_ends():
    arena = ready(Ann=human(STR=15))
    arena.do("Ann", "haymaker", **blow(7, 7))
    assert arena.attack("Bo", hit=MISS).dcv == 0
    assert not of(arena.tick(), "attack")
    (attack,) = of(arena.tick(), "attack")
    assert (attack.segment, attack.damage) == (5, "7d6 normal")


@pytest.mark.parametrize(("verb", "dice"), [("grab", {"hit": HIT}), ("strike", blow(18))])
def test_a_haymaker_is_spoiled_by_a_grab_or_a_stunning(verb, dice):
    arena = ready(Ann=human(CON=5), Bo=human(STR=15))
    arena.do("Ann", "haymaker")
    arena.do("Bo", verb, **dice)
    assert not of(arena.tick(3), "attack")


def test_a_grab_holds_until_a_contest_of_strength_is_tied_or_won():
    arena = ready(Ann=human(STR=10), Bo=human(STR=10))
    assert arena.attack("Ann", "grab", hit=HIT).needs == 10
    for verb in ("strike", "dodge", "leave"):
        assert outcomes(arena.do("Bo", verb)) == ["restrained"]
    lost = arena.do("Bo", "escape", strength=(1, 3), resist=(3, 3))
    assert outcomes(lost, "freed") == ["struggling"]
    arena.to(1, 8)
    assert outcomes(arena.do("Bo", "escape", strength=(3, 3), resist=(3, 3)), "freed") == [
        "escaped"
    ]
    assert arena["Ann"]["conditions"] == arena["Bo"]["conditions"] == []


def test_a_hold_ends_on_release_and_when_the_holder_relaxes():
    arena = ready()
    arena.do("Ann", "grab", hit=HIT)
    assert outcomes(arena.do("Ann", "release"), "freed") == ["released"]
    assert outcomes(arena.do("Ann", "release")) == ["not_holding"]
    arena.to(1, 8)
    arena.do("Ann", "grab", hit=HIT)
    assert outcomes(arena.tick(30), "freed") == ["released"]


@pytest.mark.parametrize(("grip", "outcome"), [((1, 3), "disarm"), ((3, 3), "resisted")])
def test_a_disarm_must_beat_the_grip(grip, outcome):
    arena = ready(Ann=human(STR=10), Bo=human(STR=10, weapon="phaser"))
    assert outcomes(arena.do("Bo", "disarm")) == ["unarmed"]
    events = arena.do("Ann", "disarm", hit=HIT, damage=(3, 3), resist=grip)
    assert outcomes(events, "hindered") == [outcome]
    assert (arena["Bo"]["weapon"] is None) == (outcome == "disarm")


@pytest.mark.parametrize(
    ("aim", "ocv", "region", "location"),
    [
        ("head", -8, (), "head"),
        ("chest", -3, (), "chest"),
        ("foot", -8, (), "feet"),
        ("leg", -6, (), "legs"),
        ("high", -2, (4, 4), "shoulder"),
        ("low", -2, (6, 6), "feet"),
        ("top", -4, (3,), "hand"),
    ],
)
def test_placed_shots(aim, ocv, region, location):
    arena = ready(Ann=human(DEX=30))
    attack = arena.attack("Ann", options=(aim,), hit=HIT, region=region)
    assert (attack.ocv["placed"], attack.location) == (ocv, location)


def test_a_pulled_punch_halves_body_for_one_ocv_in_five_classes():
    attack = ready(Ann=human(STR=50), Bo=human(PD=2)).attack(
        "Ann", options=("pull",), **blow(30, 10)
    )
    assert (attack.ocv["pulled"], attack.stun, attack.body) == (-2, 28, 4)


def test_in_a_fight_levels_move_with_the_next_action():
    arena = ready(Ann=human("hth 4", STR=15))
    assert of(arena.do("Ann", "levels"), "levels")[0].allocation == "HTH 4/0/0"
    assert outcomes(arena.do("Ann", "levels", argument="hth 4/1/0")) == ["bad_levels"]
    arena.do("Ann", "levels", argument="hth 1/1/2")
    assert arena.attack("Bo", hit=MISS).dcv == 5
    attack = arena.attack("Ann", hit=MISS)
    assert (attack.ocv["levels"], attack.damage) == (1, "4d6 normal")
    arena.to(1, 8)
    assert arena.attack("Bo", hit=MISS).dcv == 6


def test_only_a_better_roll_of_healing_adds_more():
    arena = ready(Ann=human("heal", SPD=12), Bo=human(REC=0, state={"stun": 5, "body": 5}))
    for faces, gauges in [((3, 3), (11, 7)), ((2, 2), (11, 7)), ((6, 6), (17, 9))]:
        arena.do("Ann", "heal", "Bo", damage=faces)
        assert arena.gauges("Bo")[:2] == gauges
        arena.tick()


def test_healing_the_unhurt_uses_up_nothing():
    arena = ready(Ann=human("heal"))
    assert outcomes(arena.do("Ann", "heal", repeat=True), "cancelled") == ["done"]
    assert "healed" not in arena.fight.export("Ann")


def test_aid_stops_at_its_best_roll_and_fades_by_five_a_turn():
    arena = ready(Ann=human("bolster", STR=10))
    arena.do("Ann", "bolster", damage=(5, 5))
    arena.to(1, 8)
    arena.do("Ann", "bolster", damage=(5, 5))
    for expected in (22, 17, 12, 10):
        assert strength(arena, "Ann") == expected
        arena.tick(12)


def test_drain_stops_at_nothing_and_comes_back():
    arena = ready(Ann=human("sap"), Bo=human(STR=10))
    arena.do("Ann", "sap", hit=HIT, damage=(6, 6))
    assert strength(arena, "Bo") == 0
    arena.to(3, 1)
    assert strength(arena, "Bo") == 10


def test_flash_halves_both_values_for_a_segment_a_body():
    arena = ready(Ann=human("dazzle", DEX=16, SPD=12))
    arena.do("Ann", "dazzle", hit=HIT, damage=(1, 1, 1, 3, 3))
    assert sum(arena.attack("Bo", hit=MISS).ocv.values()) == 3
    arena.do("Ann", "strike", repeat=True, hit=MISS)
    assert [attack.dcv for attack in of(arena.tick(3), "attack")] == [3, 3, 5]


def test_an_entangle_pins_until_its_body_is_broken():
    arena = ready(Ann=human("snare"), Bo=human("heal", STR=15))
    arena.do("Ann", "snare", hit=HIT, damage=(3, 3))
    assert outcomes(arena.do("Bo", "heal", "Ann")) == ["restrained"]
    assert outcomes(arena.do("Bo", "escape", strength=(3, 3, 3)), "freed") == ["struggling"]
    arena.to(1, 8)
    assert arena.attack("Ann", hit=MISS).dcv == 0
    assert outcomes(arena.do("Bo", "escape", strength=(3, 3, 3)), "freed") == ["escaped"]


@pytest.mark.parametrize(("verb", "stun", "end"), [("blast", 8, 3), ("lance", 13, 1)])
def test_armor_piercing_and_half_end(verb, stun, end):
    arena = ready(Ann=human(verb, END=30), Bo=human(ED=10))
    assert arena.attack("Ann", verb, **blow(18, 6)).stun == stun
    assert arena["Ann"]["end"] == 30 - end


def test_an_area_catches_every_enemy_at_dcv_three_until_the_charges_run_out():
    arena = ready(Ann=human("bomb", side="red"), Cy=human(), Di=human(side="red"))
    for segment in (8, 12):
        attacks = of(arena.do("Ann", "bomb", hit=MISS), "attack")
        assert [(attack.target, attack.dcv) for attack in attacks] == [("Bo", 3), ("Cy", 3)]
        arena.to(1, segment)
    assert outcomes(arena.do("Ann", "bomb")) == ["no_charges"]
    out_of_combat = Arena(book=MODIFIED, fight_kind=OUT_OF_COMBAT, Ann=None, Bo=None)
    arena.hand_over("Ann", out_of_combat)
    assert outcomes(out_of_combat.tick(48), "renewed") == ["recharged"]


@pytest.mark.parametrize(("roll", "kind"), [((3, 4, 4), "attack"), ((4, 4, 4), "fizzled")])
def test_an_activation_roll_spends_the_charge_either_way(roll, kind):
    arena = ready(Ann=human("spur"))
    assert of(arena.do("Ann", "spur", activation=roll), kind)
    assert arena.fight.export("Ann")["used"] == {"spur": 1}


def test_undoing_a_fight_keeps_what_came_before_it():
    arena = ready(Ann=human("sap", "bomb", SPD=12), Bo=human("bomb", STR=20))
    arena.do("Ann", "sap", hit=HIT, damage=(2, 2))
    arena.do("Bo", "bomb", hit=MISS)
    earlier = arena.fight.export("Bo")
    arena.to(1, 8)
    arena.do("Ann", "sap", hit=HIT, damage=(2, 2))
    arena.do("Bo", "bomb", hit=MISS)
    arena.apply(Edit("Bo", "restore", earlier))
    assert (strength(arena, "Bo"), arena.fight.export("Bo")["used"]) == (16, {"bomb": 1})
    arena.apply(Edit("Bo", "restore", None))
    assert strength(arena, "Bo") == 20 and "used" not in arena.fight.export("Bo")


def bot_plays(arena, style):
    dice = bot_dice(1)
    for _ in range(96):
        for order in bot_orders(arena.fight, {"Bo": styles_for("hero")[style]}, dice):
            arena.apply(order)
        arena.tick()
    assert not of(arena.log, "refused")


@pytest.mark.parametrize("style", ["aggressive", "defensive", "random", "guard"])
def test_a_tired_bot_rests_and_escapes(style):
    arena = ready(Ann=human(STR=5, PD=99), Bo=human("mescape", state={"end": 0}))
    arena.do("Ann", "grab", hit=HIT)
    bot_plays(arena, style)
    assert of(arena.log, "rest") and "escaped" in outcomes(arena.log, "freed")


@pytest.mark.parametrize("style", ["aggressive", "defensive", "random"])
@pytest.mark.parametrize("weapon", ["prod", "derringer"])
def test_a_bot_fights_on_when_its_charges_are_gone(style, weapon):
    arena = ready(Ann=human(PD=99, ED=99), Bo=human("bomb", weapon=weapon))
    bot_plays(arena, style)
    assert style == "random" or len(of(arena.log, "attack")) > 10
