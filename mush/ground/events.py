"""What can happen on a map, under any rule set. Tiles are given by name."""

import attrs

from mush.engine.events import Event
from mush.engine.inputs import FighterId


@attrs.define
class Moved(Event):
    """`Knowledge.redact_path` gives the outcome `passed` to those who did not see it end."""

    type = "moved"

    who: FighterId
    # move, sprint, close, charge, hampered, blocked, climb, fell, placed or passed;
    # and on the spot: tiptoe, jump, stand or down
    outcome: str
    path: list[str]
    tile: str


@attrs.define
class Spotted(Event):
    """News for one side, which `Knowledge.news` makes. `who` never hears of it."""

    type = "spotted"
    passive = True

    outcome: str  # seen, or movement if `who` is hidden and so goes unnamed
    tile: str


@attrs.define
class Lost(Event):
    """A side no longer sees `who`, and `tile` is where it last did."""

    type = "lost"
    passive = True

    who: FighterId
    tile: str


@attrs.define
class Worked(Event):
    type = "worked"

    outcome: str  # opened, closed, unlocked, hit, unharmed, broken, exploded or smoke
    thing: str
    tile: str


@attrs.define
class Signalled(Event):
    type = "signalled"

    who: FighterId
    outcome: str  # callout, horn, drum, flare or marker
    tile: str = ""
    # The sightings passed on, in words. Redact it from those who cannot read the signal.
    report: str = ""


@attrs.define
class Surfaced(Event):
    """One link in a chain of reactions. A side is told only of the tiles that it sees."""

    type = "surfaced"
    passive = True

    outcome: str  # laid, struck, spread, fed, made, cancelled or faded
    cause: str
    was: str
    now: str
    tiles: list[str]
    where: str  # The tiles, in words.


@attrs.define
class Afflicted(Event):
    """A surface acts on a fighter, or with `used` a fighter aims something at the ground."""

    type = "afflicted"
    passive = True

    outcome: str  # caught, jolted or used
    label: str
