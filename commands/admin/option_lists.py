"""What TinyMUX's @list says of the options."""

from collections.abc import Iterator

from commands.attributes.flag_views import letter_of
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from mush.world import flags, money, option_table

# Each option's line when it is on, and when it is off.
_LINES = {
    "quotas": ("Building quotas are enforced.", ""),
    "player_name_spaces": (
        "Player names may contain spaces.",
        "Player names may not contain spaces.",
    ),
    "player_listen": ("The @Listen/@Ahear attribute set works on player objects.", ""),
    "trace_topdown": (
        "Trace output is presented top-down (whole expression first, then sub-exprs).",
        "Trace output is presented bottom-up (subexpressions first).",
    ),
    "quiet_whisper": (
        "",
        "The 'whisper' command lets others in the room with you know you whispered.",
    ),
    "read_remote_desc": (
        "The 'get()' function will return the description of faraway objects,",
        "",
    ),
    "switch_default_all": (
        "The default switch for the '@switch' command is /all.",
        "The default switch for the '@switch' command is /first.",
    ),
}
_COSTS = {
    "dig_cost": "Digging a room",
    "open_cost": "Opening a new exit",
    "link_cost": "Linking an exit",
    "create_min_cost": "Creating a new thing",
}


def _options(game: Mush) -> Iterator[str]:
    options = game.options
    yield from filter(None, (lines[not options.on(name)] for name, lines in _LINES.items()))
    yield f"Only {options.number('trace_output_limit')} lines of trace output are displayed."
    most = options.number("player_queue_limit")
    yield f"Players may have at most {most} commands in the queue at one time."
    if options.on("match_own_commands"):
        who = (
            "All objects"
            if options.on("player_match_own_commands")
            else "Objects other than players"
        )
        yield f"{who} search themselves for $-commands."
    start, pay = (
        money.coins(game, options.number(name)) for name in ("starting_money", "paycheck")
    )
    yield f"New players are given {start} to start with."
    yield f"Players are given {pay} each day they connect."


def _costs(game: Mush) -> Iterator[str]:
    for name, deed in _COSTS.items():
        yield f"{deed} costs {money.coins(game, game.options.number(name))}."


def _default_flags(game: Mush) -> Iterator[str]:
    parts = []
    for kind, letter in (("player", "P"), ("room", "R"), ("exit", "E"), ("thing", "")):
        found = map(flags.known(game.world).find, game.options.text(f"{kind}_flags").split())
        letters = "".join(letter_of(game, flag) for flag in found if flag)
        parts.append(f"{kind.capitalize()}s...{letter}{letters}")
    yield f"Default flags: {' '.join(parts)}"


def _globals(game: Mush) -> Iterator[str]:
    states = (
        f"{name}...{'enabled' if game.options.on(name) else 'disabled'}"
        for name in option_table.mux_globals()
    )
    yield f"Global parameters: {' '.join(states)}"


# By name: the shortest way to write it, and its lines.
_TOPICS = {
    "options": ("o", _options),
    "costs": ("cos", _costs),
    "default_flags": ("d", _default_flags),
    "globals": ("gl", _globals),
}


def show(call: Call, wanted: str) -> bool:
    """False if it is not one of these lists."""
    for name, (shortest, lines) in _TOPICS.items():
        if name.startswith(wanted) and wanted.startswith(shortest):
            if name == "globals" and not call.actor.is_wizard:
                raise Refusal(DENIED)
            call.show(lines(call.game))
            return True
    return False
