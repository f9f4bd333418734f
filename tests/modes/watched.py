"""Each random fight is played once, and what was seen serves every property that only looks."""

from functools import cache
from typing import NamedTuple

from tests.modes.random_fight import fights
from tests.statuses import status_in


class Step(NamedTuple):
    """An input, its events, and how the fight then stood."""

    given: object
    events: list
    timed: bool
    over: bool
    waits: int
    waiting: list
    status: dict
    vitals: dict
    places: list  # Of those on their feet, if there is a map.
    orders_of_the_dead: dict


def _step(fight, given, events, mapped):
    status = {who: status_in(fight, who) for who in fight.members()}
    states = {who: each["state"] for who, each in status.items()}
    return Step(
        given,
        list(events),
        fight.timed,
        fight.over,
        fight.waits,
        list(fight.waiting_for()),
        status,
        {who: dict(fight.vitals(who)) for who in status},
        [fight.export(who)["place"] for who in status if mapped and states[who] == "ok"],
        {who: list(fight.legal_orders(who)) for who in status if states[who] == "dead"},
    )


@cache
def _played(name):
    played = []
    for run in fights(name):
        mapped = bool(run.fight.picture(None, whole=True))
        played.append((run, [_step(run.fight, given, events, mapped) for given, events in run]))
    return played


def watched_fights(name):
    """Each of the cast's fights, finished, with its steps."""
    for run, steps in _played(name):
        print("seed", run.input_log.seed)  # The last one shown is the one that failed.
        yield run, steps
