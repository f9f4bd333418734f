"""How often Magnum's tactical bots win a mission with no player, and by which objective."""

import argparse
import statistics
from collections import Counter

from magnum import MODE, in_process, play_phase

from mush.combat.missions.file import Catalogue
from mush.engine.fight import FightKind
from mush.engine.inputs import Join
from mush.rules.magnum import objectives


def raid(name: str, squad: list[str], seed: int, orders: Counter[str]) -> tuple[str, int]:
    """How it ends, and in which round. With a `squad`, the other seats are left out."""
    mission, fight = Catalogue(None).load(name), MODE.start(seed, 0, FightKind.STAGED)
    for step in mission.setting.steps:
        fight.apply(step)
    for who, role in mission.roles.items():
        if not (role.seat and squad) or who in squad:
            fight.apply(Join(MODE.recruit(who, role.description | {"side": role.side}, name)))
    think = in_process("tactical", seed)
    while not fight.over:
        play_phase(fight, think, orders)
    if goal := objectives.met(fight):
        return goal.label, fight.round
    standing = {unit.side for unit in fight.units.values() if unit.up}
    return "Out of time" if len(standing) > 1 else f"Only {fight.winner} stands", fight.round


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("squads", nargs="*", default=["all", "Wren", "Finch", "Boone"])
    parser.add_argument("--mission", default="depot")
    parser.add_argument("--raids", type=int, default=30, help="for each squad")
    options = parser.parse_args()
    for squad in options.squads:
        names, orders = [] if squad == "all" else squad.split(","), Counter[str]()
        results = [raid(options.mission, names, seed, orders) for seed in range(options.raids)]
        endings, rounds = zip(*results, strict=True)
        shown = {verb: orders[verb] for verb in ("sneak", "plant", "shoot", "refused")}
        print(f"{squad}: {dict(Counter(endings))}; median round {statistics.median(rounds):g}")
        print(f"  orders of both sides: {shown}", flush=True)


if __name__ == "__main__":
    main()
