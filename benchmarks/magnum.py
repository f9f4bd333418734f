"""How often Magnum's tactical bot beats random play, and the CPU time of its phases."""

import argparse
import json
import statistics
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files

from mush.bots.policy import Prompter, ask, bot_dice
from mush.bots.styles import styles_for
from mush.bots.worker import BotWorker, Question, without_dice
from mush.datafile import read_toml
from mush.engine.events import is_refusal
from mush.engine.fight import Fight, FightKind
from mush.engine.inputs import MAP, PASS, SETUP, Arrange, Join, Order, Timeout
from mush.ground.layout import load_map, read_layout
from mush.modes import load_mode

SIDES, MAPS, ROUNDS = ("red", "blue"), ("ruins", "foundry"), 40
TIMED_PHASES = 8  # Of each match. Later ones seldom have all eight standing.
MODE = load_mode("magnum")
STYLES = styles_for(MODE.rules)
_SQUAD = read_toml(files("mush_data") / "scenarios/magnum-bots.toml")["fighters"].values()
KITS = [{k: v for k, v in unit.items() if k != "bot"} for unit in _SQUAD if unit["side"] == "red"]

Think = Callable[[Fight, str], Order | None]


def match(number: int, units: int) -> tuple[Fight, str]:
    """And the tactical side. Its start, the first move and the map all alternate."""
    fight = MODE.start(number, 0, FightKind.STAGED)
    fight.apply(Arrange(MAP, read_layout(load_map(MAPS[number // 4 % 2], None)).table))
    fight.apply(Arrange(SETUP, {"first": SIDES[number // 2 % 2], "rounds": ROUNDS}))
    for side in SIDES:
        for n in range(units):
            kit = {**KITS[n % len(KITS)], "side": side}
            fight.apply(Join(MODE.recruit(f"{side} {n}", kit, "benchmark")))
    return fight, SIDES[number % 2]


def play_phase(fight: Fight, think: Think, tally: Counter[str]) -> None:
    prompter, wait = Prompter(), fight.waits
    while fight.waits == wait and not fight.over:
        if (who := prompter.next(fight, fight.members())) is None:
            fight.apply(Timeout())
            continue
        order = think(fight, who) or Order(who, PASS)
        events = fight.apply(order)
        tally[order.verb] += 1
        if is_refusal(events, who):
            tally["refused"] += 1
            events = fight.apply(Order(who, PASS))
        prompter.answered(who, events)


def in_process(style: str, seed: int) -> Think:
    dice = bot_dice(seed)
    return lambda fight, who: ask(fight, who, STYLES[style], dice)


def as_a_worker(style: str, spent: list[float]) -> Think:
    """With a snapshot made, sent and restored for each order. `spent` gets the worker's times."""
    bot_worker, digests = BotWorker(), dict[str, str]()

    def think(fight: Fight, who: str) -> Order | None:
        line = Question(MODE, without_dice(fight), who, style, 0).line(digests)
        start = time.process_time()
        answer = json.loads(json.dumps(bot_worker.answer(line)))
        spent.append(time.process_time() - start)
        return Order.from_json(answer["order"])

    return think


def acting(fight: Fight) -> str | None:
    return next((fight.status(who).side for who in fight.waiting_for()), None)


def against_random(number: int) -> tuple[str, Counter[str]]:
    (fight, ours), orders = match(number, len(KITS)), Counter[str]()
    tactical, rival = in_process("tactical", number), in_process("random", number)
    while not fight.over:
        if acting(fight) == ours:
            play_phase(fight, tactical, orders)
        else:
            play_phase(fight, rival, Counter())
    return "won" if fight.winner == ours else "lost" if fight.winner else "drawn", orders


def contest(matches: int, jobs: int) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        results, orders = zip(*pool.map(against_random, range(matches)), strict=True)
    print(f"tactical against random, {matches} matches: {dict(Counter(results))}")
    print(f"its orders: {dict(sum(orders, Counter()).most_common())}")


def phases(matches: int) -> None:
    spent, worker, whole = list[float](), list[float](), list[float]()
    think = as_a_worker("tactical", spent)
    for number in range(matches):
        fight, _ = match(number * 2, 8)
        while not fight.over and fight.waits <= TIMED_PHASES:
            spent.clear()
            units, start = len(fight.waiting_for()), time.process_time()
            play_phase(fight, think, Counter())
            if units == 8:
                worker.append(1000 * sum(spent))
                whole.append(1000 * (time.process_time() - start))
    print(f"{len(whole)} phases of eight units")
    for label, times in (("the worker", worker), ("with snapshots and the rules", whole)):
        print(f"{label}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="against random play")
    parser.add_argument("--timed", type=int, default=4, help="matches of eight a side")
    parser.add_argument("--jobs", type=int, default=2, help="processes for those against random")
    options = parser.parse_args()
    if options.matches:
        contest(options.matches, options.jobs)
    if options.timed:
        phases(options.timed)


if __name__ == "__main__":
    main()
