import pytest

from mush.server.backups import BackupSchedule
from mush.settings import BackupSettings
from mush.store.backup_worker import answer
from mush.store.database import Database
from tests.table import Table


class Scheduled(Table):
    """Its worker runs when it is told to, on a real file."""

    def __init__(self, folder, started_at=0, **settings):
        super().__init__(None, started_at, server__db=folder / "game.db", **settings)
        self.jobs = []
        BackupSchedule(self.server, self).resume()
        self.settle()

    def run_module(self, module, request, then):
        self.jobs.append((request, then))
        return self.jobs.clear

    def pass_time(self, seconds):
        self.wait(seconds)
        self.wait(0.1)
        return len(self.jobs)

    def work(self):
        self.wait(0.1)
        request, then = self.jobs.pop()
        then(answer(request["db"], BackupSettings(**request["settings"]), request["now"]))
        self.settle()


@pytest.fixture
def folder(tmp_path):
    Database.open(str(tmp_path / "game.db")).close()
    return tmp_path


def test_the_schedule_outlasts_a_restart(folder):
    table = Scheduled(folder)
    assert (table.pass_time(59), table.pass_time(1)) == (0, 1)
    table.work()
    table = Scheduled(folder, started_at=3000)
    assert "due in 11m" in table.wizard()("@backup/list")
    assert (table.pass_time(650), table.pass_time(20)) == (0, 1)
    table.work()
    assert (table.pass_time(3590), table.pass_time(20)) == (0, 1)


def test_only_wizards_hear_of_a_failure_and_it_is_tried_again(folder):
    (folder / "backups").write_text("in the way")
    table = Scheduled(folder)
    wizard, ann = table.wizard(), table.player("Ann")
    table.pass_time(60)
    table.work()
    assert "backup failed. Cannot use the folder" in wizard.read()
    assert "backup" not in ann.read()
    assert "backup failed" in table.client()("connect Wizard plum-tree-42")
    (folder / "backups").unlink()
    assert table.pass_time(600) == 1
    table.work()
    assert "backup is complete" in wizard.read()


def test_a_worker_that_hangs_is_stopped(folder):
    table = Scheduled(folder)
    wizard = table.wizard()
    assert (table.pass_time(60), table.pass_time(3600)) == (1, 0)
    assert "stopped after an hour" in wizard.read()


def test_a_wizard_can_ask_with_the_schedule_off_and_it_waits_for_the_save(folder):
    table = Scheduled(folder, backups__interval_minutes=0)
    wizard = table.wizard()
    table.player("Ann", "@backup", "@dump")
    assert table.pass_time(9000) == 0
    assert "no backups yet.\nNone is scheduled" in wizard("@backup/list")
    table.saving = False
    wizard("@dump")
    assert table.pass_time(1) == 0 and "Dumping" not in wizard.read()
    table.saving = True
    assert table.pass_time(1) == 1
    assert "is being made" in wizard("@backup")
    table.work()
    assert "backup is complete" in wizard.read()
