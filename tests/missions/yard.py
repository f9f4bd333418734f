"""A mission in which a wall parts the sides, and Blue wins by walking to A-4."""

from tests.statuses import status_in

YARD = '''
mode = "magnum"
title = "The Yard"
briefing = "Get to the gate."

[map]
name = "Yard"
zones = { gate = "A-4" }
levels = [{ tiles = """
....#...
....#...
....#...
....#...
""" }]

[difficulties]
easy = "random"

[[setup.objectives]]
side = "Blue"
kind = "reach"
zone = "gate"
label = "Reach the gate"

[fighters]
Lead = { side = "Blue", bot = "tactical", seat = true, own = true, place = "A-3" }
Wren = { side = "Blue", bot = "tactical", seat = true, place = "B-1" }
Finch = { side = "Blue", bot = "tactical", seat = true, place = "C-1" }
Boone = { side = "Blue", bot = "tactical", seat = true, place = "D-1" }
Gus = { side = "Red", bot = "tactical", seat = true, place = "H-1" }
Hob = { side = "Red", bot = "tactical", place = "H-4" }
'''


def fight_in(table):
    return next(iter(table.game.fighters.missions(0)), None)


def seat(player):
    return fight_in(player.table).seats.get(player.obj.id)


def place(table, who):
    return status_in(fight_in(table).fight, who)["place"]


def next_phase(player):
    """End theirs, and wait for the bots."""
    room_fight = fight_in(player.table)
    wait = room_fight.fight.waits
    player("end")
    player.table.tick_until(
        lambda: room_fight.fight.waits > wait and room_fight.awaited(), most=100
    )
