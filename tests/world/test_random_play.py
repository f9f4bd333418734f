"""Players and a wizard type at random, between ticks and restarts."""

import random

import pytest

from tests.table import Table

NAMES = ["Ann", "Bo", "Rex", "Rexford"]
FIELDS = {
    "who": [*NAMES, *NAMES, "dummy", "sparring", "Re", "me", "#0", ""],
    "what": [
        "mstrike",
        "phaser",
        "knife",
        "paramedics",
        "paramedics",
        "egoa",
        "might 9",
        "speed 3",
        "armor",
        "regeneration",
        "claw",
        "x",
    ],
    "stat": ["STR", "DEX", "BODY", "STUN", "END", "SPD", "REC", "CON"],
    "n": ["-2", "0", "1", "3", "12", "60", "99999999999999", "x"],
    "room": ["arena", "arena", "holodeck", "dojo", "lobby"],
}
MORTAL = [
    *["strike {who}", "kick/repeat {who}", "{room}", "shoot {who}", "paramedics {who}"] * 3,
    "target {who}",
    "{what} {who}",
    "strike",
    "block",
    "dodge/repeat",
    "cancel",
    "draw",
    "sling",
    "setting",
    "power {n}",
    "out",
    "home",
    "+consent {who}",
    "+consent/revoke {who}",
    "+side red",
    "+side none",
    "+status",
    "+sheet",
    "look",
    "look {who}",
    "page {who}=hi",
    "WHO",
    "QUIT",
    "@listpowers all",
    "+prompt prompt",
    "+detail rolls",
    "help {what}",
]
WIZARD = [
    *["@grant {who}={what}", "@teleport {who}={room}", "@setstat {who}/{stat}={n}"] * 3,
    "@revoke {who}={what}",
    "@species {who}=gorn",
    "@species {who}=caitian",
    "@heal {who}",
    "@revive {who}",
    "@boot {who}",
    "@teleport {room}",
    "@combat open",
    "@combat mock",
    "@combat consent",
    "+sheet {who}",
    "@audit {n}",
    "strike {who}",
]


def check(table, clients):
    for obj in table.game.fighters.characters:
        room_fights = [
            room_fight
            for room_fight in table.game.fighters.room_fights.values()
            if obj.ref in room_fight.fight.members()
        ]
        assert len(room_fights) + (obj.ref in table.game.fighters.out_of_combat.members()) <= 1
        assert table.game.fighters.room_fight_of(obj) is (room_fights[0] if room_fights else None)
        assert all(room_fight.room == obj.location for room_fight in room_fights)
        assert [r for r in table.game.world.objects if obj in table.game.world.contents(r)] == [
            obj.location
        ]
    assert all(
        room_fight.fight.begun and not room_fight.fight.over
        for room_fight in table.game.fighters.room_fights.values()
    )
    for client in clients.values():
        if client.obj is not None and table.game.fighters.is_active(client.obj):
            vitals = table.game.fighters.holder(client.obj).vitals(client.obj.ref)
            assert client.vitals.items() >= vitals.items()


def play(seed, steps):
    dice = random.Random(seed)
    table = Table(game__seed=seed, game__permanent_death=seed % 3 == 0)
    clients = {name: table.player(name, "arena") for name in NAMES}
    steps_in_a_fight = 0
    for _ in range(steps):
        name, roll = dice.choice([*NAMES, "Wizard"]), dice.random()
        if roll < 0.01:
            table, clients = table.restart(dice.random() < 0.5, dice.choice([0, 900_000])), {}
        elif roll < 0.3:
            table.tick(dice.choice([1, 1, 2, 5, 13]))
        elif name not in clients or clients[name].obj is None:
            clients[name] = table.player(name)
        elif roll < 0.32:
            clients.pop(name).drop_link()
        else:
            line = dice.choice(WIZARD if name == "Wizard" else MORTAL)
            clients[name](line.format(**{key: dice.choice(of) for key, of in FIELDS.items()}))
        steps_in_a_fight += bool(table.game.fighters.room_fights)
        check(table, clients)
    return steps_in_a_fight


@pytest.mark.parametrize("seeds", [(0, 1, 2), (3, 4, 5)])
def test_random_play_logs_no_fault_and_loses_nobody(seeds):
    assert sum(play(seed, 700) for seed in seeds) > 0
