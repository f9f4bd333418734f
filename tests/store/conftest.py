import pytest

from mush.store.database import Database
from tests.postgres import Cluster


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.db"


def pytest_generate_tests(metafunc):
    """A test marked `either_database` runs on both kinds, unless it asks for the SQLite file."""
    wanted = metafunc.fixturenames
    marked = metafunc.definition.get_closest_marker("either_database")
    if marked and "database" in wanted and not {"file", "place", "postgres"} & set(wanted):
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def database(request):
    on_postgresql = getattr(request, "param", None) == "postgresql"
    place = request.getfixturevalue("postgres_url" if on_postgresql else "file")
    database = Database.open(str(place))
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
