from itertools import cycle

import pytest

from mush.bots.policy import Prompter, ask, bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.engine.fight import FightKind
from mush.engine.inputs import MAP, PASS, TICK, Arrange, Join, Order, Timeout
from mush.ground.layout import load_map, map_names, read_layout
from mush.modes import load_mode

MODES = {name: load_mode(name) for name in ("hero", "posed")}
STYLES = styles_for("hero")
FIGHTING = ("aggressive", "defensive", "tactical")
ARMED = {"grants": ["phaser"]}


def grid(*rows):
    table = {"name": "Test", "tile_feet": 9, "levels": [{"tiles": "\n".join(rows)}]}
    return read_layout(table).table


def staged(table, mode="hero", seed=1, fight_kind=FightKind.STAGED, **fighters):
    fight = MODES[mode].start(seed, int(fight_kind is FightKind.LIVE), fight_kind)
    if table is not None:
        fight.apply(Arrange(MAP, table))
    for who, description in fighters.items():
        fight.apply(Join(MODES[mode].recruit(who, description, "test")))
    return fight


def play(fight, styles, steps, seed=1):
    """The orders that the bots gave, and the events."""
    bots = {who: STYLES[style] for who, style in styles.items()}
    dice, prompter, orders, events = bot_dice(seed), Prompter(), [], []
    for _ in range(steps):
        if fight.over:
            break
        if fight.timed:
            for order in bot_orders(fight, bots, dice):
                orders.append(order)
                events += fight.apply(order)
            events += fight.apply(TICK)
        elif who := prompter.next(fight, bots):
            orders.append(ask(fight, who, bots[who], dice))
            events += (came := fight.apply(orders[-1]))
            prompter.answered(who, came)
        else:
            events += fight.apply(Timeout())
    return orders, events


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", map_names())
def test_battles_on_the_shipped_maps_end(name, mode):
    teams = {
        f"{side}{n}": {"side": side, **(ARMED if n else {})}
        for side in ("red", "blue")
        for n in range(2)
    }
    fight = staged(load_map(name), mode, **teams)
    play(fight, dict(zip(teams, cycle(FIGHTING))), 3000)
    assert fight.over and fight.winner in ("red", "blue")


@pytest.mark.parametrize("mode", MODES)
def test_a_bot_opens_a_door_to_find_its_enemy(mode):
    table = grid("...^....", "...+....", "...^....")
    fight = staged(table, mode, Bo={"place": "A-1"}, Ann={"place": "H-3"})
    orders, _ = play(fight, {"Bo": "aggressive", "Ann": "dummy"}, 1000)
    assert ("open", "D-2") in [(order.verb, order.argument) for order in orders]
    assert fight.winner == "Bo"


def test_a_bot_charges_down_an_open_lane():
    fight = staged(grid("......"), Bo={"place": "A-1"}, Ann={"place": "E-1"})
    orders, _ = play(fight, {"Bo": "aggressive"}, 24)
    assert "charge" in orders[1].options


def test_an_armed_bot_shoots_from_cover_and_does_not_close_in():
    table = grid("........", "..-.....", "........")
    ann = {"place": "H-2", "stats": {"STUN": 999, "BODY": 999}}
    fight = staged(table, Bo={"place": "A-1", **ARMED}, Ann=ann)
    _, events = play(fight, {"Bo": "aggressive"}, 120)
    assert fight.export("Bo")["place"] == "B-2"
    assert any(event.type == "attack" for event in events)


def test_a_bot_goes_to_where_it_last_saw_its_enemy():
    table = grid("." * 20, "^" * 19 + ".", "^" * 19 + ".", "." * 20)
    fight = staged(table, Bo={"place": "A-1"}, Ann={"place": "T-1"})
    fight.apply(Order("Ann", "sprint", argument="A-4", repeat=True))
    play(fight, {}, 48)
    assert not fight.sees("Bo", "Ann")
    order = ask(fight, "Bo", STYLES["aggressive"], bot_dice(1))
    assert (order.verb, order.argument) == ("sprint", "G-1")


def test_a_bot_calls_out_for_an_armed_ally_who_cannot_see():
    table = grid("..........", "&&&&&&&&&&", "..........")
    bo, cy = {"place": "A-1", "side": "red"}, {"place": "A-3", "side": "red", "height": 4, **ARMED}
    fight = staged(table, Bo=bo, Cy=cy, Ann={"place": "J-1"})
    fight.apply(Order("Cy", "draw", argument="phaser"))
    orders, _ = play(fight, {"Bo": "aggressive"}, 14)
    assert [order.verb for order in orders].count("callout") == 1


@pytest.mark.parametrize("style", STYLES)
def test_bots_hold_still_until_a_live_fight_begins(style):
    fight = staged(
        grid("...."), fight_kind=FightKind.LIVE, Bo={"place": "A-1"}, Ann={"place": "B-1"}
    )
    assert play(fight, {"Bo": style}, 24)[0] == []


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("style", [*FIGHTING, "random"])
def test_the_same_view_gives_the_same_orders(style, mode):
    def orders(east, place):
        rows = [
            f"{west}^{rest}" for west, rest in zip(("..x..", ".....", ".-..."), east, strict=True)
        ]
        fight = staged(grid(*rows), mode, Bo={"place": "A-1"}, Ann={"place": place})
        given, _ = play(fight, {"Bo": style, "Ann": "dummy"}, 150)
        return [order for order in given if order.who == "Bo"]

    first = orders(("....", "....", "...."), "G-1")
    assert any(order.verb == "sprint" for order in first)
    assert first == orders((".#..", ".+.x", "W#.."), "J-3")


def test_in_rounds_a_bot_falls_back_on_the_nearest_enemy_and_always_answers():
    fight = staged(None, "posed", Bo={}, Ann={}, Cy={})
    orders, events = play(fight, {"Bo": "aggressive", "Ann": "dummy", "Cy": "guard"}, 3000)
    blows = [
        order for order in orders if order.who == "Bo" and order.verb != "target" and order.target
    ]
    assert blows and all(order.terms == {"nearest": "enemy"} for order in blows)
    assert {order.verb for order in orders if order.who == "Ann"} == {PASS}
    assert not any(event.type == "defaulted" for event in events)
