"""Import a generated PennMUSH world, then start it. Run: python benchmarks/big_world.py"""

import hashlib
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OBJECTS = 50_000
ATTRIBUTES = 8  # On each object.
PASSWORD = "tea-kettle"
MUSH = [sys.executable, "-P", "-m", "mush"]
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


def first_login(database: Path) -> float:
    began = time.perf_counter()
    serve = [*MUSH, "serve", "--host", "127.0.0.1", "--port", "0", "--db", str(database)]
    with subprocess.Popen(
        serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            for line in server.stdout or ():
                if found := re.search(r"listening on \S+:(\d+)", line):
                    with socket.create_connection(("127.0.0.1", int(found[1])), 30) as client:
                        client.sendall(f"connect Object11 {PASSWORD}\r\n".encode())
                        if any(b"Welcome back" in said for said in client.makefile("rb")):
                            return time.perf_counter() - began
                    break
        finally:
            server.terminate()
    sys.exit("The server did not start, or refused the login.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        flatfile, database = Path(folder, "outdb"), Path(folder, "mush.db")
        objects = "".join(map(entry, range(OBJECTS)))
        flatfile.write_text(f"+V-4199422\n~{OBJECTS}\n{objects}***END OF DUMP***\n")
        began = time.perf_counter()
        subprocess.run([*MUSH, "import-world", flatfile, "--db", database], check=True)
        took, megabytes = time.perf_counter() - began, flatfile.stat().st_size / 1e6
        print(f"Import of {OBJECTS} objects ({megabytes:.0f} MB): {took:.1f} s")
        print(f"Launch to first login: {first_login(database):.2f} s")


if __name__ == "__main__":
    main()
