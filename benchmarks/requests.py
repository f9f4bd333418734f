"""What requests cost as they grow in number. Run: python -m benchmarks.requests

The game has a fake clock and a store in memory, so the times are those spent on the reactor.
"""

from benchmarks.input_log import milliseconds
from benchmarks.scenes import typed
from commands.requests.changes import open_request
from commands.requests.store import GENERAL
from tests.table import Table


def by_number(count: int) -> None:
    table = Table()
    for _ in range(count):
        open_request(table.game, None, GENERAL, "A room", "With a view of the sea.")
    wizard = table.wizard()
    listing, reading = (typed(table, wizard, line) for line in ("+jobs", "+job 50"))
    launch = min(milliseconds(table.restart) for _ in range(3))
    print(f"{count} open: list {listing:.2f} ms, read {reading:.2f} ms, launch {launch:.0f} ms")


if __name__ == "__main__":
    by_number(100)
    by_number(10_000)
