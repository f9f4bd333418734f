"""The rulings of a firefight: phases, shots, stealth, wounds and kit."""

import pytest

from mush.engine.events import Clearance
from mush.engine.inputs import Edit, Leave, Order
from mush.modes import mode_from_data
from tests.magnum.skirmish import Skirmish, blue, kinds, mode, red, told

WALLED = ["....#.....", "....#.....", ".........."]
SHOT = Order("Ann", "shoot", "Bo")


def duel(ann=None, bo=None, **more):
    return Skirmish(Ann=red("A-2", **ann or {}), Bo=blue("E-2", **bo or {}), **more)


def attack(events):
    (found,) = (event for event in events if event.type == "attack")
    return found


def test_the_initiator_goes_first_and_the_others_have_no_ap_yet():
    game = duel(setup={"first": "Blue"})
    assert game.fight.waiting_for() == ["Bo"]
    assert (game["Ann"].ap, game["Bo"].ap) == (0, 16)
    assert kinds(game.do("Ann", "crouch")) == ["refused.not_your_phase"]


def test_a_phase_ends_when_all_of_its_units_are_done():
    game = duel(Cy=red("A-1"))
    game.do("Cy", "pass")
    assert game.fight.waiting_for() == ["Ann"]
    game.do("Ann", "watch")
    assert (game.fight.waiting_for(), game.fight.waits) == (["Bo"], 1)


def test_ap_carry_over_up_to_45():
    game = duel()
    game.wait(2)
    assert game["Ann"].ap == 32
    game.wait(2)
    assert game["Ann"].ap == 45


def test_the_round_limit_ends_it():
    game = duel(setup={"rounds": 2})
    assert "fight_end.drawn" not in kinds(game.wait(3))
    assert kinds(game.wait())[-1] == "fight_end.drawn"


def test_the_previewed_chance_is_the_one_rolled():
    shown = duel().fight.preview(SHOT)
    assert (shown.chance, shown.cost) == (0.44, "5 AP")  # (122 + 25 - 26) x 0.357
    assert attack(duel().do("Ann", "shoot", "Bo", hit=(44,))).hit
    assert not attack(duel().do("Ann", "shoot", "Bo", hit=(45,))).hit


@pytest.mark.parametrize(
    ("row", "label", "value"),
    [("...-.", "Cover", "-25%"), ("....*", "Concealment", "-20%"), ("." * 9, "Range", "-45%")],
)
def test_the_ground_and_the_range_are_listed_modifiers(row, label, value):
    place = f"{'ABCDEFGHI'[len(row) - 1]}-1"
    shown = Skirmish([row], Ann=red("A-1"), Bo=blue(place)).fight.preview(SHOT)
    assert dict(shown.notes)[label] == value
    assert shown.chance < 0.44


def test_a_burst_is_rolled_per_bullet_and_is_one_event():
    game = duel(fixed={"penetration": 1, "damage": 1})
    shot = attack(game.do("Ann", "shoot", "Bo", "burst", hit=(44, 40, 35)))  # Needs 44, 39, 35.
    assert (shot.outcome, shot.hits, shot.shots) == ("burst_hit", 2, 3)
    assert shot.damage == 2 * 8  # 5 rolled, at penetration level 4: 160%.
    assert (game["Bo"].hp, game["Ann"].gun.loaded, game["Ann"].ap) == (51 - 16, 17, 8)


def test_armour_that_absorbs_the_penetration_stops_the_bullet():
    game = duel(bo={"armour": "kevlar"}, fixed={"penetration": 1, "hit": 1})
    assert attack(game.do("Ann", "shoot", "Bo")).outcome == "stopped"
    assert (game["Bo"].hp, game["Bo"].bleeding) == (51, 0)


def test_a_wound_moves_morale_and_bleeds_each_round():
    game = duel(fixed={"hit": 1, "damage": 1, "penetration": 1})
    game.do("Ann", "shoot", "Bo")
    assert (game["Ann"].morale, game["Bo"].morale, game["Bo"].hp) == (41 + 3, 41 - 6, 43)
    game.wait(3)
    assert game["Bo"].hp == 43 - 2 * 2


def test_an_unseen_victim_is_not_given_away_by_morale_or_kills():
    game = Skirmish(WALLED, Ann=red("A-1"), Bo=blue("F-1"), Cy=blue("J-1"))
    ann, morale = game["Ann"], game["Ann"].morale
    assert not game.fight.side_sees("red", game["Bo"])
    game.fight.hurt(game["Bo"], game["Bo"].hp, by=ann)
    assert (game["Bo"].up, ann.morale, ann.kills) == (False, morale, 0)


def test_the_fallen_die_after_five_rounds_unless_stabilised():
    game = duel(Cy=blue("L-1"), Di=blue("L-3"))
    for who in ("Cy", "Di"):
        game.fight.apply(Edit(who, "harm", (99, 0)))
    game.fight.heal(game["Di"], 0)
    game.wait(8)
    assert game["Cy"].state == "out"
    game.wait()
    assert (game["Cy"].state, game["Di"].state) == ("dead", "out")


@pytest.mark.parametrize(("roll", "panics"), [(1, False), (100, True)])
def test_below_no_morale_a_failed_check_loses_the_phase(roll, panics):
    game = duel(fixed={"nerve": roll, "intercept": 100})
    game.fight.apply(Edit("Bo", "harm", (0, 50)))
    assert ("suffered.panicked" in kinds(game.wait())) == panics
    assert game.fight.waiting_for() == ["Ann" if panics else "Bo"]
    assert (game["Bo"].place != "E-2") == panics


def test_leftover_ap_intercept_a_walk_and_halt_it():
    game = duel(fixed={"intercept": 1, "hit": 100})
    game.do("Ann", "watch")
    events = kinds(game.do("Bo", "move", "H-2"))
    assert events == ["moved.halted", "intercept", "attack.miss"]
    assert (game["Bo"].place, game["Ann"].ap) == ("F-2", 11)
    game["Ann"].ap = 4
    assert kinds(game.do("Bo", "move", "H-2")) == ["moved.move"]


def test_a_walk_goes_as_far_as_its_ap_and_as_previewed():
    game = duel()
    shown = game.fight.preview(Order("Ann", "sneak", argument="L-1"))
    moved = game.do("Ann", "sneak", "L-1")[2]
    assert (moved.outcome, tuple(moved.path)) == ("short", shown.path)
    assert shown.cost == f"{16 - game['Ann'].ap} AP"


@pytest.mark.parametrize(("roll", "noticed"), [(1, False), (100, True)])
def test_a_step_into_sight_is_a_challenge_and_halts_at_a_new_enemy(roll, noticed):
    game = Skirmish(WALLED, fixed={"stealth": roll}, Ann=red("D-1"), Bo=blue("J-1"))
    assert not game.fight.sees("Ann", "Bo")
    events = game.do("Ann", "move", "J-3")
    assert "moved.halted" in kinds(events) and game.fight.sees("Ann", "Bo")
    assert game.fight.sees("Bo", "Ann") == noticed
    assert any(fact["type"] == "moved" for fact in told(events, "Bo")) == noticed


@pytest.mark.parametrize(
    ("tile", "roll", "stirs"), [("J-3", 1, True), ("J-3", 100, False), ("C-1", 1, False)]
)
def test_only_an_unnoticed_walk_through_an_enemys_view_is_told_as_a_movement(tile, roll, stirs):
    game = Skirmish(WALLED, fixed={"stealth": roll}, Ann=red("D-1"), Bo=blue("J-1"))
    assert ("spotted.movement" in kinds(game.do("Ann", "sneak", tile))) == stirs


def test_a_shot_gives_a_hidden_unit_away():
    game = Skirmish(WALLED, fixed={"stealth": 1}, Ann=red("D-1"), Bo=blue("J-1"))
    game.do("Ann", "sneak", "J-3")
    assert not game.fight.sees("Bo", "Ann")
    game.do("Ann", "shoot", "Bo")
    assert game.fight.sees("Bo", "Ann")


@pytest.mark.parametrize(("gait", "heard"), [("move", True), ("sneak", False)])
def test_a_walk_is_heard_through_a_wall_farther_than_a_sneak(gait, heard):
    game = Skirmish(WALLED, fixed={"stealth": 100}, Ann=red("B-1"), Bo=blue("F-1"))
    assert ("heard.steps" in kinds(game.do("Ann", gait, "C-1"))) == heard
    assert bool(game.fight.view("Bo").leads) == heard


def test_reloading_keeps_the_rounds_and_a_magazine_changes_their_kind():
    game = duel({"items": {"magazine": 1}}, fixed={"hit": 100})
    assert kinds(game.do("Ann", "reload")) == ["refused.full"]
    game.do("Ann", "shoot", "Bo")
    game.do("Ann", "reload", "armour p")
    gun = game["Ann"].gun
    assert (gun.ammunition, gun.loaded, gun.spare["fmj"]) == ("armour_piercing", 20, 59)
    assert kinds(game.do("Ann", "reload", "tracer")) == ["refused.no_ammunition"]


def test_dropping_weight_gives_back_ap():
    game = duel({"attributes": {"STR": 1}, "armour": "metal", "sidearm": "smg"})
    slowed = game["Ann"].max_ap
    game.do("Ann", "drop", "carbine")
    assert slowed < game["Ann"].max_ap <= 16
    assert kinds(game.do("Ann", "shoot", "Bo")) == ["refused.no_gun"]
    game.do("Ann", "draw")
    assert game["Ann"].held == "smg"


def test_the_last_side_standing_wins():
    game = duel()
    game.wait()
    assert kinds(game.fight.apply(Leave("Bo"))) == ["departed", "beaten", "fight_end.won"]
    assert game.fight.winner == "red"


def test_new_data_keeps_wounds_and_loses_only_what_it_no_longer_has():
    game = duel({"weapon": "smg", "sidearm": "pistol"})
    game.fight.apply(Edit("Ann", "harm", (7, 0)))
    data = mode().data()
    assert mode().carry_over(game.fight.export("Ann"), mode(), 1) == game.fight.export("Ann")
    del data["weapons"]["smg"]
    heir, _ = mode_from_data("magnum", data).inherit(game.fight)
    assert (heir.units["Ann"].hp, heir.units["Ann"].held) == (44, "pistol")


def test_an_attack_shows_its_odds_only_to_the_one_who_made_it():
    shot = attack(duel().do("Ann", "shoot", "Bo"))
    assert shot.clearance_of("Bo") is Clearance.TARGET
    assert "needs" in told([shot], "Ann")[0] and "needs" not in told([shot], "Bo")[0]
