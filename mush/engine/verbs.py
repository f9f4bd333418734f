"""What can be typed as an order."""

import enum

import attrs


class ArgumentKind(enum.Enum):
    """What is typed after a verb."""

    NOTHING = enum.auto()
    WORD = enum.auto()
    ANYONE = enum.auto()  # A fighter anywhere in the game.
    OPPONENT = enum.auto()  # A fighter in the room; the current target if none is named.
    PATIENT = enum.auto()  # A fighter in the room, who is not attacked.


@attrs.frozen
class Verb:
    name: str
    takes: ArgumentKind
    summary: str
    aliases: tuple[str, ...] = ()
    form: str = ""  # What follows it, for help, where `takes` does not say enough.
    # A name follows it, and then any fighter after ON. Once the mode has found what is named,
    # the order's verb is this one, a space and that thing's key: "attack zap".
    named: bool = False
    free: bool = False  # It takes no Phase, and so cannot be a standing order.
    forcible: bool = False  # Its PATIENT may be unwilling, so the room has a say as over attacks.
    gives_way: bool = False  # To whatever a game or a player has made with the same name.


def in_capitals(verb: str) -> str:
    """An order's verb as prose has it: STRIKE, or FIRE BOLT for "attack fire_bolt"."""
    _, named, key = verb.partition(" ")
    return (key.replace("_", " ") if named else verb).upper()
