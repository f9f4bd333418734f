"""A fight of any mode, played in the game, comes out the same as an exported scenario."""

import random

import pytest

from mush.combat.archive import history_from
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import load_scenario
from tests.table import Table

MISSIONS = {"crypt": "crypt", "mirror": "crypt", "depot": "depot", "skirmish": "depot"}
ROOMS = ("arena", "salon", "ruins")  # On the clock, posed, and on a map.


def play(table, wizard, players, chance, steps):
    """Random legal orders, with a ruling now and then."""
    for _ in range(steps):
        for player in players:
            room_fight, fight, _, who = table.game.fighters.controlled(player.obj)
            if room_fight is None:
                continue
            orders = fight.legal_orders(who)
            blows = [order for order in orders if order.target]
            if orders and who in fight.waiting_for():
                table.game.orders.give(
                    player.obj, chance.choice(chance.choice([blows or orders, orders]))
                )
        table.tick()
        if chance.random() < 0.08:
            wizard(chance.choice(["+gm/undo", "+gm/step"]), "+gm/resume")


def check(table, wizard, folder):
    wizard("+gm/end", "+combat/log/scenario 1")
    scenario = load_scenario(next(folder.iterdir()))
    outcome = run(scenario)
    assert unmet(scenario.expectations, outcome) == []
    entries = history_from(table.disk.read(1)).entries
    live = [event.facts for entry in entries if not entry.undone for event in entry.events]
    blows = [(facts["turn"], facts["segment"], facts["hit"]) for facts in live if "hit" in facts]
    assert [(e.turn, e.segment, e.hit) for e in outcome.log if hasattr(e, "hit")] == blows
    return blows


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mission", MISSIONS)
def test_a_mission(tmp_path, mission, seed):
    table, room = Table(game__export_folder=tmp_path, game__seed=seed), MISSIONS[mission]
    wizard, ann = table.wizard(room), table.player("Ann", room, f"+mission/start {mission}")
    play(table, wizard, [ann], random.Random(seed), 30)
    blows = check(table, wizard, tmp_path)
    assert blows or room == "depot"  # Its squads may not have met yet.


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("room", ROOMS)
def test_a_rooms_fight(tmp_path, room, seed):
    table = Table(game__export_folder=tmp_path, game__seed=seed)
    wizard = table.wizard(room, "@combat open")
    players = [table.player(name, room) for name in ("Ann", "Bo", "Cy")]
    for player, foe in zip(players, ("Bo", "Cy", "Ann"), strict=True):
        player(f"strike/repeat {foe}")
    table.tick(8)
    play(table, wizard, players, random.Random(seed), 30)
    assert check(table, wizard, tmp_path)
