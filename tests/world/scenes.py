"""Set-ups that the world's and the commands' tests share."""

import logging

import pytest

from tests.statuses import status_of
from tests.table import Table

LOBBY, ARENA, HOLODECK = "The Lobby", "The Arena", "The Holodeck"


@pytest.fixture(autouse=True)
def no_fault_is_logged(caplog):
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def scene(room="arena", names=("Ann", "Bo"), **settings):
    """A table, its wizard in the lobby, and players in a room, on segment 1 with a Phase each."""
    table = Table(**settings)
    players = [table.player(name, room) for name in names]
    wizard = table.wizard()
    table.tick(12)
    return table, wizard, *players


def stats(wizard, name, **values):
    for stat, value in values.items():
        assert "Changed" in wizard(f"@setstat {name}/{stat}={value}")


def status(player):
    return status_of(player.table.game, player.obj)


def fighting(player):
    return player.table.game.fighters.room_fight_of(player.obj) is not None


def room_of(table, name):
    world = table.game.world
    return world.objects[world.players[name.casefold()].location].name


def tick_to(table, segment):
    table.tick_until(lambda: (table.game.fighters.now - 1) % 12 + 1 == segment)


def attack(attacker, line):
    """Type an attack, and wait for it."""
    before = len(attacker.events("attack"))
    attacker(line)
    attacker.table.tick_until(lambda: len(attacker.events("attack")) > before, 30)
    return attacker.events("attack")[-1]


def spar(wizard, ann, bo):
    """Start a fight in which nobody gets hurt."""
    for player in (ann, bo):
        stats(wizard, player.obj.name, PD=99)
    attack(ann, f"strike {bo.obj.name}")
    assert fighting(ann) and fighting(bo)


def batter(wizard, ann, bo, until):
    """Ann hits Bo, who cannot defend himself, until the test says so."""
    stats(wizard, ann.obj.name, DEX=60, END=500)
    for _ in range(200):
        if until(status(bo)):
            return
        attack(ann, f"strike {bo.obj.name}")
    raise AssertionError("it never happened")


def knock_out(wizard, ann, bo):
    stats(wizard, bo.obj.name, BODY=100)
    batter(wizard, ann, bo, lambda now: now["state"] == "out")


def wound(wizard, ann, bo, down_to):
    stats(wizard, bo.obj.name, STUN=900, CON=99, PD=2)
    batter(wizard, ann, bo, lambda now: now["body"] <= down_to)


def kill(wizard, ann, bo):
    stats(wizard, ann.obj.name, STR=99)
    batter(wizard, ann, bo, lambda now: now["state"] == "dead")
