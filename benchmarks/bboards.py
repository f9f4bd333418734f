"""What bulletin boards cost as their posts grow in number. Run: python -m benchmarks.bboards

The game has a fake clock and a store in memory, so the times are those spent on the reactor.
"""

from benchmarks.input_log import milliseconds
from benchmarks.scenes import typed
from commands.bboards.store import Boards, Post
from tests.table import Table

LINES = ("+bbread", "+bbread 1", "+bbread 1/50", "+bbscan", "+bbpost 1/Title=Text", "+bbsearch 1/x")


def measure(count: int) -> None:
    table = Table()
    author, reader = table.player("Ann").obj, table.player("Bo")
    boards = table.game.part(Boards)
    group = boards.create("Notices")
    for _ in range(count):
        boards.add(group, Post("A title", "Some words. " * 40, author.objid, author.name, 0.0))
    print(f"{count} posts")
    for line in LINES:
        print(f"  {line}: {typed(table, reader, line):.2f} ms")
    print(f"  launch: {min(milliseconds(table.restart) for _ in range(5)):.0f} ms")


if __name__ == "__main__":
    measure(100)
    measure(10_000)
