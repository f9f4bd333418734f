"""What `mush serve` refuses before it listens."""

import pytest
from click.testing import CliRunner

from mush.cli import main


@pytest.fixture(autouse=True)
def never_serving(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mush.server.process.Process", lambda *_: pytest.fail("it would serve"))


@pytest.mark.parametrize(
    ("flags", "environment", "named"),
    [
        (["--bench", "--host", "0.0.0.0"], {}, "loopback"),
        (["--host", "::"], {"MUSH_SERVER_BENCH": "yes"}, "loopback"),
        (["--bench", "--host", ""], {}, "loopback"),
        (["--port", "70000"], {}, "--port"),
        (["--segment-seconds", "nan"], {}, "--segment-seconds"),
        (["--set", "game.sed=1"], {}, "game.seed"),
        (["--set", "game.seed"], {}, "KEY=VALUE"),
        (["--config", "absent.toml"], {}, "absent.toml"),
        (["--db", "."], {}, "not an ordinary file"),
        ([], {"MUSH_GAME_SEED": "x"}, "MUSH_GAME_SEED"),
    ],
)
def test_a_wrong_setting_is_named(flags, environment, named, tmp_path):
    result = CliRunner().invoke(main, ["serve", *flags], env=environment)
    assert result.exit_code == 2
    assert named in result.output
    assert not list(tmp_path.iterdir())
