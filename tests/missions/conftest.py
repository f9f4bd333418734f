import pytest

from tests.missions.yard import YARD
from tests.table import Table


@pytest.fixture
def table(tmp_path):
    """The lobby offers the yard, and is open to the usual kind of fighting."""
    (tmp_path / "missions").mkdir()
    (tmp_path / "missions" / "yard.toml").write_text(YARD)
    table = Table(game__data_folder=tmp_path, game__segment_seconds=10)
    table.wizard("@mission yard").drop_link()
    table.game.world.lobby.data["combat"] = "open"
    return table
