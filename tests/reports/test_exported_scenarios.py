"""Random live fights, exported and run, come out the same."""

import random
import tomllib

import pytest

from mush.combat.listener import FightListener
from mush.datafile import DataError
from mush.engine.input_log import UNDO, Replay
from mush.engine.inputs import Remark, Stop
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.outcome import facts_for, standing_in
from mush.lab.scenario import read_scenario
from mush.reports.scenario import as_scenario
from tests.chronicles import history_of
from tests.table import Table

NAMES = ("Ann", "Bo", "Cy", "Winner")
ORDERS = (
    *["strike {}", "strike/repeat {}", "kick/high {}", "haymaker {}", "bolt {}", "grab {}"] * 2,
    *["shoot {}", "target {}", "dodge", "block", "abort", "recover", "escape", "cancel"],
    *["draw phaser", 'draw "x  Y', "out", "arena", "arena", "+side Ann", "+side red"],
)
RULINGS = (
    *["@damage {}=4", "@grant {}=armor 2", "@setstat {}/SPD=4", "@species {}=caitian"],
    *["@heal {}", "@teleport {}=#0", "@define power bolt=level=3", "@define power bolt=level=5"],
)
COMPARED = ("turn", "segment", "who", "target", "action", "rolls", "hit", "stun", "body")


class Witness(FightListener):
    """Follows the first fight as it happens, without its record."""

    def __init__(self, table):
        self.table, self.room_fight, self.over = table, None, False
        self.attacks, self.gauges, self.modes = [], {}, {}
        table.game.listeners.add(self)

    def joined(self, obj, room_fight):
        self.room_fight = self.room_fight or room_fight

    def ticked(self):
        self.look()

    def look(self):
        mode = self.table.game.mode
        self.modes[mode.digest] = mode
        if self.room_fight and not self.over:
            fight = self.room_fight.fight
            self.gauges = {who: standing_in(fight, who).to_json() for who in fight.members()}
            self.over = fight.over or not fight.members()

    def reported(self, events, room_fight):
        if room_fight is not None and room_fight is self.room_fight:
            self.attacks += [
                (len(room_fight.input_log.in_force()), e) for e in events if e.type == "attack"
            ]
            self.look()

    def undo(self, chance):
        """Back to some step since anyone came or went."""
        input_log, members = self.room_fight.input_log, list(self.room_fight.fight.members())
        steps = input_log.in_force()
        kept = max(len(steps) - chance.randint(1, 6), 0)
        earlier = Replay(input_log, self.modes.get).after(steps[:kept])
        if earlier.begun and list(earlier.members()) == members:
            input_log.steps.append([UNDO, kept, chance.getrandbits(128)])
            self.room_fight.fight = Replay(input_log, self.modes.get).after(input_log.in_force())
            self.attacks = [(at, event) for at, event in self.attacks if at <= kept]


def random_fight(seed):
    chance = random.Random(seed)
    table = Table(game__seed=seed + 987_654, hero__hit_locations=bool(seed % 2))
    wizard = table.wizard("@define power bolt=label=fire bolt effect=blast amount=5 level=4")
    players = [table.player(name, "arena") for name in NAMES]
    wizard("arena", "@create Imp", "@npc Imp=human", "@npc/bot Imp=random", "drop Imp")
    for name in NAMES:
        wizard(*(f"@grant {name}={key}" for key in ("bolt", "phaser")), f"@setstat {name}/STUN=60")
    table.tick(chance.randint(0, 30))
    wizard("@damage Bo=7")
    result_of = Witness(table)
    players[0]("target Bo", "strike")
    for _ in range(chance.randint(20, 120)):
        result_of.look()
        if result_of.over:
            break
        for _ in range(chance.randint(0, 2)):
            chance.choice(players)(chance.choice(ORDERS).format(chance.choice([*NAMES, "Imp"])))
        luck = chance.random()
        if luck < 0.12:
            wizard(chance.choice(RULINGS).format(chance.choice(NAMES)))
        result_of.look()
        if result_of.room_fight and not result_of.over and luck > 0.92:
            result_of.room_fight.apply(Remark("Wizard", 'says "again" \\ ü'))
            result_of.undo(chance)
        table.tick()
    if seed % 5 == 0 and not result_of.over:
        result_of.room_fight.apply(Stop())
    result_of.look()
    names = {obj.ref: obj.name for obj in table.game.fighters.characters}
    return result_of, history_of(result_of.room_fight.input_log, names, result_of.modes.get)


def blows(events, name_of):
    rows = [{key: facts_for(event, None)[key] for key in COMPARED} for event in events]
    return [{**row, "who": name_of(row["who"]), "target": name_of(row["target"])} for row in rows]


def as_played(name):
    return name.removesuffix(" 2")  # A name like a side's, or a reserved one, gets a number.


@pytest.mark.parametrize("seed", range(20))
def test_an_exported_fight_comes_out_the_same(seed):
    result_of, history = random_fight(seed)
    text = as_scenario(history)
    scenario = read_scenario(tomllib.loads(text), "export")
    outcome = run(scenario, seed=seed + 1)

    fought = [entry for entry in outcome.log if getattr(entry, "type", "") == "attack"]
    assert fought
    assert blows(fought, as_played) == blows((e for _, e in result_of.attacks), history.name_of)
    final = {as_played(who): one.to_json() for who, one in outcome.fighters.items()}
    for who, gauges in result_of.gauges.items():
        assert final[history.name_of(who)] == gauges
    assert len(scenario.expectations) == 1 + 4 * len(final)
    assert unmet(scenario.expectations, outcome) == outcome.warnings == []
    assert not any(str(secret) in text for secret in history.input_log.seeds())


def test_the_random_fights_reach_every_kind_of_step():
    text = "".join(as_scenario(random_fight(seed)[1]) for seed in range(6))
    for kind in ("join", "leave", "edit", "data", "stop", "order"):
        assert f'host = "{kind}"' in text
    for key in ("tie = ", "automatic = true", "[data.options]", "[data.powers]", "queued"):
        assert key in text


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ('[[orders]]\nat = "1.1"\nhost = "jion"', "orders[1].host: there is no such step"),
        ('[[orders]]\nat = "1.1"\nhost = "leave"', "orders[1].who: is missing"),
        ('[[orders]]\nat = "1.1"\nwho = "A"', "orders[1].do: is missing"),
        ('[[orders]]\nat = "1.1"\nwho = "A"\nhost = "edit"\nvalues.change = "x"', "'x' is missing"),
        ("[fighters.C.state]\nstun = 1", "fighters.C.state: does not fit"),
        ('[live]\nstart = "2.1"\nend = "1.1"', "live.end: must be from"),
        ('[[rolls]]\nat = "1.1"\nwho = "A"', "give either"),
        ('[[rolls]]\nat = "1.1"\nwho = "A"\ndice.hit = [1, 2, 9]', "a die shows 1 to 6"),
        ("[data.powrs]\nx = 1", "data.powrs: unknown key"),
    ],
)
def test_a_mistake_is_named(written, said):
    with pytest.raises(DataError) as caught:
        run(read_scenario(tomllib.loads(f"[fighters.A]\n[fighters.B]\n{written}"), "file"))
    assert said in str(caught.value)
