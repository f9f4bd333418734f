"""How an order is typed. Live play and scenario files both read orders here."""

import re
from collections.abc import Callable
from contextlib import suppress

from mush.engine.fight import Mode
from mush.engine.inputs import FighterId, Order
from mush.engine.verbs import ArgumentKind, Verb
from mush.names import NoMatch

Finder = Callable[[str, ArgumentKind], FighterId]

REPEAT = "repeat"
_MOST_OPTIONS = 6
_LONGEST_WORD = 40
# ATTACK Jab WITH Sword ON Bo is read as ATTACK Jab ON Bo WITH Sword.
_ON_AFTER_WITH = re.compile(r'(\swith\s[^"]{1,80}?)(\son\s[^"]{1,80})$', re.IGNORECASE)


class BadOrder(ValueError):
    """Its message is a sentence for the player."""


def verb_of(mode: Mode, line: str) -> Verb | None:
    return mode.verbs.get(line.strip().partition(" ")[0].partition("/")[0].lower())


def is_reserved(mode: Mode, line: str) -> bool:
    """Whether it starts with a verb that no alias, exit or new entry may stand in front of."""
    return (verb := verb_of(mode, line)) is not None and not verb.gives_way


def usage(verb: Verb) -> str:
    if verb.named and not verb.form:
        return f"{verb.name.upper()} <power> [ON <name>]"
    tail = {
        ArgumentKind.NOTHING: "",
        ArgumentKind.WORD: " [<what>]",
        ArgumentKind.ANYONE: " <name>",
        ArgumentKind.OPPONENT: " [<name>]",
        ArgumentKind.PATIENT: " <name>",
    }
    return verb.name.upper() + (f" {verb.form}" if verb.form else tail[verb.takes])


def parse_order(mode: Mode, who: FighterId, line: str, find: Finder) -> Order:
    """Read `VERB[/option...] [argument] [clause...]`.

    `find` names a fighter, or raises `NoMatch`.
    """
    head, _, argument = line.strip().partition(" ")
    name, *options = head.lower().split("/")
    if (verb := mode.verbs.get(name)) is None:
        raise BadOrder(f'"{name[:_LONGEST_WORD]}" is not an order.')
    if len(options) > _MOST_OPTIONS:
        raise BadOrder(f"An order takes at most {_MOST_OPTIONS} switches.")
    argument = _ON_AFTER_WITH.sub(r"\2\1", argument) if verb.named else argument
    argument, terms = _clauses(mode, verb, argument.strip(), find)
    target = None
    if argument and verb.takes is ArgumentKind.NOTHING:
        raise BadOrder(f"{verb.name.upper()} takes nothing after it.")
    if verb.named:
        argument, target = _named(argument, verb, find)
    elif argument and verb.takes is not ArgumentKind.WORD:
        argument, target = "", find(argument, verb.takes)
    others = tuple(option[:_LONGEST_WORD] for option in options if option != REPEAT)
    return Order(
        who, verb.name, target, argument[:_LONGEST_WORD], others, REPEAT in options, terms=terms
    )


def _named(text: str, verb: Verb, find: Finder) -> tuple[str, FighterId | None]:
    """The name, and the fighter after its last ON. In quotes, a name may hold any word."""
    if found := re.fullmatch(r'("[^"]*"|[^"]*)\s+on\s+(.+)', text, re.IGNORECASE):
        return found[1].strip('"'), find(found[2], verb.takes)
    return text.strip('"'), None


def _clauses(mode: Mode, verb: Verb, text: str, find: Finder) -> tuple[str, dict[str, str] | None]:
    """The argument, and the clauses after it. A whole name, such as Man at Arms, is not split."""
    starts = rf"(?:^|[\s,]+)({'|'.join(mode.clauses)})\s+"
    quoted = text[: text.find('"', 1) + 1] if verb.named and text.startswith('"') else ""
    parts = re.split(starts, text.removeprefix(quoted), flags=re.IGNORECASE)
    if not mode.clauses or len(parts) == 1:
        return text, None
    if not verb.named and verb.takes not in (ArgumentKind.NOTHING, ArgumentKind.WORD):
        with suppress(NoMatch):
            find(text, verb.takes)
            return text, None
    terms: dict[str, str] = {}
    for word, value in zip(map(str.lower, parts[1::2]), parts[2::2], strict=True):
        if word in terms:
            raise BadOrder(f"An order can say {word.upper()} only once.")
        takes, value = mode.clauses[word], value.strip(" ,")
        terms[word] = value[:_LONGEST_WORD] if takes is ArgumentKind.WORD else find(value, takes)
    return (quoted + parts[0]).strip(" ,"), terms


def written(mode: Mode, order: Order, name_of: Callable[[FighterId], str]) -> str:
    """The line that gives this order."""
    first, _, key = order.verb.partition(" ")
    words = ["/".join((first, *order.options, *[REPEAT] * order.repeat))]
    if (verb := mode.verb_for(order.verb)) and verb.named:
        words += key or order.argument, "on" * bool(order.target)
        words.append(name_of(order.target) if order.target else "")
    else:
        words.append(name_of(order.target) if order.target else order.argument)
    for word, value in (order.terms or {}).items():
        words += word, value if mode.clauses[word] is ArgumentKind.WORD else name_of(value)
    return " ".join(filter(None, words))
