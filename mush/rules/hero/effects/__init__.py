"""What powers do. Each module here registers effects, and is found without being listed."""

from mush.rules.hero.conditions import Condition, TimedCondition, condition
from mush.rules.hero.damage import Protection
from mush.rules.hero.powers import Attack, Hindrance, Power, Support, effect

__all__ = [
    "Attack",
    "Condition",
    "Hindrance",
    "Power",
    "Protection",
    "Support",
    "TimedCondition",
    "condition",
    "effect",
]
