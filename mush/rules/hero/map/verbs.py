"""The orders that only a map gives a meaning to."""

from mush.engine.verbs import ArgumentKind, Verb

MOVE, SPRINT, CHARGE, CLIMB = "move", "sprint", "charge", "climb"
TIPTOE, JUMP, STAND = "tiptoe", "jump", "stand"
OPEN, CLOSE, SMASH = "open", "close", "smash"
CALLOUT, SIGNAL, SMOKE = "callout", "signal", "smoke"
LAY = "lay"
AT = "at"
NO_MAP = "no_map"

_TILE = "<tile>"
VERBS = (
    Verb(
        MOVE, ArgumentKind.WORD, "On a map: walk to a tile, or toward it if it is far.", form=_TILE
    ),
    Verb(SPRINT, ArgumentKind.WORD, "On a map: run to a tile, twice as far as MOVE.", form=_TILE),
    Verb(CHARGE, ArgumentKind.OPPONENT, "On a map: run straight at someone, and hit them harder."),
    Verb(CLIMB, ArgumentKind.WORD, "On a map: climb up or down to the next tile.", form=_TILE),
    Verb(TIPTOE, ArgumentKind.NOTHING, "On a map: stand a little taller until you move, or stop."),
    Verb(JUMP, ArgumentKind.NOTHING, "On a map: jump for a glimpse over something."),
    Verb(
        STAND,
        ArgumentKind.WORD,
        "On a map: get on a thing to see further, or off it.",
        form="[<tile>]",
    ),
    Verb(OPEN, ArgumentKind.WORD, "On a map: open a door next to you.", form=_TILE),
    Verb(CLOSE, ArgumentKind.WORD, "On a map: close a door next to you.", form=_TILE),
    Verb(SMASH, ArgumentKind.WORD, "On a map: hit a thing with your best attack.", form=_TILE),
    Verb(
        CALLOUT,
        ArgumentKind.NOTHING,
        "On a map: let allies nearby aim at the enemies that you see.",
    ),
    Verb(
        SIGNAL,
        ArgumentKind.WORD,
        "On a map: pass on a sighting from afar. A flare or a marker needs a tile.",
        form="horn|drum|flare|marker [at <tile>]",
    ),
    Verb(SMOKE, ArgumentKind.WORD, "On a map: throw smoke, which blocks sight.", form=_TILE),
    Verb(
        LAY,
        ArgumentKind.WORD,
        "On a map: put an attack's surface on a tile. FIREBOLT AT C-4 is short for it.",
        form="<attack> at <tile>",
    ),
)
REPEATABLE = (MOVE, SPRINT, CLIMB, SMASH)
NAMES = frozenset(verb.name for verb in VERBS)
