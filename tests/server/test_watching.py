"""@stats, the health check, the log and metrics."""

import itertools
import logging
import re
import sys

import pytest
from click.testing import CliRunner

from mush.cli import main
from mush.server.monitoring.logs import LogFile, SafeFormatter
from mush.settings import LogSettings
from tests.live import PASSWORD, Server
from tests.table import Table
from tests.web.wire import fetch


def test_the_clock_s_lateness_is_shown_to_wizards_and_reset():
    table = Table()
    wizard, ann = table.wizard(), table.player("Ann")
    table.tick(9)
    table.wait(2.25)
    assert wizard("@stats/clock").splitlines() == [
        "late p50/p95/p99/worst ms: 0.00 250.00 250.00 250.00",
        "took p50/p95/p99/worst ms: 0.00 0.00 0.00 0.00",
    ]
    assert "denied" in ann("@stats/reset") and len(ann("@stats").splitlines()) == 1
    wizard("@stats/reset")
    assert not table.server.clock.history


def test_slow_commands_are_known_only_by_name(monkeypatch):
    wizard = Table().wizard()
    monkeypatch.setattr("commands.core.shell.perf_counter", itertools.count().__next__)
    wizard("@newp Wizard=hidden-words")
    shown = wizard("@stats")
    assert re.search(r"@newpassword +1000.0 ms +1", shown) and "hidden" not in shown


def test_health_follows_saving_and_the_clock():
    table = Table()
    client, health = table.client(), table.server.health
    assert client("HEALTH") == "healthy"
    health.submitted(1)
    table.tick(16)
    assert health.report() == (False, "unhealthy: the database does not answer")
    health.committed(1)
    assert health.problem() is None and list(table.server.timings.commits) == [32]
    table.server.saving.failed("The disk is full.")
    assert health.problem() == "saving fails"
    table.server.clock.stop()
    assert health.problem() == "the clock has stopped"


def record(text, **more):
    return logging.makeLogRecord({"msg": text, **more})


def test_the_log_holds_no_escapes_passwords_or_forged_records():
    fault = (ValueError, ValueError("secret"), None)
    text = "a\x1b[2J\x9b1m\rb\nforged postgresql://me:secret@db/game?password=secret"
    written = SafeFormatter().format(record(text, exc_info=fault))
    assert "ab\n  forged" in written and "ValueError" in written and "secret" not in written


def test_the_log_rotates(tmp_path):
    file = LogFile(LogSettings(str(tmp_path / "log"), max_bytes=1000, keep=2))
    for _ in range(100):
        file.handle(record("x" * 99))
    file.close()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["log", "log.1", "log.2"]
    assert all(path.stat().st_size <= 1000 for path in tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_the_log_outlives_a_full_disk(tmp_path, capsys):
    (path := tmp_path / "log").symlink_to("/dev/full")
    file = LogFile(LogSettings(str(path)))
    for _ in range(3):
        file.handle(record("lost"))
    path.unlink()
    file.handle(record("kept"))
    file.close()
    assert capsys.readouterr().err.count("No space left") == 1
    assert re.fullmatch(r"kept\n.*: 3\n", path.read_text())


def get(port, path):
    status, _, body = fetch(port, path)
    return status, body.decode()


def test_a_real_server_can_be_watched(tmp_path):
    def health(*flags):
        return CliRunner().invoke(main, ["health", *map(str, flags)], env=no_web).exit_code

    no_web = {}
    with Server(tmp_path, "--set", "metrics.port=0", "--set", "log.file=game.log") as server:
        wizard = server.wizard()
        assert get(server.web_port, "/health") == (200, "healthy\n")
        assert health("--web-port", server.web_port) == 0
        no_web["MUSH_SERVER_WEB"] = "false"
        assert health("--port", server.port) == 0
        wizard("@sitelock/ban/force 127.0.0.1=Closed.")
        assert "not allowed. Closed." in server.client().read_to_end()
        logged = (tmp_path / "game.log").read_text()
        assert "Wizard connected" in logged and PASSWORD not in logged
        port = int(re.search(r"Metrics are on 127.0.0.1 port (\d+)", logged)[1])
        metrics = get(port, "/metrics")[1]
        assert "segment_players 1.0" in metrics and get(port, "/")[0] == 404
        assert float(re.search(r'commit_seconds\{percentile="100"\} (\S+)', metrics)[1]) > 0
        assert server.stop() == 0
        assert health("--port", server.port) == 1


def test_metrics_without_their_extra_say_what_to_install(tmp_path):
    (tmp_path / "prometheus_client.py").write_text("raise ModuleNotFoundError")
    server = Server(tmp_path, "--set", "metrics.port=0", PYTHONPATH=str(tmp_path))
    assert server.wait() == 2 and "pip install '.[metrics]'" in server.log
