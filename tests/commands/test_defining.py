import json
import random
import re
import tomllib

import attrs
import pytest

from commands.definitions.defining import define
from commands.hero import hero_view
from mush.datafile import DataError
from mush.modes import load_mode, mode_from_data
from mush.rules.hero.catalog import Covers, ManeuverEffect
from mush.rules.hero.entries import keys_of
from mush.rules.hero.powers import EFFECTS
from mush.rules.hero.rulebook import KINDS
from mush.server.setup import game_mode
from tests.table import Table

BOLT = "@define power bolt=label=fire bolt effect=blast amount=5 level=8"
VIGOR = "@define power vigor=effect=characteristic characteristic=STUN amount=10"
SHIPPED = load_mode("hero").book


def cast(**settings):
    table = Table(**settings)
    return table, table.wizard(), table.player("Ann")


def book(table):
    return table.game.mode.book


def me(table, name="ann"):
    return hero_view(table.game, table.game.world.players[name]).me


def arena(table, *players):
    room = table.game.world.get(table.game.world.players["wizard"].location)
    players[0]("@dig/teleport Pit", "@combat open")
    pit = players[0].obj.location
    assert pit != room.id
    for player in players[1:]:
        players[0](f"@teleport *{player.obj.name}=#{pit}")


def test_a_definition_is_an_order_with_help_at_once_and_after_a_crash():
    table, wizard, ann = cast()
    assert "Defined the power BOLT: 8d6 normal" in wizard(BOLT, "@grant Ann=bolt")
    wizard(VIGOR)
    assert "Fire bolt: 8d6" in ann("help bolt")
    assert "+10 STUN" in ann("help vigor")
    assert "BOLT 8" in ann("@listpowers")
    assert "Permission denied" in ann(BOLT)
    assert book(table.restart()).digest == book(table).digest != SHIPPED.digest
    assert game_mode(table.game.settings, table.disk.load()).book.digest == book(table).digest


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("power x=effect=blats", "x.effect: expected one of absorption, "),
        ("power x=amount=5", "x.effect: is missing"),
        ("power x=effect=blast amout=5", "x.amout: unknown key; did you mean amount"),
        ("power x=effect=blast amount=9999", "x.amount: must be from 1 to 1000"),
        ("power x=effect=armor charges=3", "x.charges: does not go with"),
        ("power x=blast", "Expected <field>=<value>"),
        ("weapon x=points=5 settings=cut", "settings: expected <name>:<value>"),
        ("species x=SPD=13", "SPD must be from 1 to 12"),
        ("species x=grants.wings=1", "x.grants.wings: there is no such"),
        ("power look=effect=blast", "name of a command"),
        ("power fire=effect=blast", "name of a command"),
        ("power head=effect=blast", "placed shot"),
        ("power phaser=effect=blast", "already used"),
        ("power ../x=effect=blast", "a name is one word"),
        ("spell x=effect=blast", "no kind of entry"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(typed, said):
    table, wizard, _ = cast()
    assert said in wizard(f"@define {typed}")
    assert book(table).digest == book(table.restart()).digest == SHIPPED.digest


def test_help_names_every_field_and_effect():
    _, wizard, _ = cast()
    fields = {key for shape in KINDS.values() for key in keys_of(shape)}
    words = re.findall(r"\w+", define.__doc__ + wizard("@define/effects"))
    assert {*fields, *EFFECTS, *ManeuverEffect, *Covers} <= {*words}


def test_copy_change_and_delete():
    table, wizard, ann = cast()
    wizard("@define/copy rifle=phaser points=75, charges=4", "@grant Ann=rifle")
    wizard('@define weapon rifle=charges= label = "long gun"')
    assert book(table).weapons["rifle"] == attrs.evolve(
        SHIPPED.weapons["phaser"], label="long gun", points=75
    )
    assert "long gun" in ann("inventory")
    assert "in use: Ann" in wizard("@define/delete rifle")
    audited = len(table.disk.journal)
    assert wizard("@revoke Ann=rifle") == "Revoked RIFLE from Ann."
    assert len(table.disk.journal) == audited + 1
    wizard("@define/delete rifle", "@define power armor=amount=9", "@grant Ann=armor")
    assert "as in the data files" in wizard("@define/delete armor")
    assert book(table.restart()).digest == SHIPPED.digest


def test_current_values_move_with_their_maxima_even_for_the_parked():
    table, wizard, ann = cast()
    wizard(VIGOR, "@grant Ann=vigor")
    full = me(table).stun
    ann.drop_link()
    table.tick(30)
    assert not table.game.fighters.is_active(table.game.world.players["ann"])
    wizard("@define power vigor=amount=3")
    assert me(table.restart()).stun == full - 7 == me(table).derived.max_stun


def test_redefining_in_mid_fight_neither_disturbs_it_nor_misses_a_knockout():
    fights = []
    for meddle in (False, True):
        table, wizard, ann = cast()
        bo = table.player("Bo")
        arena(table, wizard, ann, bo)
        wizard(BOLT, VIGOR, "@grant Ann=bolt 4", "@grant Bo=vigor 20", "@setstat Bo/BODY=99")
        ann("bolt/repeat Bo")
        for step in range(48):
            table.tick()
            if meddle:
                wizard(f"@define skill s{step}=covers=all")
        fights.append(table.game.fighters.room_fight_of(bo.obj).fight.snapshot())
    assert fights[0] == fights[1]
    assert table.restart().game.fighters.room_fights
    table.game.fights.edit(bo.obj, "harm", (me(table, "bo").stun - 170, 0))
    wizard("@define power vigor=amount=1")
    assert (me(table, "bo").stun, me(table, "bo").out) == (-10, True)
    assert not table.game.fighters.room_fights


def test_a_mode_comes_back_from_its_data():
    table, wizard, _ = cast()
    wizard("@define maneuver shove=effect=strike strength_times=1.5")
    data = json.loads(json.dumps(table.game.mode.data()))
    again = mode_from_data("hero", data).book
    assert (again.digest, again.tables) == (book(table).digest, SHIPPED.tables)
    assert again.grantable == book(table).grantable
    del data["powers"]
    with pytest.raises(DataError, match="powers: is missing"):
        mode_from_data("hero", data)


def test_export_keeps_what_the_file_holds_and_hands_the_entry_to_it(tmp_path):
    file = tmp_path / "hero" / "powers.toml"
    file.parent.mkdir()
    file.write_bytes(b'\xef\xbb\xbf# Ours\r\n[Zap]\r\nlabel="zap"\r\neffect="blast"\r\nocv=2 # why')
    table, wizard, _ = cast(game__data_folder=tmp_path)
    wizard(BOLT, VIGOR, "@define power zap=ocv= amount=7", "@define species elf=grants=bolt:2")
    before = book(table)
    assert "Moved BOLT to hero/powers.toml" in wizard("@define/export elf")
    assert list(tomllib.loads(file.read_text())) == ["Zap", "bolt"]
    wizard("@define/export")
    assert "# Ours" in file.read_text() and "# ocv=2 # why" in file.read_text()
    fresh = load_mode("hero", folder=tmp_path).book
    assert (fresh.grantable, fresh.species) == (before.grantable, before.species)
    file.write_text(file.read_text().replace("level = 8", "level = 9"))
    assert "Changed powers: BOLT." in wizard("@reload")
    assert book(table).powers["bolt"].level == book(table.restart()).powers["bolt"].level == 9


def test_export_stays_inside_the_folder_or_only_shows(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "outside").mkdir()
    (tmp_path / "game" / "hero").symlink_to(tmp_path / "outside")
    _, wizard, _ = cast(game__data_folder=tmp_path / "game")
    assert "leads outside" in wizard(BOLT, "@define/export")
    assert not list((tmp_path / "outside").iterdir())
    assert '[bolt]\nlabel = "fire bolt"' in cast()[1](BOLT, "@define/export")


def test_a_reload_with_a_mistake_changes_nothing(tmp_path):
    table, wizard, _ = cast(game__data_folder=tmp_path)
    (tmp_path / "hero").mkdir()
    (powers := tmp_path / "hero/powers.toml").write_text('[zap]\nlabel="z"\neffect="blast"')
    (messages := tmp_path / "hero/messages.toml").write_text('[attack.miss]\nactor="{nope}"')
    assert "Nothing has changed" in wizard("@reload")
    assert book(table).digest == SHIPPED.digest
    messages.write_text('[attack.miss]\nactor="Whiff."')
    assert "New powers: ZAP. Changed messages." in wizard("@reload", "@grant Ann=zap")
    powers.unlink()
    assert "ZAP now does nothing for Ann" in wizard("@reload")
    assert "Revoked ZAP" in wizard("@revoke Ann=zap")


def test_a_preview_shows_the_figures_and_changes_nothing():
    table, wizard, ann = cast()
    before, audited = me(table).to_json(), len(table.disk.journal)
    assert re.search(
        r"STRIKE +3d6.* 5d6",
        wizard("@grant/preview Ann=might 2"),
    )
    for key in SHIPPED.grantable.keys() - me(table).derived.grants.keys():
        assert "Nothing has been granted" in wizard(f"@grant/preview Ann={key}")
    assert (me(table).to_json(), len(table.disk.journal)) == (before, audited)
    assert "grants you" not in ann.read()


def test_a_timed_grant_ends_offline_and_across_a_restart():
    table, wizard, ann = cast()
    wizard("@grant Ann=armor 2", "@grant Ann=armor 9 for 1h", "@grant Ann=Armor 5 for 10m")
    assert re.search("ARMOR 5 +10m +back to 2", ann("+grants"))
    early = table.restart(after=500)
    early.tick()
    assert me(early).derived.grants["armor"] == 5
    late = early.restart(after=100)
    late.tick()
    assert me(late).derived.grants["armor"] == 2
    from_login = late.restart().client()("connect Ann plum-tree-42")
    assert "Your ARMOR 5 has run out. It is back to 2." in from_login


def test_turns_a_weapon_given_away_and_a_grant_made_lasting():
    table, wizard, ann = cast()
    wizard("@grant Ann=knife for 2 Turns", "@grant Ann=claw for 5s", "@grant Ann=claw")
    ann("drop knife")
    table.tick(23)
    assert "knife" in ann("look")
    table.tick()
    assert "knife" not in ann("look")
    assert "claw" in me(table).derived.grants
    for time in ("0s", "soon", "5", "5 months", "1m 2t"):
        assert "is not a time" in wizard(f"@grant Ann=armor for {time}")
    assert "at most 365 days" in wizard("@grant Ann=armor for 366d")


@pytest.mark.parametrize("ending", ["revoke", "expiry"])
def test_every_entry_ends_as_if_never_granted(ending):
    table, wizard, ann = cast()
    for stat in ("STUN", "BODY", "END", "CON"):
        wizard(f"@define power more{stat}=effect=characteristic characteristic={stat} amount=3")
    wizard("@species Ann=gorn", "@setstat Ann/REC=0", "@grant Ann=hth 2")
    table.game.recovery.harm(ann.obj, 7, 3)
    dice = random.Random(4)

    def state():
        ann_now = me(table)
        values = (ann_now.stun, ann_now.body, ann_now.end, ann_now.wielded, ann_now.slung)
        return ann_now.derived.sheet, ann_now.derived.stats, values, ann("inventory")

    for key in book(table).grantable:
        before, levelled = state(), key in book(table).powers or key in book(table).skills
        levelled = levelled and key not in table.game.mode.armour
        if key in me(table).derived.grants and not levelled:
            continue
        term = " for 1s" if ending == "expiry" or key == "hth" else ""
        level = dice.randint(11, 30) if levelled else ""
        assert "Granted" in wizard(f"@grant Ann={key} {level}{term}")
        assert state() != before
        if ending == "revoke":
            wizard(f"@revoke Ann={key}")
        else:
            table.tick(2)
        assert state() == before, key
