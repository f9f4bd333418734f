"""The process behind a replay: a line of JSON comes in, and the frames go out."""

import json
import os
import sys
import threading

_NICENESS = 10


def _die_with_server() -> None:
    """The server holds our input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    os.nice(_NICENESS)
    from commands.combat.replay_frames import answer  # Loading is work too, so it comes after.

    request = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_die_with_server, daemon=True).start()
    print(json.dumps(answer(request)))


if __name__ == "__main__":
    main()
