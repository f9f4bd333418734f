"""A game on a real database file, and the facts about it that a manifest lists."""

from mush.store.database import Database
from tests.table import Table

DATABASE, MANIFEST = "mush.db", "manifest.json"


class StoredTable(Table):
    """A Table that loads from the real store and commits to it."""

    def __init__(self, database: Database, started_at=0, **settings):
        self.read_journal, self.read_record = database.read_journal, database.read_record
        self._archive = database.fights
        super().__init__(database, started_at, **settings)

    @property
    def fights(self):
        return self._archive

    @fights.setter
    def fights(self, _):
        """A Table's own disk is also its archive, and a Database is not."""

    def fight_at(self, name):
        """The fight in the room where this player stands."""
        player = self.game.world.players[name.casefold()]
        return self.game.fighters.fight_around(player)


def objects_of(table):
    return {
        obj.ref: f"{obj.kind.value} {obj.name}, of #{obj.owner}, at #{obj.location}"
        for obj in table.game.world.objects.values()
    }


def records_of(database):
    return {kind: sorted(bodies) for kind, bodies in sorted(database.load().records.items())}


def state_of(room_fight):
    fight = room_fight.fight
    fighters = {
        who: {name: value for name, value in fight.vitals(who).items() if type(value) is int}
        for who in fight.members()
    }
    return {"mode": room_fight.mode_name, "now": fight.now, "fighters": fighters}
