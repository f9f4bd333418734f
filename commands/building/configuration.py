"""The settings that softcode may read, by the names that it knows them by."""

from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.naming import LONGEST_NAME
from commands.core.registry import command
from mush.world import accounts, attributes
from mush.world.objects import GOD
from softcode_compat import wildcards


def options(game: Mush) -> dict[str, str]:
    settings, limits = game.settings, game.engine.limits
    yes, no = ("1", "0") if game.mux else ("Yes", "No")
    master = game.master_room.ref if game.master_room else "#-1"
    starts = ("player_start", "base_room", "default_home", "player_starting_room")
    ancestors = ("ancestor_room", "ancestor_exit", "ancestor_thing", "ancestor_player")
    costs = ("object_cost", "room_cost", "exit_cost", "link_cost", "queue_cost", "find_cost")
    found: dict[str, object] = {
        **dict.fromkeys((*starts, "player_starting_home"), game.world.lobby.ref),
        **dict.fromkeys((*ancestors, "event_handler"), "#-1"),
        **dict.fromkeys(costs, 0),
        "mud_name": settings.game.name,
        "port": settings.server.port,
        "master_room": master,
        "probate_judge": f"#{GOD}",
        "money_singular": "Penny",
        "money_plural": "Pennies",
        "money_name_singular": "Penny",
        "money_name_plural": "Pennies",
        "use_quota": yes,
        "starting_quota": settings.building.quota,
        "max_attrs_per_obj": settings.building.attributes,
        "max_parents": attributes.MOST_PARENTS,
        "player_name_len": accounts.LONGEST_NAME,
        "object_name_len": LONGEST_NAME,
        "player_name_spaces": no,
        "player_queue_limit": settings.softcode.queue_entries,
        "queue_entry_cpu_time": settings.softcode.cpu_ms,
        "function_invocation_limit": limits.invocations,
        "function_recursion_limit": limits.recursion,
        "function_side_effects": yes,
        "zone_control_zmp_only": no if settings.building.zone_control else yes,
        "really_safe": no if game.mux else yes,
        "segment_seconds": f"{game.segment_seconds:g}",
    }
    return {name: str(found[name]) for name in sorted(found)}


@command("@config", "[<option>]", switches=("list",), harmless=True)
def config(call: Call) -> None:
    """List the settings that config() reads: all, or those whose names hold some text.

    They are changed in the server's settings file, never from the game.
    """
    pattern = f"*{call.text.strip()}*"
    found = options(call.game).items()
    lines = [f" {name:<30} {value}" for name, value in found if wildcards.matches(pattern, name)]
    if not lines:
        raise Refusal("No option has such a name. Type @config for the list.")
    call.show(lines)
