"""The process behind `@simulate`."""

from mush.worker import answer_once

if __name__ == "__main__":
    answer_once("mush.lab.simulation.duel:answer", niceness=19)
