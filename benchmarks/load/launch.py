"""Starting up: with nothing, and with a generated PennMUSH world."""

import hashlib
import statistics
import subprocess
from collections.abc import Iterator

from load.crowd import now
from load.figures import Figure, Plan, Target
from load.servers import MUSH, PASSWORD, Segment, Server

OBJECTS = 50_000
ATTRIBUTES = 8  # On each object.
ROOM, THING, EXIT, PLAYER = 1, 2, 4, 8
KINDS = (ROOM, PLAYER, ROOM, EXIT, EXIT, THING, THING, THING, THING, THING)


def entry(dbref: int) -> str:
    kind, room = KINDS[dbref % len(KINDS)], dbref - dbref % len(KINDS)
    values = {f"NOTE_{n}": f"Entry {n} of [name(#{dbref})]. " * 3 for n in range(ATTRIBUTES - 1)}
    if kind == PLAYER:
        values["XYXXY"] = f"2:sha512:ab{hashlib.sha512(f'ab{PASSWORD}'.encode()).hexdigest()}:0"
    else:
        values["CMD"] = f"$poke {dbref}:@pemit %#=Poked."
    location = {ROOM: -1, EXIT: (room + len(KINDS)) % OBJECTS}.get(kind, room)
    return (
        f'!{dbref}\nname "Object{dbref}"\nlocation #{location}\nexits #{room}\nparent #-1\n'
        f'lockcount 1\n type "Use"\n  creator #1\n  flags "no_inherit"\n  key "=#1|FLAG^WIZARD"\n'
        f'owner #{room + 1}\nzone #-1\npennies 10\ntype {kind}\nflags ""\npowers ""\n'
        f"created 1700000000\nmodified 1700000000\nattrcount {len(values)}\n"
    ) + "".join(
        f' name "{name}"\n  owner #{room + 1}\n  flags ""\n  derefs 0\n  value "{value}"\n'
        for name, value in values.items()
    )


def _first_login(server: Server, name: str, word: str) -> float:
    began = now()
    server.start().log_in([name], word=word)
    took = now() - began
    server.kill()
    return took


def launch(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """From launch to the first login, in a small world."""
    new, again = [], []
    for _ in range(1 if plan.quick else 5):
        with kind() as server:
            server.install()
            new.append(_first_login(server, "First", "create"))
            again.append(_first_login(server, "Second", "create"))
    yield Figure("A new database, s", statistics.median(new), Target(1.5))
    yield Figure("An existing database, s", statistics.median(again), Target(1.5))


def big_world(_: type[Server], plan: Plan) -> Iterator[Figure]:
    """From launch to the first login, with 50,000 objects and real password hashing."""
    with Segment(bench=False) as server:
        flatfile, objects = server.folder / "outdb", "".join(map(entry, range(OBJECTS)))
        flatfile.write_text(f"+V-4199422\n~{OBJECTS}\n{objects}***END OF DUMP***\n")
        began = now()
        command = [*MUSH, "import-world", flatfile, "--db", server.database]
        subprocess.run(command, cwd=server.folder, check=True, capture_output=True)
        yield Figure("Importing them, s", now() - began)
        runs = range(1 if plan.quick else 5)
        took = statistics.median(_first_login(server, "Object11", "connect") for _ in runs)
    yield Figure("Launch to first login, s", took, Target(3), Target(1.2))
