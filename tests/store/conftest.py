import pytest

from mush.store.database import Database


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.db"


@pytest.fixture
def database(file):
    database = Database.open(str(file))
    yield database
    database.close()
