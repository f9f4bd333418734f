"""Replays the records on stdin, from their JSON alone, and prints what happened."""

import json
import sys

import attrs

from mush.engine.input_log import InputLog, Replay
from mush.modes import mode_from_data


def account(events, fight):
    """As text, so that the order of keys counts too."""
    return [json.dumps([e.type, attrs.asdict(e)]) for e in events] + [json.dumps(fight.snapshot())]


def replayed(stored, data):
    input_log = InputLog.from_json(stored)
    mode = mode_from_data(input_log.mode, data)
    replay = Replay(input_log, {mode.digest: mode}.__getitem__)
    events = [event for _, events in replay for event in events]
    return account(events, replay.fight)


if __name__ == "__main__":
    json.dump([replayed(*kept) for kept in json.load(sys.stdin)], sys.stdout)
