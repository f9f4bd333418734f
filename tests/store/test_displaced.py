"""Real servers, whose locks or files are taken from under them."""

import contextlib
import os
import re
import shutil
import signal
import time

import pytest
from click.testing import CliRunner

from mush.cli import main
from mush.store.database import Database, StoreError
from tests.live import PATIENCE, Server


def serve(folder, db):
    return Server(folder, "--bench", "--no-web", "--db", str(db))


def wait_for_health(server, word):
    deadline = time.monotonic() + PATIENCE
    arguments = ["health", "--port", str(server.port)]
    no_web = {"MUSH_SERVER_WEB": "false"}
    while not CliRunner().invoke(main, arguments, env=no_web).output.startswith(word):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def rescued(server):
    return re.search(r"\S+-rescued-\w+\.db", server.log)[0]


def test_a_game_whose_files_are_removed_goes_on_with_nothing_lost(tmp_path, file):
    with serve(tmp_path, file) as server:
        wizard = server.wizard()
        wizard("@create Rock", "@setstat Wizard/STR=18")
        for each in tmp_path.glob("game.db*"):
            each.unlink()
        assert "Created" in wizard("@create Paper")
        wizard.send("@backup")
        wizard.expect("backup is complete")
        assert "put back" in server.log
    with serve(tmp_path, file) as server:
        told = server.wizard()("inventory", "@audit")
        assert "Rock" in told and "Paper" in told and "STR" in told


@pytest.mark.parametrize("loss", ["replaced", "overwritten", "folder"])
def test_an_idle_game_whose_file_is_lost_says_so_and_writes_itself_out(tmp_path, loss):
    file, other = tmp_path / "home" / "game.db", tmp_path / "other.db"
    file.parent.mkdir()
    Database.open(str(other)).close()
    with serve(tmp_path, file) as server:
        wizard = server.wizard()
        wizard("@create Rock", "@setstat Wizard/STR=18")
        if loss == "folder":
            file.parent.rename(tmp_path / "gone")
        else:
            (os.replace if loss == "replaced" else shutil.copyfile)(other, file)
        wizard.expect("play is paused")
        wait_for_health(server, "unhealthy")
        assert "paused" in wizard("@create Paper")
        wizard.send("@backup")
        wizard.expect("backup is complete")
        wizard.send("@shutdown")
        assert "Everything is saved" not in wizard.read_to_end()
        assert server.wait() == 3 and "Traceback" not in server.log
    assert os.stat(rescued(server)).st_mode & 0o777 == 0o600
    with serve(tmp_path, rescued(server)) as again:
        wizard = again.wizard()
        assert "Rock" in wizard("inventory") and re.search(r"STR\s+18", wizard("+sheet"))
        assert loss == "overwritten" or "STR" in wizard("@audit")


def test_an_idle_game_keeps_its_database_over_a_restart(tmp_path, postgres, postgres_url):
    with serve(tmp_path, postgres_url) as server:
        wizard = server.wizard()
        postgres.stop()
        wait_for_health(server, "unhealthy")
        assert "cannot read its database" in wizard("@audit")
        postgres.start()
        with pytest.raises(StoreError, match="another server is using it"):
            Database.open(postgres_url)
        wait_for_health(server, "healthy")
        assert "Created" in wizard("@create Rock") and "A fault" not in server.log


def test_a_server_that_slept_through_a_takeover_confirms_nothing(tmp_path, postgres, postgres_url):
    with serve(tmp_path, postgres_url) as first:
        old = first.wizard()
        old("@create Rock")
        first.process.send_signal(signal.SIGSTOP)
        postgres.restart("immediate")
        with serve(tmp_path, postgres_url) as second:
            second.wizard()("@create Paper")
            assert second.stop() == 0
        old.send("@create Scissors")
        first.process.send_signal(signal.SIGCONT)
        old.expect("rescued")
        wait_for_health(first, "unhealthy")
        assert old.text.count("Created") == 1
        with contextlib.closing(Database.open(postgres_url)) as database:
            names = {row.name for row in database.load().objects}
        assert names & {"Rock", "Paper", "Scissors"} == {"Rock", "Paper"}
    with serve(tmp_path, rescued(first)) as again:
        assert "Rock" in again.wizard()("inventory")
