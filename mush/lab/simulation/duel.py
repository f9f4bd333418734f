"""A duel that a running game asks for, under its own rules."""

from importlib.resources import files

import attrs

from mush.bots.styles import styles_for
from mush.combat.setting import Setting
from mush.engine.inputs import Json
from mush.lab.scenario import load_scenario
from mush.lab.simulation.report import counted
from mush.lab.simulation.single import summary
from mush.lab.simulation.tally import sides_of, tally_fights
from mush.modes import mode_from_data

PLAIN_DUEL = files("mush_data") / "scenarios" / "sim-plain.toml"


def answer(request: Json) -> list[str]:
    """The lines of the report."""
    mode = mode_from_data(request["mode"], request["rules"])
    fighters, style = request["fighters"], request["bot"]
    bots = dict.fromkeys(fighters, styles_for(mode.rules)[style])
    scenario = attrs.evolve(
        load_scenario(PLAIN_DUEL), setting=Setting(mode), fighters=fighters, bots=bots
    )
    tally = tally_fights(scenario, scenario.seed, range(request["fights"]))
    title = f"{' against '.join(fighters)}: {counted(tally.fights)} between {style} bots"
    return summary(title, tally, sides_of(scenario), scenario.seed).lines()
