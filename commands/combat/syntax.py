"""How an order is typed. Live play and scenario files both read orders here."""

from collections.abc import Callable

from mush.engine.fight import Mode, Takes, Verb
from mush.engine.inputs import FighterId, Order

REPEAT = "repeat"
_MOST_OPTIONS = 6
_LONGEST_WORD = 40


class BadOrder(ValueError):
    """Its message is a sentence for the player."""


def verb_of(mode: Mode, line: str) -> Verb | None:
    return mode.verbs.get(line.strip().partition(" ")[0].partition("/")[0].lower())


def usage(verb: Verb) -> str:
    tail = {
        Takes.NOTHING: "",
        Takes.WORD: " [<what>]",
        Takes.ANYONE: " <name>",
        Takes.OPPONENT: " [<name>]",
        Takes.PATIENT: " <name>",
    }
    return verb.name.upper() + tail[verb.takes]


def parse_order(
    mode: Mode, who: FighterId, line: str, find: Callable[[str, Takes], FighterId]
) -> Order:
    """Read `VERB[/option...] [argument]`. `find` names a fighter, or raises `NoMatch`."""
    head, _, argument = line.strip().partition(" ")
    name, *options = head.lower().split("/")
    if (verb := mode.verbs.get(name)) is None:
        raise BadOrder(f'"{name[:_LONGEST_WORD]}" is not an order.')
    if len(options) > _MOST_OPTIONS:
        raise BadOrder(f"An order takes at most {_MOST_OPTIONS} switches.")
    argument, target = argument.strip(), None
    if argument and verb.takes is Takes.NOTHING:
        raise BadOrder(f"{verb.name.upper()} takes nothing after it.")
    if argument and verb.takes is not Takes.WORD:
        argument, target = "", find(argument, verb.takes)
    others = tuple(option[:_LONGEST_WORD] for option in options if option != REPEAT)
    return Order(who, verb.name, target, argument[:_LONGEST_WORD], others, REPEAT in options)
