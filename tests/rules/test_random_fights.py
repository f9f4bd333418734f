"""What must hold in any fight."""

import random

import pytest

from mush.engine.count import moment_of, segment_of
from mush.engine.events import Clearance, facts
from mush.engine.inputs import TICK, Edit, EndSegment, Order, Proceed
from tests.rules.arena import LIVE, MODIFIED, Arena, fighter, of, through_json
from tests.rules.test_clock import CHART
from tests.rules.test_wording import MESSAGES

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
ACTIONS = {
    "attack",
    "defend",
    "target",
    "weapon",
    "paramedics",
    "fled",
    "steadied",
    "wind_up",
    "rest",
    "support",
}
STRUGGLES = ("escaped", "struggling")
SEEDS = range(24)


def random_arena(seed):
    rng = random.Random(seed)
    cast = {
        name: fighter(
            rng.choice(list(MODIFIED.species)),
            *rng.sample([key for key in MODIFIED.grantable if key != "speed"], 20),
            weapon=rng.choice([None, *MODIFIED.weapons]),
            SPD=rng.randint(1, 12),
            DEX=rng.randint(12, 15),
        )
        for name in NAMES
    }
    options = {
        "relax_segments": rng.choice([9, 30]),
        **{key: rng.random() < 0.7 for key in ("hit_locations", "automatic_hits")},
    }
    return Arena(
        seed=seed, book=MODIFIED, options=options, **cast, **({"footing": LIVE} if seed % 2 else {})
    )


def random_input(rng, arena):
    who, roll = rng.choice(list(arena.fight.members())), rng.random()
    if roll < 0.35:
        return TICK
    if roll < 0.37:
        return rng.choice([EndSegment(), Proceed(who), Proceed(who, "not_here")])
    if roll < 0.41:
        sheet = arena.fight.export(who)["sheet"]
        sheet["stats"][rng.choice(["STUN", "BODY", "END", "REC", "DEX"])] = rng.randint(1, 40)
        edits = [("sheet", sheet), ("restore", None), ("mend", 3), ("stand_down", None)]
        return Edit(who, *rng.choice([*edits, ("side", rng.choice(["red", None]))]))
    if roll < 0.6 and (legal := arena.fight.legal_orders(who)):
        return rng.choice(legal)
    verbs = (
        ["leave"]
        if roll > 0.995
        else [*arena.mode.verbs, *["strike", "shoot", "grab", "abort"] * 6]
    )
    verb, argument = rng.choice(verbs), rng.choice(["", "", "kill", "50", "p", "dcv", "dam"])
    options = rng.choice([()] * 8 + [("pull",), ("head",), ("low", "pull"), ("spur",)])
    repeat, automatic = rng.random() < 0.3, rng.random() < 0.2
    return Order(who, verb, rng.choice([None, *NAMES]), argument, options, repeat, automatic)


def play(arena, seed, steps=300):
    rng = random.Random(seed)
    for _ in range(steps):
        if arena.fight.over:
            return
        given = random_input(rng, arena)
        yield given, arena.apply(given)


def _takes_a_phase(event, events):
    if event.type == "attack":  # A haymaker was paid for as it began, and an area is one attack.
        first = next(attack for attack in of(events, "attack") if attack.who == event.who)
        return event is first and event.action != "haymaker"
    return event.type in ACTIONS or (event.type == "freed" and event.outcome in STRUGGLES)


@pytest.mark.parametrize("seed", SEEDS)
def test_holds_are_mutual_and_what_lingers_stays_in_bounds(seed):
    arena = random_arena(seed)
    for _ in play(arena, seed):
        everyone = arena.fight.fighters
        for me in everyone.values():
            if me.holding:
                assert everyone[me.holding].held_by == me.id
                assert me.state == "ok" and not me.held_by
            if me.held_by:
                assert everyone[me.held_by].holding == me.id and me.up
            assert me.entangle_body > 0 or me.entangle_body == me.entangle_defence == 0
            assert min(me.profile.stats.values()) >= 0
            assert not me.winding or me.lands_at >= arena.fight.now
            assert all(n <= MODIFIED.grantable[key].charges for key, n in (me.used or {}).items())


@pytest.mark.parametrize("seed", SEEDS)
def test_gauges_stay_in_bounds_and_match_the_state(seed):
    arena = random_arena(seed)
    for _ in play(arena, seed):
        for who in arena.fight.members():
            me = arena[who]
            assert -40 <= me["stun"] <= me["maxstun"]
            assert 0 <= me["end"] <= me["maxend"]
            assert me["body"] <= me["maxbody"]
            if me["state"] != "dead":
                assert me["body"] > -me["maxbody"]
                assert me["stun"] <= 0 if me["state"] == "out" else me["stun"] >= 0
            if me["state"] in ("out", "dead"):
                assert not (me["queued"] or me["standing"] or me["maneuver"] or me["phase_held"])
    assert of(arena.log, "attack")


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_acts_without_a_phase_or_recovers_twice_in_a_turn(seed):
    arena = random_arena(seed)
    charts = {who: CHART[arena.fight.export(who)["sheet"]["stats"]["SPD"]] for who in NAMES}
    last, ahead = {}, {}
    for _, events in play(arena, seed):
        for event in events:
            if event.type == "abort":  # The defence that follows spends a Phase yet to come.
                ahead[event.who] = (event.at_segment - event.segment - 1) % 12 + 1
            if _takes_a_phase(event, events):
                now = moment_of(event.turn, event.segment) + ahead.pop(event.who, 0)
                if event.who in last:
                    since = range(last[event.who] + 1, now + 1)
                    assert any(segment_of(moment) in charts[event.who] for moment in since)
                last[event.who] = now
    assert last
    for who in NAMES:
        times = arena.times("recovery", who)
        assert times == sorted({(turn, 12) for turn, _ in times})


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_a_restart_after_every_input_changes_nothing(seed):
    arena, restarted = random_arena(seed), random_arena(seed)
    for given, events in play(arena, seed, 200):
        restarted.restart()
        assert restarted.apply(given) == events
    assert through_json(restarted.fight.snapshot()) == through_json(arena.fight.snapshot())


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_happens_is_json_and_has_words(seed):
    arena = random_arena(seed)
    for _, events in play(arena, seed):
        for event in events:
            if known := facts(event, Clearance.REFEREE, str):
                assert through_json(known) == known
                wording = MESSAGES[event.type]
                assert "outcome" not in known or known["outcome"] in wording


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_no_legal_order_is_refused(seed):
    arena = random_arena(seed)
    for step, _ in enumerate(play(arena, seed, 100)):
        who = NAMES[step % len(NAMES)]
        if step % 7 == 0 and who in arena.fight.members():
            for order in arena.fight.legal_orders(who):
                copy = arena.mode.restore(arena.fight.snapshot())
                assert not of(copy.apply(order), "refused"), order
