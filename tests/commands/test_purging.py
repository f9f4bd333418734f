"""When destroyed objects go, and which weapons go with them."""

import pytest

from mush.game.armoury import weapon_key
from tests.table import Table


@pytest.mark.parametrize("line", ["@halt/all", "@halt me", "@restart/all"])
def test_emptying_the_queue_does_not_stop_the_purge(line):
    table = Table()
    ann = table.player("Ann", "@create Box", "@destroy Box")
    table.wizard(line)
    table.wait(598)
    assert "Box" in ann("inventory")
    table.tick()
    assert "Box" not in ann("inventory")


def granted(table, wizard, name):
    wizard(f"@grant {name}=phaser")
    return [obj for obj in table.game.world.objects.values() if weapon_key(obj)][-1]


@pytest.mark.parametrize("bag", ["none", "hers", "safe", "another's", "left elsewhere"])
def test_a_players_weapon_goes_with_them(bag):
    table = Table()
    wizard, ann = table.wizard(), table.player("Ann")
    weapon = granted(table, wizard, "Ann")
    if bag != "none":
        (wizard if bag == "another's" else ann)("@create Bag")
        sack = next(obj for obj in table.game.world.objects.values() if obj.name == "Bag")
        wizard(f"@teleport {weapon.ref}={sack.ref}")
        wizard(f"@teleport/inside {sack.ref}={'here' if bag == 'left elsewhere' else '*Ann'}")
        wizard(f"@set {sack.ref}={'!' * (bag != 'safe')}SAFE")
        assert weapon.location == sack.id
    assert "Destroyed." in wizard("@nuke/instant *Ann")
    assert table.game.world.get(weapon.id) is None


def test_an_npcs_weapon_goes_with_it_and_a_borrowed_one_goes_back():
    table = Table()
    wizard, bo = table.wizard("@create Thug", "@npc Thug=gorn", "drop Thug"), table.player("Bo")
    own, lent = granted(table, wizard, "Thug"), granted(table, wizard, "Bo")
    wizard(f"@teleport {lent.ref}=#{own.location}")
    assert "phaser" not in bo("think grants(me)").lower()
    wizard("@destroy/instant Thug")
    assert table.game.world.get(own.id) is None
    assert lent.location == bo.obj.id and "phaser" in bo("think grants(me)").lower()


def test_a_gift_outlasts_its_giver_and_goes_with_its_new_holder():
    table = Table()
    wizard, _, bo = table.wizard(), table.player("Ann"), table.player("Bo")
    weapon = granted(table, wizard, "Ann")
    wizard(f"@teleport/inside {weapon.ref}=*Bo", "@nuke/instant *Ann")
    assert weapon.location == weapon.home == bo.obj.id
    wizard("@nuke/instant *Bo")
    assert table.game.world.get(weapon.id) is None
