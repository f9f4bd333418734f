"""Random live fights, exported and run, come out the same."""

import random
import tomllib

import pytest

from mush.datafile import DataError
from mush.engine.inputs import Remark, Stop
from mush.engine.record import UNDO, Replay
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.outcome import facts_for, standing_in
from mush.lab.scenario import read_scenario
from mush.reports.scenario import as_scenario
from mush.world.combat.watcher import Watcher
from tests.chronicles import chronicle_of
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


class Witness(Watcher):
    """Follows the first fight as it happens, without its record."""

    def __init__(self, table):
        self.table, self.bout, self.over = table, None, False
        self.attacks, self.gauges, self.modes = [], {}, {}
        table.game.referee.watchers.append(self)

    def joined(self, obj, bout):
        self.bout = self.bout or bout

    def ticked(self):
        self.look()

    def look(self):
        mode = self.table.game.referee.mode
        self.modes[mode.digest] = mode
        if self.bout and not self.over:
            fight = self.bout.fight
            self.gauges = {who: standing_in(fight, who).to_json() for who in fight.members()}
            self.over = fight.over or not fight.members()

    def reported(self, events, bout):
        if bout is not None and bout is self.bout:
            self.attacks += [(len(bout.record.in_force()), e) for e in events if e.type == "attack"]
            self.look()

    def undo(self, chance):
        """Back to some step since anyone came or went."""
        record, members = self.bout.record, list(self.bout.fight.members())
        steps = record.in_force()
        kept = max(len(steps) - chance.randint(1, 6), 0)
        earlier = Replay(record, self.modes.get).after(steps[:kept])
        if earlier.begun and list(earlier.members()) == members:
            record.steps.append([UNDO, kept, chance.getrandbits(128)])
            self.bout.fight = Replay(record, self.modes.get).after(record.in_force())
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
    witness = Witness(table)
    players[0]("target Bo", "strike")
    for _ in range(chance.randint(20, 120)):
        witness.look()
        if witness.over:
            break
        for _ in range(chance.randint(0, 2)):
            chance.choice(players)(chance.choice(ORDERS).format(chance.choice([*NAMES, "Imp"])))
        luck = chance.random()
        if luck < 0.12:
            wizard(chance.choice(RULINGS).format(chance.choice(NAMES)))
        witness.look()
        if witness.bout and not witness.over and luck > 0.92:
            witness.bout.apply(Remark("Wizard", 'says "again" \\ ü'))
            witness.undo(chance)
        table.tick()
    if seed % 5 == 0 and not witness.over:
        witness.bout.apply(Stop())
    witness.look()
    names = {obj.ref: obj.name for obj in table.game.referee.characters}
    return witness, chronicle_of(witness.bout.record, names, witness.modes.get)


def blows(events, name_of):
    rows = [{key: facts_for(event, None)[key] for key in COMPARED} for event in events]
    return [{**row, "who": name_of(row["who"]), "target": name_of(row["target"])} for row in rows]


def as_played(name):
    return name.removesuffix(" 2")  # A name like a side's, or a reserved one, gets a number.


@pytest.mark.parametrize("seed", range(20))
def test_an_exported_fight_comes_out_the_same(seed):
    witness, chronicle = random_fight(seed)
    text = as_scenario(chronicle)
    scenario = read_scenario(tomllib.loads(text), "export")
    outcome = run(scenario, seed=seed + 1)

    fought = [entry for entry in outcome.log if getattr(entry, "type", "") == "attack"]
    assert fought
    assert blows(fought, as_played) == blows((e for _, e in witness.attacks), chronicle.name_of)
    final = {as_played(who): one.to_json() for who, one in outcome.fighters.items()}
    for who, gauges in witness.gauges.items():
        assert final[chronicle.name_of(who)] == gauges
    assert len(scenario.expectations) == 1 + 4 * len(final)
    assert unmet(scenario.expectations, outcome) == outcome.warnings == []
    assert not any(str(secret) in text for secret in chronicle.record.seeds())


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
