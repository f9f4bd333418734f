"""What is typed in a posed fight."""

from mush.engine.inputs import PASS, Order
from mush.engine.verbs import ArgumentKind, Verb

POSED = "posed"
MARK = "mark"
AT, FAVOUR, ELSE, NEAREST = "at", "favour", "else", "nearest"
HEAL, BELOW, WITH = "heal", "below", "with"
SPELLINGS = {"favor": FAVOUR, "else attack": ELSE}

CLAUSES = {
    AT: ArgumentKind.WORD,
    FAVOUR: ArgumentKind.WORD,
    "favor": ArgumentKind.WORD,
    "else attack": ArgumentKind.OPPONENT,  # Before ELSE, which it starts with.
    ELSE: ArgumentKind.OPPONENT,
    NEAREST: ArgumentKind.WORD,
    HEAL: ArgumentKind.PATIENT,
    BELOW: ArgumentKind.WORD,
    WITH: ArgumentKind.WORD,
}
CONDITIONS = frozenset(CLAUSES) - {AT, WITH}

VERBS = (
    Verb(PASS, ArgumentKind.NOTHING, "In a posed fight, hold your Phase and let the round go on."),
    Verb(
        MARK,
        ArgumentKind.OPPONENT,
        "In a posed fight, lie in wait: the attack is made if they come within its reach before"
        " your next turn.",
        form="<name> WITH <attack> [AT <tile>]",
    ),
)


def term(order: Order, word: str) -> str | None:
    return order.terms.get(word) if order.terms else None


def is_conditional(order: Order) -> bool:
    return order.terms is not None and not CONDITIONS.isdisjoint(order.terms)
