"""The game's options that change how code is evaluated."""

import attrs

DISABLED = "#-1 FUNCTION DISABLED"

# The functions that change the world, each with the fewest arguments at which it does.
SIDE_EFFECTS = {
    **dict.fromkeys(("ATTRIB_SET", "CBUFFERADD", "CLONE", "CREATE", "DIG", "EMIT", "LEMIT"), 0),
    **dict.fromkeys(("LINK", "LSET", "MAILSEND", "NSEMIT", "NSLEMIT", "NSOEMIT", "NSPEMIT"), 0),
    **dict.fromkeys(("NSPROMPT", "NSREMIT", "NSZEMIT", "OEMIT", "OPEN", "PCREATE", "PEMIT"), 0),
    **dict.fromkeys(("PROMPT", "REMIT", "SET", "TEL", "WIPE", "ZEMIT"), 0),
    **dict.fromkeys(("ATRLOCK", "LOCK", "NAME", "PARENT", "POWERS", "ZONE"), 2),
}


@attrs.frozen
class Rules:
    """Each is the option of that name. The last three are TinyMUX's, and the rest PennMUSH's."""

    tiny_math: bool = False
    null_eq_zero: bool = False
    tiny_booleans: bool = False
    tiny_trim_fun: bool = False
    function_side_effects: bool = True
    float_precision: int = 6
    max_named_qregs: int = 50
    space_compress: bool = True
    trace_topdown: bool = True
    trace_output_limit: int = 200
