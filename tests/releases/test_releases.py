"""A database from every release opens whole. `make.py` writes the folders; nobody edits them."""

import contextlib
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from mush.cli.replay import command
from mush.modes import MODE_NAMES
from mush.store.database import Database
from tests.releases.stored import DATABASE, MANIFEST, StoredTable, objects_of, records_of, state_of

RELEASES = sorted(
    (file.parent for file in Path(__file__).parent.glob(f"*/{MANIFEST}")),
    key=lambda folder: [int(part) for part in folder.name.split(".")],
)
USED_UP_AT_LAUNCH = ("channel_recall", "queue")  # The manifest's answers look for what they held.


def manifest_of(folder):
    return json.loads((folder / MANIFEST).read_text(encoding="utf-8"))


class Opened:
    def __init__(self, database, manifest):
        self.database, self.manifest = database, manifest
        self.table = StoredTable(database, manifest["opened_at"])
        self._players = {}

    def player(self, name):
        if name not in self._players:
            self._players[name] = player = self.table.client()
            player(f"connect {name} {self.manifest['password']}")
            assert player.obj.name == name
        return self._players[name]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path, caplog):
    copy = shutil.copyfile(request.param / DATABASE, tmp_path / DATABASE)
    with contextlib.closing(Database.open(str(copy))) as database:
        yield Opened(database, manifest_of(request.param))
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert not [input_log.getMessage() for input_log in records if input_log.levelname == "ERROR"]


def test_the_newest_release_has_a_fight_in_every_mode():
    fights = manifest_of(RELEASES[-1])["fights"].values()
    assert {fight["state"]["mode"] for fight in fights} == set(MODE_NAMES)


def test_it_holds_all_that_its_manifest_lists(release):
    table, manifest = release.table, release.manifest
    assert objects_of(table) == manifest["objects"]
    kept = records_of(release.database)
    by_room = [
        m for m in table.game.fighters.missions() if str(m.room) in manifest["records"]["fight"]
    ]
    for each in by_room:  # As 0.1.0 kept them.
        for kind in ("fight", "wait"):
            assert str(each.room) not in kept[kind]
            kept[kind] = [str(each.room) if key == str(each.key) else key for key in kept[kind]]
        assert each.party() == each.players() and not each.mission.open
    for kind, keys in manifest["records"].items():
        assert kind in USED_UP_AT_LAUNCH or set(keys) <= set(kept[kind]), kind
    for name, fight in manifest["fights"].items():
        state = state_of(table.fight_at(name))
        assert state["fighters"].keys() == fight["state"]["fighters"].keys()
        assert (state["mode"], state["now"]) == (fight["state"]["mode"], fight["state"]["now"])
        for who, vitals in fight["state"]["fighters"].items():
            assert vitals.items() <= state["fighters"][who].items()


def test_players_log_in_and_find_what_they_left(release):
    for name, line, words in release.manifest["answers"]:
        answer = release.player(name)(line).casefold()
        assert all(word.casefold() in answer for word in words), f"{name}> {line}\n{answer}"


def test_each_fight_plays_on(release):
    table, fights = release.table, release.manifest["fights"]
    room_fights = {name: table.fight_at(name) for name in fights}
    for name, fight in fights.items():
        release.player(name)
        for who, line in fight["orders"]:
            release.player(who)(line)

    def waiting():
        return [
            n
            for n, room_fight in room_fights.items()
            if room_fight.fight.now <= fights[n]["state"]["now"]
        ]

    for _ in range(100):
        table.tick()
        if not waiting():
            break
    assert not waiting()


def test_finished_fights_replay_as_they_went(release, tmp_path):

    assert release.manifest["finished"]
    for number in release.manifest["finished"]:
        result = CliRunner().invoke(command, [str(number), "--db", str(tmp_path / DATABASE)])
        assert result.exit_code == 0, result.output
