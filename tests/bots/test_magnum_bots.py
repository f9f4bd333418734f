"""Magnum's bots: what they do in set pieces, and against each other."""

import attrs
import pytest

from mush.bots.magnum.styles import STYLES
from mush.bots.policy import Asked, Prompter, ask, bot_dice
from mush.engine.dice import Dice
from mush.engine.events import is_refusal
from mush.engine.fight import FightKind
from mush.engine.inputs import MAP, SETUP, Arrange, Edit, Join, Timeout
from mush.ground.layout import load_map, read_layout
from mush.modes import load_mode
from tests.statuses import status_in

MODE = load_mode("magnum")
OPEN = ["." * 20] * 7
PENS = ["." * 16 + "^..."] * 7  # Nobody east of the rock can be seen or reached.
AWAY = {"side": "blue", "place": "T-1"}


def stage(rows, setup=None, zones=None, seed=1, **fighters):
    table = {"name": "Test", "tile_feet": 4, "starts": {"any": "A-1"}, "zones": zones or {}}
    table = {**table, "levels": [{"tiles": "\n".join(rows)}]} if rows else load_map("ruins", None)
    fight = MODE.start(seed, 0, FightKind.STAGED)
    fight.apply(Arrange(MAP, read_layout(table).table))
    fight.apply(Arrange(SETUP, setup or {}))
    for who, own in fighters.items():
        fight.apply(Join(MODE.recruit(who, {"side": "red", "weapon": "carbine", **own}, "test")))
    return fight


def play(fight, rounds, **styles):
    """Those with no style stand idle. It gives the tactical bots' orders, none of them refused."""
    prompter, dice, given, last = Prompter(), bot_dice(1), [], fight.round + rounds
    while not fight.over and fight.round < last:
        if (who := prompter.next(fight, styles)) is None:
            fight.apply(Timeout())
            continue
        order = ask(fight, who, STYLES[styles[who]], dice)
        events = fight.apply(order) if order else None
        prompter.answered(who, events)
        if styles[who] == "tactical":
            assert not is_refusal(events, who), events[0]
            given.append(order)
    return given


def verbs(orders):
    return [order.verb for order in orders]


@pytest.mark.parametrize("seed", range(4))
def test_tactical_beats_random(seed):
    ours, theirs = ("red", "blue")[:: 1 if seed % 2 else -1]
    kits = {"A": {}, "B": {"weapon": "smg", "items": {"frag": 1}}, "C": {"weapon": "shotgun"}}
    squad = {side + n: {"side": side, **kits[n]} for side in (ours, theirs) for n in kits}
    fight = stage(None, {"first": (ours, theirs)[seed // 2]}, seed=seed, **squad)
    play(fight, 40, **{who: "tactical" if who.startswith(ours) else "random" for who in squad})
    assert fight.winner == ours


def test_the_same_view_gives_the_same_order_whatever_is_unseen():
    orders = set()
    for seed, place in enumerate(("T-1", "R-7", "S-4")):
        fight = stage(PENS, seed=seed, Ann={"place": "B-4"}, Bo={**AWAY, "place": place})
        orders.add(repr(STYLES["tactical"](Asked("Ann", fight.view("Ann"), Dice(seed), list))))
    assert len(orders) == 1


def test_it_closes_to_its_weapons_range_before_it_shoots():
    fight = stage(OPEN, Ann={"place": "A-4", "weapon": "smg"}, Bo={**AWAY, "place": "J-4"})
    assert verbs(play(fight, 1, Ann="tactical"))[:2] == ["move", "shoot"]
    assert 2 <= fight.field.distance(fight.units["Ann"].cell, fight.units["Bo"].cell) <= 4


def test_it_backs_off_with_a_long_gun():
    fight = stage(OPEN, Ann={"place": "H-4", "weapon": "sniper_rifle"}, Bo={**AWAY, "place": "I-4"})
    play(fight, 1, Ann="tactical")
    assert fight.field.distance(fight.units["Ann"].cell, fight.units["Bo"].cell) > 2


def test_it_steps_behind_cover():
    rows = [*OPEN[:2], "..x" + "." * 17, *OPEN[3:]]
    fight = stage(rows, Ann={"place": "B-4"}, Bo={**AWAY, "place": "G-3", "weapon": "machine_gun"})
    play(fight, 1, Ann="tactical")
    assert status_in(fight, "Ann")["place"] == "B-3"


@pytest.mark.parametrize(("friend", "first"), [("A-1", "throw"), ("F-3", "shoot")])
def test_it_throws_at_a_group_unless_a_friend_is_near_it(friend, first):
    foes = {"Bo": {**AWAY, "place": "G-4"}, "Cy": {**AWAY, "place": "G-5"}}
    fight = stage(OPEN, Ann={"place": "B-4", "items": {"frag": 1}}, Di={"place": friend}, **foes)
    assert next(v for v in verbs(play(fight, 1, Ann="tactical")) if v != "move") == first


def test_it_reloads_and_treats_the_fallen():
    medic = {"place": "A-1", "items": {"medpack": 1}}
    fight = stage(PENS, Ann=medic, Di={"place": "F-5"}, Bo=AWAY)
    ann = fight.units["Ann"]
    ann.guns[ann.held] = attrs.evolve(ann.gun, loaded=0)
    fight.apply(Edit("Di", "harm", (fight.units["Di"].hp, 0)))
    play(fight, 3, Ann="tactical")
    assert fight.units["Ann"].gun.loaded and fight.units["Di"].dying is None
    assert not fight.units["Ann"].items.get("medpack")


def test_a_search_keeps_ap_for_an_intercept():
    fight = stage(["." * 60 + "^."] * 3, Ann={"place": "A-1"}, Bo={**AWAY, "place": "BJ-1"})
    while (order := ask(fight, "Ann", STYLES["tactical"], Dice(1))).verb == "move":
        fight.apply(order)
    ann = fight.units["Ann"]
    assert order.verb == "watch" and ann.max_ap > ann.ap >= MODE.book.weapons["carbine"].ap


def test_a_guard_holds_its_post_until_it_hears_something():
    fight = stage(PENS, Ann={"place": "J-4", "role": "guard"}, Bo=AWAY)
    assert set(verbs(play(fight, 3, Ann="tactical"))) == {"watch"}
    fight.noise(fight.units["Bo"].cell - 5, 20, fight.units["Bo"])
    assert "move" in verbs(play(fight, 1, Ann="tactical"))


def test_a_patrol_walks_its_route_round_and_round():
    route = ["B-2", "F-2", "F-6"]
    fight = stage(PENS, Ann={"place": "B-2", "role": "patrol", "route": route}, Bo=AWAY)
    stops = [order.argument for order in play(fight, 6, Ann="tactical") if order.verb == "move"]
    assert stops == ["F-2", "F-6", "B-2"] * 2


@pytest.mark.parametrize(
    ("door", "kind", "prize", "deed"),
    [
        ("+", "reach", ".", "open"),
        ("L", "reach", ".", "pick"),
        ("+", "destroy", "x", "shoot"),
        ("+", "destroy", "-", "plant"),
    ],
)
def test_it_pursues_its_objective(door, kind, prize, deed):
    rows = ["....^......^.", f"....{door}....{prize}.^.", "....^......^."]
    setup = {"objectives": [{"side": "red", "kind": kind, "zone": "goal", "label": "Do it"}]}
    ann = {"place": "A-1", "items": {"lockpicks": 1, "shaped_charge": 1}}
    fight = stage(rows, setup, {"goal": "J-2"}, Ann=ann, Bo={**AWAY, "place": "M-1"})
    assert deed in verbs(play(fight, 12, Ann="tactical"))
    assert fight.winner == "red" and fight.units["Ann"].up


@pytest.mark.parametrize(("armour", "punches"), [("none", True), ("kevlar", False)])
def test_it_punches_only_what_a_fist_can_hurt(armour, punches):
    foe = {"side": "blue", "place": "B-1", "armour": armour}
    fight = stage(OPEN, Ann={"place": "A-1", "weapon": "fists"}, Gus=foe)
    assert ("strike" in verbs(play(fight, 1, Ann="tactical"))) == punches


def test_it_sneaks_past_a_guard_to_its_objective_without_a_shot():
    rows = ["..^" + "." * 17, *["." * 20] * 2, "^" * 17 + "...", *["." * 20] * 3]
    setup = {"objectives": [{"side": "red", "kind": "reach", "zone": "A-7"}], "briefed": ["red"]}
    scout = {"place": "A-1", "skills": {"fieldcraft": 150}}
    fight = stage(
        ["." * 20, "^" * 15 + "." * 5, *rows[1:]], setup, Ann=scout, Bo=AWAY | {"place": "F-3"}
    )
    given = verbs(play(fight, 12, Ann="tactical"))
    assert fight.winner == "red" and "sneak" in given and "shoot" not in given


@pytest.mark.parametrize("thickness", [1, 2])
def test_it_breaches_a_wall_with_no_door_and_stands_clear(thickness):
    rows = ["." * 10 + "#" * thickness + "." * (6 - thickness) + "^..."] * 7
    setup = {"objectives": [{"side": "red", "kind": "reach", "zone": "O-4"}], "briefed": ["red"]}
    sapper = {"place": "A-1", "skills": {"explosives": 120}, "items": {"dynamite": 3}}
    fight = stage(rows, setup, Ann=sapper, Bo=AWAY)
    assert "plant" in verbs(play(fight, 12, Ann="tactical"))
    assert fight.winner == "red" and fight.units["Ann"].hp == fight.units["Ann"].max_hp
