"""Players with random purchases fight in a whole game, with a GM, restarts and a replay."""

import random
import re
import tomllib

import pytest

from commands.hero import hero_view
from mush.combat.archive import history_from
from mush.engine.inputs import MAP, MODE
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import read_scenario
from mush.reports.account import typed
from mush.reports.scenario import as_scenario
from mush.rules.hero.tables import Rules
from tests.commands.test_replays import Cinema, ask, watch
from tests.modes.cast_hero_map import TABLE
from tests.modes.superfight import random_line, sheet
from tests.rules.arena import buy

NAMES = ("Ann", "Bo", "Cy")
QUESTIONS = (
    "+status",
    "+odds",
    "+odds {name}",
    "+sheet",
    "look Bo",
    "help {name}",
    "+preview {order}",
)
_KEY = re.compile(r"\b(?:attack|invoke) [a-z]+_[a-z]", re.IGNORECASE)


def seated(table):
    return {name: table.viewer(name) for name in NAMES}, table.wizard()


def play(seed, steps=60):
    rng, mapped, posed = random.Random(seed), seed // 3 % 2, seed // 6 % 2
    table = Cinema(hero__rules=list(Rules)[seed % 3].value)
    players, wizard = seated(table)
    wizard("@dig/teleport Pit", "@combat mock")
    room = table.game.world.get(wizard.obj.location)
    room.data |= {MODE: "posed" if posed else "hero"} | ({MAP: TABLE} if mapped else {})
    wizard("@desc here=A pit.", "home")
    for name, player in players.items():
        table.game.fights.edit(player.obj, "sheet", sheet(rng, samples=False).to_json())
        wizard(f"@teleport *{name}={room.ref}")
    before = {name: hero_view(table.game, p.obj).me.vitals() for name, p in players.items()}
    for name, foe in zip(NAMES, ("Bo", "Ann", "Ann"), strict=True):
        players[name](f"strike {foe}")
    for _ in range(steps):
        player, roll = players[rng.choice(NAMES)], rng.random()
        me = hero_view(table.game, player.obj).me
        order = random_line(rng, me, [*table.game.mode.verbs], mapped).replace("_", " ")
        if roll < 0.25:
            name = rng.choice([*me.derived.loadout.items]).split(" ")[1].replace("_", " ")
            order = rng.choice(QUESTIONS).format(name=name, order=order)
        elif roll < 0.28:
            wizard("+gm/undo Pit", "+gm Pit", "+gm/resume Pit")
        elif roll < 0.3:
            table = Cinema(table.disk, table.monotonic(), **table.overrides)
            players, wizard = seated(table)
            continue
        told = player(order)
        assert not _KEY.search(told), f"{order}: {told}"
        wizard("+gm/step Pit", "+gm/resume Pit") if posed and roll > 0.7 else table.tick()
        ask(player, "Combat.Ask", {"tile": "B-2"})
    wizard("+gm/end Pit", *(f"@teleport *{name}=here" for name in NAMES))
    table.let_it_stand()
    table.tick(36)
    for name, player in players.items():
        me = hero_view(table.game, player.obj).me
        assert me.up and not me.conditions, (name, me.conditions)
        assert me.derived.switches or me.vitals() == before[name]
        if "Pit" in player("+combat/log"):
            assert not _KEY.search(player("+combat/log 1"))
            watch(player)
    if table.disk.read(1):
        written = as_scenario(history_from(table.disk.read(1)))
        scenario = read_scenario(tomllib.loads(written), "export.toml")
        assert not (wrong := unmet(scenario.expectations, run(scenario))), wrong


@pytest.mark.parametrize("seed", [1, 4, 8, 11])
def test_nothing_raises_no_key_shows_and_a_mock_fight_is_undone(seed):
    play(seed)


def test_a_bought_attack_goes_by_its_name_in_odds_status_and_reports():
    table = Cinema()
    players, wizard = seated(table)
    ann = players["Ann"]
    wizard("@dig/teleport Pit", "@combat open", "@teleport *Ann=here", "@teleport *Bo=here")
    plain = hero_view(table.game, ann.obj).me.derived.sheet.to_json()
    bought = [buy("ENERGYBLAST", 2, name=name).to_json() for name in ("Martial Strike", "Kick")]
    table.game.fights.edit(ann.obj, "sheet", plain | {"purchases": bought, "edition": 6})
    assert "MARTIAL STRIKE is queued" in ann("attack martial strike on Bo")
    assert re.search("Queued: +MARTIAL STRIKE", ann("+status"))
    for asked in ("martial strike", "attack martial strike", "attack kick", "kick", "moveby"):
        assert "Lands%" in ann(f"+odds {asked}"), asked
    order = {"verb": "attack", "argument": "kick", "target": "Bo", "options": ["head"]}
    assert typed(order, str) == "attack/head kick on Bo"
