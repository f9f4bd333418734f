"""Many fast Turns, with players coming, fighting and going. Run: python benchmarks/soak.py"""

import json
import os
import random
import sys
from collections import Counter
from typing import Any

import click
from load import watched
from load.crowd import GMCP, MCCP2, Client
from load.fights import prepare
from load.servers import Segment

from mush.engine.count import SEGMENTS_PER_TURN

PAIRS, SAMPLES = 10, 10
MOST_GROWTH = 1.05  # Over the second half, by when caches are full.
MOST_DRIFT_MS = 25
_PASTIMES = ("say Well met.", "look", "+status", "WHO", "kick/repeat", "dodge", "think add(1,2)")
_COLUMNS = {
    "turns": "Turns",
    "visits": "Visits",
    "resident_kb": "RSS kB",
    "objects": "Objects",
    "blocks": "Blocks",
    "drift_ms": "Drift ms",
    "stalled_ms": "Stalls ms",
    "pause_ms": "Worst GC ms",
}


class Watched(Segment):
    program = (sys.executable, "-P", watched.__file__)

    def sample(self) -> dict[str, Any]:
        file = self.folder / watched.SAMPLES
        file.write_text("")
        os.kill(self.pids[0], watched.SIGNAL)
        self.crowd.until(lambda: file.read_text().endswith("\n"), "a sample")
        sample = json.loads(file.read_text())
        turns = sample["segments"] / SEGMENTS_PER_TURN
        return {**sample, "turns": turns, "resident_kb": self.resident_kb()}


class Visitors:
    """Pairs who log in, fight and chat, then quit or lose their link."""

    def __init__(self, server: Segment) -> None:
        self._server, self._dice = server, random.Random(1)
        self._present: dict[int, list[Client]] = {}
        self.visits = 0

    def stir(self) -> None:
        dice, pair = self._dice, self._dice.randrange(PAIRS)
        if pair not in self._present:
            names = [f"Fighter{2 * pair}", f"Fighter{2 * pair + 1}"]
            options = dice.sample((GMCP, MCCP2), dice.randrange(3))
            self._present[pair] = self._server.log_in(names, *options, word="connect")
            for client, other in zip(self._present[pair], reversed(names), strict=True):
                client.send(f"strike/repeat {other}")
            self.visits += 2
        elif dice.random() < 0.8:
            dice.choice(self._present[pair]).send(dice.choice(_PASTIMES))
        else:
            for client in self._present.pop(pair):
                if dice.random() < 0.5:
                    client.send("QUIT")
                else:
                    client.close()


@click.command()
@click.option("--turns", type=click.IntRange(10, 1_000_000), default=10_000, show_default=True)
@click.option("--segment-seconds", type=click.FloatRange(0.001, 2), default=0.002)
def main(turns: int, segment_seconds: float) -> None:
    """Exits 1 if memory grows over the second half, the clock drifts, or a fault is logged."""
    samples = []
    with Watched("--segment-seconds", str(segment_seconds)) as server:
        prepare(server.database, PAIRS * 2, tough=False)
        visitors, turn = Visitors(server.start()), segment_seconds * SEGMENTS_PER_TURN
        click.echo("".join(f"{title:>12}" for title in _COLUMNS.values()))
        while not samples or samples[-1]["turns"] < turns:
            for _ in range(turns // SAMPLES):
                visitors.stir()
                server.crowd.run(turn)
            samples.append({**server.sample(), "visits": visitors.visits})
            click.echo("".join(f"{samples[-1][key]:>12,.0f}" for key in _COLUMNS))
        log = server.log
    middle, last = samples[len(samples) // 2], samples[-1]
    grown = (Counter(last["kinds"]) - Counter(middle["kinds"])).most_common(5)
    click.echo(f"Grew most in the second half: {', '.join(f'{k} +{n}' for k, n in grown)}")
    problems = [
        f"{_COLUMNS[key]} grew by {last[key] / middle[key] - 1:.0%}."
        for key in ("resident_kb", "objects", "blocks")
        if last[key] > middle[key] * MOST_GROWTH
    ]
    if abs(last["drift_ms"]) > MOST_DRIFT_MS:
        problems.append("The clock drifted.")
    if " ERROR " in log:
        problems.append(f"The server logged faults:\n{log[-2000:]}")
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
