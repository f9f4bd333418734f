import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from mush.cli import main
from mush.fight_rows import CheckpointRow, FightRow, PageRow, RulesRow, StepsRow
from mush.settings import BackupSettings
from mush.store import backups, ownership, tables
from mush.store.backend import backend_for
from mush.store.backup_folder import BackupFolder
from mush.store.database import Database, StoreError
from mush.world.saved import Batch, JournalRow, ObjectRow, RecordRow
from tests.live import Server
from tests.postgres import PASSWORD

DAY = 86_400
MIDNIGHT = 20_000 * DAY


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mush(*arguments, code=0):
    result = CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == code and PASSWORD not in result.output, result.output
    return result.output.strip()


def fill(place, name="Rock"):
    batch = Batch(
        objects=[
            ObjectRow(n, "thing", f"{name}\0😀", 2**40, 2, 3, -1, 5, "{}") for n in range(600)
        ],
        records=[RecordRow("a", "b", name)],
        journal=[JournalRow("audit", 1_800_000_000.123456, "Wizard", "Ann", name)],
        archive=[
            RulesRow("aa", "{}"),
            PageRow(1, 0, name),
            StepsRow(1, 0, 3, "[3]"),
            CheckpointRow(1, 3, 4, b"\x00\xff"),
            FightRow(1, None, "{}", "{}", ["aa"], ["#1:5"]),
        ],
    )
    with closing(Database.open(str(place))) as database:
        database.commit(batch)
    return rows(place)


def rows(place):
    with closing(backend_for(str(place))) as backend, backend.connect_read_only() as connection:
        return {
            name: {row for row in connection.execute(select(table)) if row[0] != ownership.KIND}
            for name, table in tables.metadata.tables.items()
        }


def test_a_backup_is_whole_private_and_alone(place):
    before = fill(place)
    made = Path(mush("backup", "--db", place))
    assert all(before.values()) and rows(made) == before
    assert (made.stat().st_mode & 0o777, made.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert [each for each in made.parent.iterdir() if each.suffix != ".lock"] == [made]
    assert mush("backup", "--db", place, "--list") == str(made)
    assert "already exists" in mush("backup", "--db", place, "--to", made, code=2)


def test_a_backup_is_one_moment_while_commits_go_on(place):
    done = threading.Event()

    def play(database):
        for n in range(100_000):
            thing = ObjectRow(1, "thing", str(n), 1, 1, 1, 1, 1, "{}")
            database.commit(Batch([thing], records=[RecordRow("a", "b", str(n))]))
            playing.set()
            if done.is_set():
                return

    playing = threading.Event()
    with closing(Database.open(place)) as database:
        player = threading.Thread(target=play, args=[database])
        player.start()
        try:
            assert playing.wait(30)
            files = [mush("backup", "--db", place, "--to", f"{n}.db") for n in range(3)]
        finally:
            done.set()
            player.join()
    for file in files:
        with closing(Database.open(file)) as database:
            contents = database.load()
        assert contents.objects[0].name == contents.records["a"]["b"]


def test_rotation_keeps_the_newest_the_daily_and_all_that_is_not_ours(file):
    fill(file)
    folder = BackupFolder(str(file), BackupSettings(keep=2, keep_days=3))
    first = folder.back_up(MIDNIGHT - 9 * DAY).file
    others = [folder.path / name for name in ("a.db", f"big-{first.name}", f"{first.name}.gz")]
    for other in others:
        other.write_bytes(first.read_bytes())
    others.append(folder.path / "game-backup-20000101T000000Z.db")
    others[-1].write_text("notes")
    unfinished = folder.path / f".{first.name}.abc.partial"
    unfinished.touch()
    for time in (0, 5, DAY, DAY + 5, 2 * DAY, 2 * DAY + 5, 2 * DAY + 5):
        folder.back_up(MIDNIGHT + time)
    kept = [each.time - MIDNIGHT for each in folder.listed()]
    assert kept == [2 * DAY + 6, 2 * DAY + 5, DAY + 5, 5]
    assert all(other.exists() for other in others) and not unfinished.exists()


def test_the_last_good_backup_outlasts_a_failure_and_a_clock_set_back(file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    fill(file)
    folder = BackupFolder(str(file), BackupSettings(keep=1, keep_days=0))
    good = {folder.back_up(MIDNIGHT).file, folder.back_up(MIDNIGHT - DAY).file}
    monkeypatch.setattr(backups, "verify", full)
    with pytest.raises(StoreError, match="No space left"):
        folder.back_up(MIDNIGHT + DAY)
    assert {each for each in folder.path.iterdir() if each.suffix != ".lock"} == good


def test_backups_made_under_a_clock_that_was_ahead_push_out_no_others(file):
    fill(file)
    folder = BackupFolder(str(file), BackupSettings(keep=2, keep_days=2))
    for time in (400 * DAY, 401 * DAY, 0, DAY, DAY + 1, DAY + 2):
        folder.back_up(MIDNIGHT + time)
    kept = [each.time - MIDNIGHT for each in folder.listed()]
    assert kept == [401 * DAY, 400 * DAY, DAY + 2, DAY + 1, 0]


@pytest.mark.parametrize("games", [("game.db", "game.test"), ("game.1", "game.2")])
def test_neighbours_with_one_stem_keep_their_own_backups(games):
    for game in games:
        fill(game)
    made = [BackupFolder(g, BackupSettings(keep=1)).back_up(MIDNIGHT) for g in games]
    assert [BackupFolder(g, BackupSettings()).listed() for g in games] == [[b] for b in made]


def test_a_restore_names_the_database_that_it_made(tmp_path):
    fill("old.db")
    told = mush("restore", "old.db")
    assert f"Restored {tmp_path / 'mush.db'} from old.db" in told and "--db" in told


@pytest.mark.parametrize("command", ["password", "export"])
def test_a_command_finds_the_game_where_the_server_would(command, monkeypatch):
    monkeypatch.setenv("MUSH_SERVER_DB", "elsewhere.db")
    assert "elsewhere.db does not exist" in mush(command, "Ann", code=2)


def test_a_restore_can_be_undone(place):
    old, new = fill("old.db", "Old"), fill(place, "New")
    kept = mush("restore", "old.db", "--db", place).split()[-1]
    assert rows(place) == old
    mush("restore", kept, "--db", place)
    assert rows(place) == new


def test_a_restore_replaces_a_ruined_or_missing_game(file):
    old = fill("old.db")
    file.write_bytes(b"ruined")
    kept = mush("restore", "old.db", "--db", file).split()[-1]
    assert Path(kept).read_bytes() == b"ruined"
    assert "kept" not in mush("restore", "old.db", "--db", "new.db")
    assert rows(file) == rows("new.db") == old


def run_sql(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(sql)


def scribble(file):
    with file.open("r+b") as opened:
        opened.seek(-4096, 2)
        opened.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no such file"),
        (lambda file: file.write_bytes(b""), "no game"),
        (lambda file: file.write_text("notes\n" * 99), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-9000]), "malformed|damaged"),
        (scribble, "malformed|damaged"),
        (lambda file: run_sql(file, "UPDATE segment_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_backup_is_refused(file, spoil, cause):
    before = fill(file)
    made = Path(mush("backup", "--db", file))
    spoil(made)
    said = mush("restore", made, "--db", file, code=2)
    assert any(each in said for each in cause.split("|")), said
    assert rows(file) == before


def test_another_programs_database_is_not_restored_over(file):
    fill("old.db")
    run_sql(file, "CREATE TABLE recipes (name)")
    assert "another program" in mush("restore", "old.db", "--db", file, code=2)


def test_a_game_is_copied_to_postgresql_and_back(file, postgres_url):
    before = fill(file)
    assert "600 objects" in mush("copy", file, postgres_url)
    mush("copy", postgres_url, "back.db")
    assert rows(file) == rows(postgres_url) == rows("back.db") == before
    assert "not empty" in mush("copy", file, postgres_url, code=2)
    assert "not empty" in mush("copy", postgres_url, file, code=2)
    with closing(Database.open(postgres_url)):
        assert "Stop the game" in mush("copy", postgres_url, "third.db", code=2)
    assert "no such file" in mush("copy", "typo.db", "third.db", code=2)
    assert not Path("third.db").exists() and not Path("typo.db").exists()


def test_no_mistake_shows_a_password(file, postgres):
    fill(file)
    absent = postgres.url("absent")
    assert "does not exist" in mush("copy", file, absent, code=2)
    assert "does not exist" in mush("backup", "--db", absent, code=2)
    assert "Too many" in mush("backup", absent, code=2)
    assert "mush copy" in mush("backup", "--db", file, "--to", absent, code=2)
    assert "mush copy" in mush("restore", absent, code=2)


def test_a_real_game_goes_back_to_its_backup(tmp_path, place):
    flags = ("--bench", "--no-web", "--db", place)
    with Server(tmp_path, *flags) as server:
        wizard = server.wizard()
        wizard.send("@create Early", "@dump")
        wizard.expect("The backup is complete: ")
        made = wizard.expect(".db")
        assert Path(made).name in wizard("@backup/list", "@create Late")
        assert "Stop the game" in mush("restore", made, "--db", place, code=2)
        assert PASSWORD not in server.log
    kept = mush("restore", made, "--db", place).split()[-1]  # After kill -9.
    assert "Late" in {row.name for row in rows(kept)["objects"]}
    with Server(tmp_path, *flags) as server:
        carried = server.wizard()("inventory")
    assert "Early" in carried and "Late" not in carried
