"""Plugins in a real server, its workers, its reboots, and the other subcommands."""

import json
import subprocess
import sys

from tests.live import Server


def mush(cwd, *arguments):
    command = [sys.executable, "-P", "-m", "mush", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=60)


def test_a_broken_plugin_stops_the_launch(folder, tmp_path):
    folder.write("bad.py", "x = 1\nx.y")
    result = mush(tmp_path, "serve", "--port", 0, "--set", "game.plugin_folder=plugins")
    assert result.returncode == 2
    assert "plugins/bad.py, line 2: AttributeError" in result.stderr
    assert "Traceback" not in result.stderr


def test_workers_reboots_and_replays_have_the_plugins(folder, tmp_path):
    folder.add("duel").write("noisy.py", "print('Loading...')")
    (tmp_path / "game.toml").write_text('game.plugin_folder = "plugins"')
    with Server(
        tmp_path, "--bench", "--config", "game.toml", "--segment-seconds", "0.01"
    ) as server:
        wizard = server.wizard()
        folder.write("noisy.py", "\nx = 1\n1 / 0")
        wizard.send("@reboot")
        wizard.expect("noisy.py, line 2: ZeroDivisionError")
        wizard("@dig/teleport Heath", "@mode duel", "+mission/start dawn")
        wizard.send("jab Blue")
        wizard.expect("Blue jabs Red")  # The worker does without the broken plugin.

        folder.write("noisy.py", "print('Loading again...')")
        folder.add("tally")
        wizard.send("@reboot")
        wizard.expect("The reboot is done.")
        assert "no attack yet" in wizard("+tally")
        wizard.send("+mission/abandon confirm")
        wizard.expect("called off")
        wizard.send("+combat/log/map 1=end")
        wizard.expect("no map")
        assert server.stop() == 0
    replayed = mush(tmp_path, "replay", 1, "--config", "game.toml", "--json")
    assert json.loads(replayed.stdout)["difference"] is None
    assert 'there is no mode "duel"' in mush(tmp_path, "replay", 1).stderr


def test_simulations_share_out_a_plugins_mode(folder, tmp_path):
    scenario = folder.add("duel").path / "duel" / "data" / "missions" / "dawn.toml"
    arguments = "simulate", scenario, "--plugins", folder, "--fights", 300, "--json", "--jobs"
    alone, shared = (json.loads(mush(tmp_path, *arguments, jobs).stdout) for jobs in (1, 2))
    assert alone["wins"] == shared["wins"] and min(alone["wins"].values()) > 0
