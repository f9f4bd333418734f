"""What the game holds, and how well it is running."""

import time

from commands.account.who_list import WhoList
from commands.building.listing import object_counts
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush.game.timings import SLOW, percentiles, resident_bytes
from mush.text import duration

_SLOWEST_SHOWN = 8


def _timings(game: Mush, *names: str) -> list[str]:
    timings = game.services.timings.timings()
    return [
        f"{name} p50/p95/p99/worst ms: "
        + " ".join(f"{seconds * 1000:.2f}" for seconds in percentiles(timings[name]))
        for name in names
    ]


def _running(game: Mush) -> list[str]:
    services, gauges = game.services, game.services.timings
    slowest = sorted(gauges.slow.items(), key=lambda entry: entry[1], reverse=True)
    return [
        f"Up {duration(services.monotonic() - gauges.started)}. "
        f"Memory: {resident_bytes() / 1e6:.0f} MB. Saving {'FAILS' if game.paused else 'works'}.",
        f"Connections: {len(services.connections)}. Players: {len(game.sessions.online)}. "
        f"Fights: {len(game.fighters.fights_going_on())}."
        f" Queued commands: {len(game.runner.queue.entries)}.",
        f"Segments timed: {len(gauges.segments)}",
        *_timings(game, "late", "took", "gc", "commit", "bot"),
        f"Slowest commands (worst time, uses over {SLOW * 1000:g} ms):{'' if slowest else ' none'}",
        *(
            f"  {name:<20}{worst * 1000:8.1f} ms{uses:8}"
            for name, (worst, uses) in slowest[:_SLOWEST_SHOWN]
        ),
    ]


@command(
    "@stats",
    "[<player>]\n/clock\n/reset",
    switches=("all", "me", "player", "clock", "reset"),
    harmless=True,
)
def stats(call: Call) -> None:
    """Count the game's objects, or one player's. Wizards also see how the server is running.

    "late" is how long after its time a segment began, and "took" how long it ran until its
    results were sent. "gc" is a garbage collector's pause, "commit" the wait for a save, and "bot"
    the wait for a mission's bot. /clock shows only the first two, and /reset starts all the
    timings afresh. /all counts everything, and /me what is yours.
    """
    if call.switches & {"clock", "reset"} and not call.actor.is_wizard:
        raise Refusal(DENIED)
    if "clock" in call.switches:
        call.show(_timings(call.game, "late", "took"))
    elif "reset" in call.switches:
        call.game.services.timings.reset()
        call.tell("The timings start afresh.")
    else:
        call.tell(object_counts(call))
        if call.actor.is_wizard and not (call.text or call.switches):
            call.show(_running(call.game))


@command("@uptime", switches=("mortal",), harmless=True)
def uptime(call: Call) -> None:
    """Show how long the server has run. Without /mortal, a wizard also sees how it is running."""
    now, started = call.game.services.now(), call.game.part(WhoList).started_at
    call.tell(f"{'Up since':>13}: {time.ctime(started)}\n{'Time now':>13}: {time.ctime(now)}")
    call.tell(f"{'Uptime':>13}: {duration(now - started)}")
    if call.actor.is_wizard and "mortal" not in call.switches:
        call.show(_running(call.game))
