from mush.engine.chronicle import Chronicle, entries_of, witness
from mush.engine.record import Replay


def chronicle_of(record, names, mode_for, **about):
    """Play a record, and write down what happens. `about` is `number`, `room` and so on."""
    replay = Replay(record, mode_for)
    seen = (witness(at, step, events, replay.fight) for at, (step, events) in enumerate(replay))
    entries = entries_of(record, (sighting.written() for sighting in seen if sighting))
    data = {digest: mode_for(digest).data() for digest in record.digests()}
    return Chronicle(record, names, data, entries, **about)
