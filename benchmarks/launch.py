"""How long the server takes from launch to listening. Run: python benchmarks/launch.py"""

import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 5
TARGET_SECONDS = 1.5
SERVE = [sys.executable, "-P", "-m", "mush", "serve", "--host", "127.0.0.1", "--port", "0"]


def launch(folder: str) -> float:
    began = time.perf_counter()
    with subprocess.Popen(
        [*SERVE, "--db", "mush.db"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        said = ""
        for line in server.stdout or ():
            if "listening" in line:
                took = time.perf_counter() - began
                server.terminate()
                return took
            said += line
    sys.exit(f"The server did not start:\n{said}")


def main() -> int:
    times: dict[str, list[float]] = {"a new database": [], "an existing database": []}
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            for runs in times.values():
                runs.append(launch(folder))
    for name, runs in times.items():
        print(
            f"Launch to listening, {name}: median {statistics.median(runs):.2f} s, "
            f"worst {max(runs):.2f} s (target {TARGET_SECONDS} s)"
        )
    return any(statistics.median(runs) > TARGET_SECONDS for runs in times.values())


if __name__ == "__main__":
    sys.exit(main())
