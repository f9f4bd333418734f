"""A private PostgreSQL cluster, reached only through a socket in its own folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

PASSWORD = "hunter2-of-the-cluster"
_numbers = itertools.count()


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    if found := debian[-1] if debian else shutil.which("pg_ctl"):
        return Path(found).resolve().parent
    if os.environ.get("CI"):
        pytest.fail("PostgreSQL is not installed, and CI must test against it")
    pytest.skip("PostgreSQL is not installed")


class Cluster:
    """As a context manager, it is made and started, then stopped and removed."""

    def __init__(self):
        self._programs = _programs()
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="pg-"))  # A socket's path must be short.
        self._data = self.folder / "data"

    def __enter__(self):
        secret = self.folder / "password"
        secret.write_text(PASSWORD)
        if self._user:
            shutil.chown(self.folder, self._user)
            shutil.chown(secret, self._user)
        access = ["--username=mush", f"--pwfile={secret}", "--auth=scram-sha-256"]
        self._run("initdb", "--no-sync", "--encoding=UTF8", "--locale=C", *access)
        with (self._data / "postgresql.conf").open("a") as file:
            file.write(f"listen_addresses = ''\nunix_socket_directories = '{self.folder}'\n")
            file.write("port = 5432\nfsync = off\nshared_buffers = 16MB\n")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    @property
    def running(self):
        return (self._data / "postmaster.pid").exists()

    def start(self):
        if not self.running:
            self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log")

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def url(self, name):
        return f"postgresql://mush:{PASSWORD}@/{name}?host={self.folder}&port=5432"

    def new_database(self):
        """The URL of an empty database."""
        import psycopg

        name = f"game{next(_numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, "--pgdata", self._data, *arguments],
            user=self._user,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
