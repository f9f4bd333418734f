"""The time that a cell of odds takes, and how the tactical bot does against the aggressive one."""

import time

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.engine.fight import FightKind
from mush.engine.inputs import TICK, Join
from mush.rules.hero import odds
from mush.rules.hero.attack_stats import AttackStats, move_for
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import load_rulebook

MATCHES, MOST_SEGMENTS = 1000, 50 * 12


def cell_times(mode: HeroMode) -> None:
    for dice in (3, 12, 20, odds.MOST_DICE):
        stored = mode.recruit("Ann", {"stats": {"STR": 5 * dice}}, "benchmark")
        ann, bo = Fighter.from_json(stored, mode.book), odds.usual(mode.book, "human")
        bo.maneuver = "block"
        move = move_for(ann.derived, "strike")
        assert isinstance(move, AttackStats)
        times = []
        for _ in ("cold", "warm"):
            start = time.process_time()
            odds.chance_to_land(ann, move, bo)
            odds.landed(move, bo)
            times.append(1000 * (time.process_time() - start))
        print(f"{move.dice}: {times[0]:.2f} ms cold, {times[1]:.2f} ms cached")


def score(mode: HeroMode, species: str, styles: tuple[str, str], aimed: bool) -> float:
    """The tactical bot's share of the matches, with draws as half."""
    points, bots = 0.0, {style: styles_for(mode.rules)[style] for style in styles}
    states = [
        mode.recruit(
            style, {"species": species} | ({"target": other} if aimed else {}), "benchmark"
        )
        for style, other in (styles, styles[::-1])
    ]
    for seed in range(MATCHES):
        fight, dice = mode.start(seed, 0, FightKind.STAGED), bot_dice(seed)
        for state in states:
            fight.apply(Join(state))
        while not fight.over and fight.now < MOST_SEGMENTS:
            for order in bot_orders(fight, bots, dice):
                fight.apply(order)
            fight.apply(TICK)
        points += 0.5 if fight.winner is None else fight.winner == "tactical"
    return points / MATCHES


def main() -> None:
    mode = HeroMode(load_rulebook())
    cell_times(mode)
    print("Tactical's score: listed first, listed second, and both again already targeted")
    for species in mode.book.species:
        orders = (("tactical", "aggressive"), ("aggressive", "tactical"))
        scores = [score(mode, species, pair, aimed) for aimed in (False, True) for pair in orders]
        print(f"{species}:", *(f"{share:.1%}" for share in scores), flush=True)


if __name__ == "__main__":
    main()
