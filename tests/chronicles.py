from mush.engine.history import Entries, FightHistory, result_of
from mush.engine.input_log import Replay


def history_of(input_log, names, mode_for, **about):
    """Play a record, and write down what happens. `about` is `number`, `room` and so on."""
    replay = Replay(input_log, mode_for)
    seen = (result_of(at, step, events, replay.fight) for at, (step, events) in enumerate(replay))
    entries = list(Entries(input_log, (result.written() for result in seen if result)))
    data = {digest: mode_for(digest).data() for digest in input_log.digests()}
    return FightHistory(input_log, names, data, entries, **about)
