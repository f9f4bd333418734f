"""The orders of a scenario file: when each is typed, what it means, and the dice it forces."""

import re
from collections.abc import Mapping, Sequence

import attrs

from commands.core.registry import all_commands
from mush.combat.setting import Setting
from mush.datafile import BadValue, suggest
from mush.engine.count import SEGMENTS_PER_TURN, moment_of
from mush.engine.events import Refused
from mush.engine.fight import Mode
from mush.engine.inputs import LEAVE, FighterId, Order
from mush.engine.order_syntax import BadOrder, parse_order, verb_of
from mush.engine.verbs import ArgumentKind
from mush.lab.cast import CONTROL, Cast
from mush.lab.host import Hosted, read_hosted
from mush.names import Ambiguous, NoMatch, suggestion

_MOMENT = re.compile(r"\s*([0-9]{1,9})\.([0-9]{1,9})\s*")
_TALK_MARKS = ('"', ":", ";")
_SESSION_COMMANDS = ("quit", "connect")
_WAYS_OUT = ("home", "out")
_MOST_QUOTED = 40
_MOST_SIDES = 255


@attrs.define
class Misread(Refused):
    """A line that never became an order, and what its player would be told."""

    message: str = ""


@attrs.frozen
class WrittenOrder:
    at: object = None
    who: str | None = None
    do: str | None = None
    dice: dict[str, tuple[int, ...] | int] = attrs.field(factory=dict)
    automatic: bool = False
    host: str | None = None
    values: dict[str, object] = attrs.field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if self.host is not None and (self.do is not None or self.dice or self.automatic):
            raise ValueError("'host' does not go with 'do', 'dice' or 'automatic'")
        if self.host is None and self.values:
            raise ValueError("'values' goes only with 'host'")


@attrs.frozen
class Typed:
    place: str  # Its key in the file.
    moment: int | None  # None: when the fight waits for it.
    who: FighterId
    line: str
    meaning: Order | Misread | Hosted | None  # None for talking and looking.


def read_order(
    base: Mode, setting: Setting, cast: Cast, written: WrittenOrder, number: int
) -> Typed:
    """`base` is the mode before any `data`, and `setting` has the one in force."""
    place, mode = f"orders[{number}]", setting.mode
    moment = None if written.at is None else read_moment(written.at, cast.source, f"{place}.at")
    who = "" if written.who is None else cast.named(written.who, f"{place}.who")
    if written.host is not None:
        hosted = read_hosted(base, setting, written.host, who, written.values, cast.source, place)
        line = _tidied(f"{written.host} {written.values.get('change', '')}")
        return Typed(place, moment, who, f"({line})", hosted)
    if not who or written.do is None:
        raise BadValue(cast.source, f"{place}.{'do' if who else 'who'}", "is missing")
    line = _tidied(written.do)
    meaning = _meaning(mode, cast, who, line, f"{place}.do")
    dice = read_dice(mode, written.dice, cast.source, f"{place}.dice")
    if isinstance(meaning, Order):
        meaning = attrs.evolve(meaning, dice=dice or None, automatic=written.automatic)
    return Typed(place, moment, who, line, meaning)


def read_script(mode: Mode, cast: Cast, who: FighterId, lines: Sequence[str]) -> list[Order]:
    orders = []
    for number, line in enumerate(lines, 1):
        at = f"fighters.{who}.script[{number}]"
        meaning = _meaning(mode, cast, who, _tidied(line), at)
        if isinstance(meaning, Misread):
            raise BadValue(cast.source, at, meaning.message)
        if meaning is not None:
            orders.append(attrs.evolve(meaning, automatic=True))
    return orders


def _tidied(line: str) -> str:
    return " ".join(CONTROL.sub(" ", line).split())


def read_moment(written: object, source: str, at: str) -> int:
    if isinstance(written, float):
        problem = 'put it in quotes, as in at = "1.10": as numbers, 1.1 and 1.10 are the same'
        raise BadValue(source, at, problem)
    if not (isinstance(written, str) and (match := _MOMENT.fullmatch(written))):
        raise BadValue(source, at, 'expected a Turn and a segment in quotes, as in at = "1.10"')
    turn, segment = int(match[1]), int(match[2])
    if turn < 1 or not 1 <= segment <= SEGMENTS_PER_TURN:
        problem = f"Turns count from 1, and segments from 1 to {SEGMENTS_PER_TURN}"
        raise BadValue(source, at, f'there is no "{turn}.{segment}": {problem}')
    return moment_of(turn, segment)


def _meaning(mode: Mode, cast: Cast, who: FighterId, line: str, at: str) -> Order | Misread | None:
    def find(name: str, takes: ArgumentKind) -> FighterId:
        return who if name.casefold() == "me" else cast.find(name)

    head, _, argument = line.partition(" ")
    if (verb := verb_of(mode, line)) is not None:
        try:
            return parse_order(mode, who, line, find)
        except (BadOrder, NoMatch) as error:
            kinds = {BadOrder: "bad_order", Ambiguous: "ambiguous"}
            outcome = kinds.get(type(error), "no_match")
            return Misread(who, outcome, verb.name, argument=argument, message=str(error))
    word = head.partition("/")[0].lower()
    if word in _WAYS_OUT:
        return Order(who, LEAVE, argument=word)
    if line.startswith(_TALK_MARKS):
        return None
    commands = all_commands()
    free = [
        name
        for name, command in commands.items()
        if command.harmless
        and not command.for_staff
        and command.name.lower() not in _SESSION_COMMANDS
    ]
    if word in free:
        return None
    if word in commands:
        raise BadValue(cast.source, at, f"{word} works only in a live game")
    hint = suggestion(word, [*mode.verbs, *free, *_WAYS_OUT])
    hint = hint or f" Orders are: {', '.join(sorted({v.name for v in mode.verbs.values()}))}."
    raise BadValue(cast.source, at, f'"{head[:_MOST_QUOTED]}" is not a command.{hint}')


def read_dice(
    mode: Mode, written: Mapping[str, tuple[int, ...] | int], source: str, place: str
) -> dict[str, tuple[int, ...]]:
    dice = {}
    for key, given in written.items():
        label, at = key.casefold(), f"{place}.{key}"
        faces = (given,) if isinstance(given, int) else given
        if label not in mode.rolls:
            raise BadValue(source, at, f"there is no such roll; {suggest(label, mode.rolls)}")
        if label in dice:
            raise BadValue(source, at, "is given twice, in different letter case")
        count, sides = mode.rolls[label]
        sides = sides or _MOST_SIDES  # It varies, and is checked when it is rolled.
        if count is not None and len(faces) != count:
            size = f"{count} dice" if sides == _MOST_SIDES else f"{count}d{sides}"
            problem = f"this roll is {size}, so list {count} dice, not {len(faces)}"
            raise BadValue(source, at, problem)
        for face in faces:
            if not 1 <= face <= sides:
                raise BadValue(source, at, f"a die shows 1 to {sides}, not {face}")
        dice[label] = faces
    return dice
