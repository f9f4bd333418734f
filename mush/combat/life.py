"""The life of a room's fight, and the moves between its stages."""

import enum


class Life(enum.Enum):
    IDLE = enum.auto()  # It only keeps everyone's place on a map.
    CHALLENGE = enum.auto()  # It waits for orders, but no blow has been struck.
    FIGHTING = enum.auto()
    PAUSED = enum.auto()  # By a GM.
    ENDED = enum.auto()
    CLEARED = enum.auto()  # It was put away before it came to a fight.


MOVES = {
    Life.IDLE: (Life.CHALLENGE, Life.FIGHTING, Life.PAUSED, Life.CLEARED),
    Life.CHALLENGE: (Life.IDLE, Life.FIGHTING, Life.PAUSED, Life.CLEARED),
    Life.FIGHTING: (Life.PAUSED, Life.ENDED),
    # An undo may have gone back to before the first blow.
    Life.PAUSED: (Life.IDLE, Life.CHALLENGE, Life.FIGHTING, Life.ENDED),
    Life.ENDED: (Life.PAUSED,),  # By an undo.
    Life.CLEARED: (),
}

BEFORE_A_BLOW = (Life.IDLE, Life.CHALLENGE)
IN_EARNEST = (Life.FIGHTING, Life.PAUSED, Life.ENDED)
OVER = (Life.ENDED, Life.CLEARED)
