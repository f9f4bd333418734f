import json

import pytest
from click.testing import CliRunner

from mush.cli import main


@pytest.fixture
def mush():
    return lambda *args, **options: CliRunner().invoke(
        main, [str(arg) for arg in args], catch_exceptions=False, **options
    )


@pytest.fixture
def battle(mush, tmp_path):
    """Run `mush battle` on a file that holds this text."""

    def battle(text, *flags):
        path = tmp_path / "fight.toml"
        path.write_bytes(text.encode())
        return mush("battle", path, *flags)

    return battle


@pytest.fixture
def report(battle):
    """The JSON of a scenario that must succeed."""

    def report(text, *flags):
        result = battle(text, "--json", *flags)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return report
