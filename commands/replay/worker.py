"""The process behind a replay."""

from mush.worker import answer_once

if __name__ == "__main__":
    answer_once("commands.replay.frames:answer", niceness=10)
