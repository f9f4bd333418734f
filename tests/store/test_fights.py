import pytest
from sqlalchemy import func, select

from mush.fight_rows import Expiry, FightRow, PageRow, RulesRow
from mush.store import tables
from mush.world.saved import Batch

pytestmark = pytest.mark.either_database


def keep(database, number, ended, digest, *fighters):
    rows = [
        RulesRow(digest, "{}"),
        PageRow(number, 9, "later"),
        PageRow(number, 2, "first\x00"),
        FightRow(number, ended, "{}", "{}", [digest], fighters),
    ]
    database.commit(Batch(archive=rows), Batch(archive=rows))


def numbers(database, **how):
    return [row.number for row in database.fights.latest(limit=9, **how)]


def count(database, table):
    with database._reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_fights_are_found_by_number_and_by_fighter(database):
    keep(database, 1, 10.0, "aa", "#1:5", "#2:5")
    keep(database, 2, None, "aa", "#2:5")
    assert numbers(database) == [2, 1]
    assert numbers(database, fighter="#1:5") == numbers(database, before=2) == [1]
    assert database.fights.read(1)[1:] == (["first\x00", "later"], {"aa": "{}"})
    assert database.fights.read(3) is None and database.fights.read(10**30) is None
    assert count(database, tables.rules_data) == 1


def test_expiry_takes_all_of_an_old_fight_and_nothing_of_a_running_one(database):
    for number, (ended, digest) in enumerate([(None, "aa"), (10, "bb"), (30, "cc"), (40, "cc")], 1):
        keep(database, number, ended, digest, "#1:5")
    database.commit(Batch(archive=[Expiry(20, 0)]))
    assert numbers(database) == [4, 3, 1]
    database.commit(Batch(archive=[Expiry(0, 3)]))
    assert numbers(database) == [4, 1]
    kept = (tables.fighters, tables.fight_pages, tables.rules_data)
    assert [count(database, table) for table in kept] == [2, 4, 2]


def test_expiry_spares_the_rules_of_a_fight_that_has_no_number_yet(database):
    rules = [RulesRow("aa", "{}"), RulesRow("bb", "{}")]
    database.commit(Batch(archive=[*rules, Expiry(0, 0, frozenset(["aa"]))]))
    assert [database.fights.rules_of(digest) for digest in ("aa", "bb")] == ["{}", None]
