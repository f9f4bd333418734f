"""A Force Wall as players meet it."""

from tests.table import Table


def players(room):
    table = Table()
    ann, bo = table.player("Ann"), table.player("Bo")
    wizard = table.wizard("+power/new Force Wall=12, length 3", "+power/name Wall")
    wizard("@review/grant Ann", "@setstat Ann/END=100")
    ann(room), bo(room)
    return table, ann, bo


def waited(table, player, *lines):
    said = player(*lines)
    table.tick(12)
    return said + player.read()


def test_a_wall_in_an_open_room():
    table, ann, bo = players("arena")
    assert "Wall rises between you" in waited(table, ann, "invoke wall")
    bo("target Ann")
    assert "strength of their barrier" in " ".join(bo("+odds").split())
    assert "strikes the barrier" in waited(table, bo, "strike Ann")
    assert "Wall is gone" in ann("release")


def test_a_wall_in_posed_rounds():
    _, ann, bo = players("salon")
    said = "".join(ann("attack wall on Bo") + bo("dodge") for _ in range(4))
    assert "closes around" in said


def test_a_wall_on_a_map():
    table, ann, _ = players("ruins")
    fight = table.game.fighters.room_fight_of(ann.obj).fight
    tiles = iter(fight.picture(ann.obj.ref)["reach"])
    assert "%" not in ann("+map")
    assert any("raise a barrier" in waited(table, ann, f"invoke wall at {t}") for t in tiles)
    assert "%" in ann("+map")
