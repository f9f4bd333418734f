"""The `mush` command, which on a signal adds a line about its own health to samples.jsonl."""

import gc
import json
import runpy
import signal
import sys
import time
from collections import Counter, deque
from pathlib import Path
from typing import Any

from mush.server.game_server import GameServer

SAMPLES, SIGNAL = "samples.jsonl", signal.SIGRTMIN


class Watch:
    def __init__(self, server: GameServer) -> None:
        self._server = server
        self._pauses: list[float] = []
        self._collecting_since = 0.0
        self._began = time.monotonic()
        self._segments, self._stalled = 0, 0.0
        server.clock.history = deque()  # Unbounded, and emptied by each sample.
        gc.callbacks.append(self._collecting)
        signal.signal(SIGNAL, lambda *_: server.clock._reactor.callFromThread(self._sample))

    def _collecting(self, phase: str, _: object) -> None:
        if phase == "start":
            self._collecting_since = time.perf_counter()
        else:
            self._pauses.append(time.perf_counter() - self._collecting_since)

    def _sample(self) -> None:
        history, length = self._server.clock.history, self._server.game.segment_seconds
        self._segments += len(history)
        # After a stall the clock starts afresh, on purpose. Any other time lost is drift.
        self._stalled += sum(late for late, _ in history if late >= length / 2)
        history.clear()
        elapsed = self._server.clock.due - length - self._began
        worst_pause = max(self._pauses, default=0)
        gc.collect()
        self._pauses.clear()
        kinds = Counter(type(each).__name__ for each in gc.get_objects())
        sample = {
            "segments": self._segments,
            "objects": kinds.total() + gc.get_freeze_count(),
            "blocks": sys.getallocatedblocks(),
            "kinds": kinds,
            "drift_ms": (elapsed - self._segments * length - self._stalled) * 1000,
            "stalled_ms": self._stalled * 1000,
            "pause_ms": worst_pause * 1000,
        }
        with Path(SAMPLES).open("a") as file:
            file.write(json.dumps(sample) + "\n")


def main() -> None:
    start = GameServer.start

    def start_watched(server: GameServer, *arguments: Any) -> None:
        Watch(server)
        start(server, *arguments)

    GameServer.start = start_watched
    runpy.run_module("mush", run_name="__main__")


if __name__ == "__main__":
    main()
