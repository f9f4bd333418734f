"""The tactical bot against the aggressive one, in mirror matches of each superhero.

Usage: python -m benchmarks.heroes [FIGHTS [FIRST_SEED [RULES [HERO...]]]]
"""

import sys
import time

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.combat.templates import shipped_templates
from mush.engine.fight import FightKind
from mush.engine.inputs import TICK, Join
from mush.rules.hero.derived_stats import derive_stats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.tables import Options, Rules

SIDES, MOST_SEGMENTS = ("tactical", "aggressive"), 600


def main(fights: str = "200", first: str = "0", rules: str = "original", *heroes: str) -> None:
    mode, styles = HeroMode(load_rulebook(Options(rules=Rules(rules)))), styles_for("hero")
    bots = {side: styles[side] for side in SIDES}
    for key, template in shipped_templates(mode, styles).items():
        if not template.sheet.get("purchases") or (heroes and key not in heroes):
            continue
        derived = derive_stats(mode.book, template.sheet)
        joining = {side: Fighter.fresh(side, derived).to_json() for side in SIDES}
        winners, thinking, start = [], 0.0, time.process_time()
        for seed in range(int(first), int(first) + int(fights)):
            fight, dice = mode.start(seed, 0, FightKind.STAGED), bot_dice(seed)
            for side in SIDES[:: 1 if seed % 2 else -1]:
                fight.apply(Join(joining[side]))
            while not fight.over and fight.now < MOST_SEGMENTS:
                before = time.process_time()
                for order in bot_orders(fight, bots, dice):
                    thinking += time.process_time() - before
                    fight.apply(order)
                    before = time.process_time()
                thinking += time.process_time() - before
                fight.apply(TICK)
            winners.append(fight.winner)
        each = 1000 / len(winners)
        print(
            f"{key:12} wins {winners.count('tactical') / len(winners):.1%}, "
            f"{winners.count(None)} undecided; a duel takes "
            f"{(time.process_time() - start) * each:.1f} ms, {thinking * each:.1f} of it thinking"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
