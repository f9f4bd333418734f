"""A board fight set up in one line, with turns in the order that the fighters are given."""

from functools import cache

from mush.engine.fight import FightKind
from mush.engine.inputs import SETUP, Arrange, Join, Order
from mush.modes import load_mode
from mush.rules.board.shape import name_of

SHIPPED = cache(lambda: load_mode("board"))


def hero(place, archetype="tank", **more):
    """Who can do everything."""
    actions = [*SHIPPED().book.actions, "shield"]
    plain = {"side": "party", "archetype": archetype, "health": 50, "level": 5, "actions": actions}
    return plain | {"place": place} | more


def foe(place, monster="goblin", **more):
    return {"side": "foes", "monster": monster, "health": 50, "place": place} | more


def staged(surfaces=None, *, setup=None, seed=1, mode=None, ordered=True, **fighters):
    mode = mode or SHIPPED()
    fight = mode.start(seed, 1, FightKind.STAGED)
    setup = setup or {"encounters": [{"surfaces": surfaces or {}}]}
    fight.apply(Arrange(SETUP, {"party": "party", **setup}))
    for who, description in fighters.items():
        fight.apply(Join(mode.recruit(who, description, "test")))
    if ordered:
        fight.order.sort(key=list(fighters).index)
    return fight


def order(who, verb, aim=None, **dice):
    forced = {label: (face,) for label, face in dice.items()} or None
    if verb == "move":
        return Order(who, verb, argument=aim)
    if aim and "-" in aim:
        return Order(who, verb, terms={"at": aim}, dice=forced)
    return Order(who, verb, aim, dice=forced)


def do(fight, who, verb, aim=None, **dice):
    events = fight.apply(order(who, verb, aim, **dice))
    assert events[0].type != "refused", events[0]
    return events


def refusal(fight, who, verb, aim=None):
    before = fight.snapshot()
    (event,) = fight.apply(order(who, verb, aim))
    assert fight.snapshot() == before
    return event.outcome


def ground(fight):
    return {name_of(cell): name for cell, name in fight.surfaces.items()}


def health(fight, who):
    return fight.vitals(who)["health"]
