"""Everything that can happen to a fight. Its seed and these, in order, reproduce it."""

from typing import Any

import attrs

FighterId = str
Json = dict[str, Any]

# Verbs that every mode understands.
CANCEL = "cancel"
LEAVE = "leave"
PASS = "pass"  # In a fight that waits for orders: this fighter is done for now.

# What `Arrange` can change.
MAP = "map"  # To a map's table, as its file has it. It comes before anyone joins.
# To `Fight.remains` of the last fight on that map, or {}. It comes straight after the map, and
# makes it a place that people share: those who join stand by until they are drawn in.
GROUND = "ground"
FORGET = "forget"  # To a side that is gone for good. The map drops what it had explored.
MODE = "mode"  # To one of `Mode.compatible_modes`, at any time.
SETUP = "setup"  # To a table of the mode's own, such as objectives. It comes after the map.

PLACE = "place"  # A tile, in a fighter's state. In a thing's `data`, its post on its home's map.


@attrs.frozen
class Order:
    who: FighterId
    verb: str
    target: FighterId | None = None
    argument: str = ""
    options: tuple[str, ...] = ()
    repeat: bool = False
    # A bot's order waits for the next tick, so that asking bots in turn favours none of them.
    automatic: bool = False
    dice: dict[str, tuple[int, ...]] | None = None
    terms: dict[str, str] | None = None  # Its clauses, by word: see `Mode.clauses`.
    pose: str = ""  # Shown to all if the order is taken. The rules never see it.

    @classmethod
    def from_json(cls, stored: Json) -> "Order":
        fields = {**stored, "options": tuple(stored.get("options", ()))}
        if dice := stored.get("dice"):
            fields["dice"] = {label: tuple(faces) for label, faces in dice.items()}
        return cls(**fields)


@attrs.frozen
class Tick:
    """The current segment ends, and the next begins."""


@attrs.frozen
class EndSegment:
    """The current segment ends, and no other begins."""


@attrs.frozen
class Timeout:
    """A fight that waits for orders goes on without those that are missing."""


@attrs.frozen
class Arrange:
    """A change to the whole fight, from outside the rules."""

    change: str
    value: Any = None


@attrs.frozen
class Join:
    """A fighter arrives from a count that is `shift` segments behind this one."""

    state: Json
    shift: int = 0


@attrs.frozen
class Leave:
    """A fighter is taken out at once, at no cost."""

    who: FighterId


@attrs.frozen
class Proceed:
    """The host's answer to `Engaging`: the target is at hand, or else why not."""

    who: FighterId
    obstacle: str | None = None


@attrs.frozen
class Edit:
    """A change from outside the rules, such as a grant or a wizard's healing."""

    who: FighterId
    change: str
    value: Any = None


@attrs.frozen
class Remark:
    """Something that a GM has done, for the fighters and the log. It changes nothing itself."""

    by: str  # A name.
    text: str
    about: FighterId | None = None  # Only those who see this fighter are told.
    roll: bool = False  # It is the line of anyone's +roll, and not a GM's ruling.


@attrs.frozen
class Stop:
    """A GM ends the fight."""


Input = (
    Order | Tick | EndSegment | Timeout | Arrange | Join | Leave | Proceed | Edit | Remark | Stop
)

TICK = Tick()
