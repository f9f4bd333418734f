"""Many parties at once: the wait for a mission's bot, and the segment clock beside them."""

import argparse
import random
import re
from collections import Counter
from functools import partial

from load.crowd import GMCP, Client, mark, now
from load.fights import log_in_fighters, prepare, set_on
from load.servers import Segment

# For each kind of run: the room, and what follows +mission/start there.
KINDS = {
    "magnum": ("depot", "skirmish"),
    "board": ("crypt", "crypt"),
    "hard": ("crypt", "crypt hard"),
}
BOT_SECONDS, LATE_MS = 5, 100  # The bounds: every bot's answer, and 99 segments in 100.
_PROMPTS = re.compile(rb"Your phase|'s turn:|can act")


def play(
    server: Segment, players: list[Client], start: str, seconds: float, thinking: float
) -> Counter[str]:
    """Each player thinks, ends their phase, and starts again when the mission is over."""
    draw, counts = random.Random(1), Counter[str]()
    due = {player: now() + draw.uniform(0, 2 * thinking) for player in players}

    def read(player: Client, text: bytes) -> None:
        counts["prompts"] += len(_PROMPTS.findall(text))
        if b"plays again" in text:
            counts["missions ended"] += 1
            player.send(start)

    for player in players:
        player.on_text = partial(read, player)
    ends = now() + seconds
    while now() < ends:
        server.crowd.run(0.02)
        for player in [player for player, at in due.items() if at <= now()]:
            due[player] = now() + draw.uniform(0.5, 1.5) * thinking
            player.send("end")
    return counts


def measure(kind: str, parties: int, seconds: float, thinking: float) -> bool:
    with Segment("--seed", "1") as server:
        prepare(server.database, 2)
        wizard = server.start().wizard()
        set_on(log_in_fighters(server, 2), range(2))
        players = server.players(parties, GMCP)
        room, start = KINDS[kind][0], f"+mission/start {KINDS[kind][1]}"
        for player in players:
            player.write(b'\xff\xfa\xc9Core.Supports.Add ["Combat 1"]\xff\xf0')
            player.send(room)
            player.ask(f"{start}\r\n{server.echo(done := mark())}", done)
        server.reset_clock(wizard)
        cpu = server.main_cpu_seconds()
        counts = play(server, players, start, seconds, thinking)
        cpu, clock, said = server.main_cpu_seconds() - cpu, server.clock(wizard), bytearray()
        wizard.on_text = said.extend
        wizard.ask(f"@stats\r\n{server.echo(done := mark())}", done)
        ranks, values = re.findall(r"bot (\S+) ms:([ \d.]+)", said.decode(errors="replace"))[0]
        bot = dict(zip(ranks.split("/"), map(float, values.split()), strict=True))
        faults = server.log.count("ERROR")
        met = bot["worst"] <= BOT_SECONDS * 1000 and clock["late p99"] <= LATE_MS and not faults
        print(
            f"{parties} parties, {kind}: {'met' if met else 'MISSED'}\n  bot's answer, ms: {bot}\n"
            f"  clock, ms: {clock}\n  {dict(counts)}; {faults} errors logged;"
            f" {cpu / seconds:.0%} of a core; {server.resident_kb() / 1024:.0f} MB",
            flush=True,
        )
        return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=KINDS, help="one kind of mission; otherwise each")
    parser.add_argument("--parties", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60, help="of play, for each kind")
    parser.add_argument("--thinking", type=float, default=10, help="seconds that a phase takes")
    options = parser.parse_args()
    kinds = [options.only] if options.only else KINDS
    met = [measure(kind, options.parties, options.seconds, options.thinking) for kind in kinds]
    raise SystemExit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
