"""The board's search: its speed, its strength, and the segment clock next door while it thinks."""

import argparse
import math
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice, pairwise

import attrs
from load.fights import log_in_fighters, prepare, set_on
from load.servers import Segment

from mush.bots.board.model import Model
from mush.bots.board.search import Search
from mush.bots.board.styles import DIFFICULTIES, STYLES
from mush.bots.policy import ask, bot_dice
from mush.engine.events import is_refusal
from mush.engine.fight import Fight, FightKind
from mush.engine.inputs import Join
from mush.modes import load_mode
from mush.rules.board.book import load_book
from mush.rules.board.view import View

MODE, BOOK, SIDES = load_mode("board"), load_book(), ("red", "blue")
COLUMNS = {"front": ("DE", "CF"), "back": ("BG", "AH")}  # Each with its mirror image.
SEGMENT_SECONDS = 0.25
MOST_POSITIONS = 100_000  # A search that needs more counts as one that never ends.


def mirror(seed: int) -> Fight:
    """Four archetypes drawn at random, against the same four with the same health and places."""
    draw, fight = random.Random(seed), MODE.start(seed, 0, FightKind.STAGED)
    keys, rows = draw.sample(sorted(BOOK.archetypes), 4), draw.sample(range(1, 5), 4)
    columns = [draw.choice(COLUMNS[BOOK.archetypes[key].rank]) for key in keys]
    for half, side in enumerate(SIDES):
        for key, row, column in zip(keys, rows, columns, strict=True):
            kind = BOOK.archetypes[key]
            health = BOOK.rules.base_health + kind.attributes.constitution * (kind.die + 1) // 2
            kit = {"archetype": key, "health": health, "place": f"{column[half]}-{row}"}
            fight.apply(Join(MODE.recruit(f"{side} {key}", kit | {"side": side}, "benchmark")))
    return fight


def turns(fight: Fight, styles: dict[str, str], seed: int) -> Iterator[View]:
    """Play it out with a style for each side, giving the view before each turn."""
    dice = bot_dice(seed)
    while not fight.over:
        who = fight.waiting_for()[0]
        yield fight.view(who)
        order = ask(fight, who, STYLES[styles[fight.status(who).side]], dice)
        if order is None or is_refusal(fight.apply(order), who):
            raise SystemExit(f"Match {seed}: {order} was refused.")


def mid_fight() -> Iterator[View]:
    """One position from each match, 4 to 19 turns in, with all eight still standing."""
    for seed in count():
        styles = dict.fromkeys(SIDES, ("random", "easy", "normal")[seed % 3])
        view = next(islice(turns(mirror(seed), styles, seed), 4 + seed % 16, None), None)
        if view is not None and len(view.fighters) == 8:
            yield view


def speed(positions: int) -> None:
    opponent = attrs.evolve(BOOK.opponents["hard"], depth=4, positions=MOST_POSITIONS)
    seconds, visited, choices, completed = [], [], [], []
    for view in islice(mid_fight(), positions):
        start, model = time.process_time(), Model(view)
        verdict = Search(model, opponent).best()
        seconds.append(time.process_time() - start)
        completed.append(seconds[-1] if verdict.depth == 4 else math.inf)
        visited.append(verdict.positions)
        choices.append(len(model.moves(model.start)))
    within = sum(each <= BOOK.opponents["hard"].positions for each in visited)
    print(
        f"depth 4 in {positions} positions of {min(choices)} to {max(choices)} moves "
        f"(mean {statistics.mean(choices):.0f}): median {statistics.median(completed):.3f} s, "
        f"{sum(each < 1 for each in completed)} under a second, "
        f"{completed.count(math.inf)} given up; "
        f"median {statistics.median(visited):,.0f} positions, "
        f"{sum(visited) / sum(seconds):,.0f} a second; {within} within hard's budget"
    )


def contest(ours: str, theirs: str, matches: int) -> None:
    """Each line-up is played twice with the same dice, and the styles change sides."""
    results, start = Counter[str](), time.process_time()
    for number in range(matches):
        seed, side = divmod(number, 2)
        fight = mirror(seed)
        for _ in turns(fight, {SIDES[side]: ours, SIDES[1 - side]: theirs}, seed):
            pass
        results["won" if fight.winner == SIDES[side] else "lost" if fight.winner else "drawn"] += 1
        if number % 10 == 9:
            print(f"  {ours} against {theirs} so far: {dict(results)}", file=sys.stderr)
    took = time.process_time() - start
    print(
        f"{ours} against {theirs}, {matches} matches: {dict(results)} in {took:.0f} s", flush=True
    )


def next_door(seconds: float) -> None:
    """A Hero duel's clock, first by itself and then while hints are asked for without a pause."""
    with Segment("--segment-seconds", str(SEGMENT_SECONDS), "--seed", "1") as server:
        prepare(server.database, 2)
        wizard = server.start().wizard()
        set_on(log_in_fighters(server, 2), range(2))
        server.reset_clock(wizard)
        server.crowd.run(seconds)
        print(f"the duel alone, ms: {server.clock(wizard)}")
        wizard.ask("@mission mirror\r\n+mission/start mirror", "'s turn:")
        server.reset_clock(wizard)
        hints, ends = 0, time.monotonic() + seconds
        while time.monotonic() < ends:
            wizard.ask("hint", "Hint for")
            hints += 1
        print(f"beside {hints} searches, ms: {server.clock(wizard)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("speed", "random", "ladder", "clock")
    parser.add_argument("--only", choices=parts, help="one part; otherwise all")
    parser.add_argument("--styles", nargs="+", choices=DIFFICULTIES, default=DIFFICULTIES)
    parser.add_argument("--positions", type=int, default=100, help="to search four turns deep")
    parser.add_argument("--matches", type=int, default=200, help="for each pair of styles")
    parser.add_argument("--seconds", type=float, default=20, help="of each watch on the clock")
    options = parser.parse_args()
    chosen = [options.only] if options.only else parts
    if "speed" in chosen:
        speed(options.positions)
    if "random" in chosen:
        for style in options.styles:
            contest(style, "random", options.matches)
    if "ladder" in chosen:
        for below, style in pairwise(DIFFICULTIES):
            if style in options.styles:
                contest(style, below, options.matches)
    if "clock" in chosen:
        next_door(options.seconds)


if __name__ == "__main__":
    main()
