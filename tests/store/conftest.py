import pytest

from mush.store.database import Database
from tests.postgres import Cluster


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.db"


@pytest.fixture
def database(file):
    database = Database.open(str(file))
    yield database
    database.close()


@pytest.fixture(scope="session")
def _cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres(_cluster):
    """A running private cluster, which a test may stop and start."""
    _cluster.start()
    return _cluster


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, file):
    """Where a game can be kept: the test runs once for each kind of database."""
    return str(file) if request.param == "sqlite" else request.getfixturevalue("postgres_url")
