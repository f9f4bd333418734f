"""Surrender, prisoners, carrying, loot, armour, and NPCs that flee or give chase."""

import pytest

from commands.gmcp.moves import moves
from commands.hero import derived_of, hero_view
from mush.combat.consent import POLICY
from mush.engine.input_log import Replay
from mush.rules.hero.catalog import Stat
from mush.rules.hero.effects.captive import BOND_SEGMENTS, SURRENDER_SEGMENTS
from tests.commands.test_lasting_maps import tile, walk, yard
from tests.table import Table


def scene(room="arena", policy=None):
    table = Table()
    wizard, ann, bo = table.wizard(room), table.player("Ann", room), table.player("Bo", room)
    if policy:
        table.game.world.objects[bo.obj.location].data[POLICY] = policy
    return table, wizard, ann, bo


def named(table, name):
    return next(obj for obj in table.game.world.objects.values() if obj.name == name)


def conditions(table, obj):
    return table.game.fighters.status(obj).conditions


def holds(table, obj):
    return sorted(thing.name for thing in table.game.world.contents(obj.id))


def fight(table, player, foe):
    player(f"strike {foe}")
    table.tick_until(lambda: table.game.fighters.fight_of(player.obj), most=40)
    return table.game.fighters.fight_of(player.obj)


def do(table, player, line):
    """All that the player reads, from typing an order until its Phase has come."""
    said = player(line)
    table.tick(6)
    return said + player.read()


def dig(table, wizard, name, policy="open"):
    wizard(f"@dig {name}={name.lower()},back")
    named(table, name).data[POLICY] = policy
    return named(table, name)


def test_a_surrender_loses_the_fight_and_holds_for_a_while():
    table, _, ann, bo = scene()
    bo("@asurrender me=say I yield, %1!")
    room_fight = fight(table, ann, "Bo")
    ann("strike")
    assert "I yield, given!" in bo("SURRENDER")
    assert room_fight.fight.winner == ann.obj.ref and not room_fight.live
    table.tick(8)
    assert not table.game.fighters.fight_of(ann.obj)
    assert "You have surrendered" in bo("strike Ann")
    assert "surrendered" in ann("look Bo") and "standing" not in ann("look Bo")
    table.tick(SURRENDER_SEGMENTS)
    assert "no longer held" in bo.read() and fight(table, bo, "Ann")


def test_a_fresh_attack_or_walking_out_ends_a_surrender():
    table, _, ann, bo = scene()
    bo("surrender")
    assert fight(table, ann, "Bo") and "surrendered" not in conditions(table, bo.obj)
    bo("surrender", "out")
    assert bo.obj.location != ann.obj.location and not conditions(table, bo.obj)


def test_a_posed_challenge_can_be_given_up():
    table, _, ann, bo = scene("salon", "open")
    ann("strike Bo")
    room_fight = table.game.fighters.room_fight_of(bo.obj)
    assert "I give up" in bo("surrender=raises both hands. I give up.")
    assert room_fight.fight.winner == ann.obj.ref
    assert "You tie up Bo" in do(table, ann, "restrain Bo")


def test_a_prisoner_is_carried_to_the_brig_across_a_restart_and_is_free_in_the_end():
    table, wizard, ann, bo = scene()
    brig = dig(table, wizard, "Brig", "safe").id
    bo("@abound me=say Bound by [name(%0)]", "@acarried me=say Lifted: %1", "@afreed me=say %1!")
    assert "must first be down" in ann("restrain Bo")
    bo("surrender")
    assert "Bound by Ann" in do(table, ann, "restrain Bo")
    assert "tied up" in bo("out") and "tied up" in bo("home") and "tied up" in bo("strike Ann")
    assert "strain" in bo("escape") and "once a Turn" in bo("escape")
    assert "Lifted: carrying" in do(table, ann, "carry Bo")
    assert "carrying someone" in ann("strike Wizard")
    ann("brig")
    assert bo.obj.location == brig and "no longer carrying" in ann("release")
    table = table.restart()
    bo = table.player("Bo")
    assert "restrained for at most" in bo("+status")
    table.tick(BOND_SEGMENTS)
    assert "slipped!" in bo.read() and "Arena" in bo("back")


def test_a_strong_npc_breaks_its_bonds_unasked_and_a_friend_can_untie():
    table, wizard, ann, bo = scene()
    wizard("@spawn brute", "@setstat Brute 1/STR=30", "@order Brute 1=surrender")
    assert "tie up" in ann("restrain Brute")
    table.tick_until(lambda: not conditions(table, named(table, "Brute 1")), most=100)
    bo("surrender")
    do(table, ann, "restrain Bo")
    assert "You untie Bo" in do(table, wizard, "untie Bo") and not conditions(table, bo.obj)


@pytest.mark.parametrize(("strength", "said"), [(10, "pick up"), (5, "drag"), (4, "too heavy")])
def test_strength_decides_how_the_dead_are_moved(strength, said):
    table, wizard, ann, bo = scene()
    wizard(f"@setstat Ann/STR={strength}", "@damage Bo=0/40")
    assert said in do(table, ann, "carry Bo")
    ann("out")
    assert (bo.obj.location == ann.obj.location) == (strength > 4)


@pytest.mark.parametrize("how", ["link", "wakes", "destroyed", "falls"])
def test_a_load_is_put_down_when_either_end_of_it_fails(how):
    table, wizard, ann, _ = scene()
    wizard("@spawn thug", "@damage Thug 1=30")
    ann("carry Thug")
    assert conditions(table, carrier := ann.obj) == ("carrying",)
    if how == "link":
        ann.drop_link()
    else:
        wizard({"destroyed": "@despawn all", "falls": "@damage Ann=60"}.get(how, "look"))
    table.tick(60 if how == "wakes" else 1)
    assert not conditions(table, carrier)


@pytest.mark.parametrize("policy", ["safe", "consent"])
def test_the_room_has_its_say(policy):
    table, wizard, ann, bo = scene(policy=policy)
    wizard("@grant Bo=club")
    bo("surrender")
    for line in ("restrain Bo", "carry Bo", "+loot Bo=all"):
        do(table, ann, line)
    assert conditions(table, bo.obj) == ("surrendered",) and not conditions(table, ann.obj)
    assert holds(table, bo.obj) == ["club"]
    bo("+consent Ann")
    assert "You pick up Bo" in do(table, ann, "carry Bo")


def armour(table, obj):
    derived = derived_of(table.game, obj)
    return sum(part.total for part in derived.protections) - (
        derived.stats[Stat.PD] + derived.stats[Stat.ED]
    )


def test_looted_armour_protects_once_it_is_worn_and_outlasts_its_owner():
    table, wizard, ann, _ = scene()
    wizard("@spawn trooper", "@alooted Trooper 1=@emit Lost [name(%1)]", "@create Key")
    wizard("@tel Key=Trooper 1")
    trooper = named(table, "Trooper 1")
    protection = armour(table, trooper)
    assert protection > 0 and "only someone who is down" in ann("+loot Trooper")
    wizard("@damage Trooper 1=0/40")
    assert "Lost phaser" in ann("+loot Trooper=all")
    assert armour(table, ann.obj) == armour(table, trooper) == 0
    ann("@awear me=say %2 %1")
    assert "flak vest on" in ann("wear vest") and armour(table, ann.obj) == protection
    wizard("@despawn all")
    table = table.restart(gracefully=True)
    ann = table.player("Ann")
    assert holds(table, ann.obj) == ["Key", "flak vest", "phaser"]
    assert "flak vest" in ann("+status") and armour(table, ann.obj) == protection
    ann("drop vest", "get vest")
    assert armour(table, ann.obj) == 0


@pytest.mark.parametrize("leaver", ["Ann", "Bo"])
def test_a_mock_room_undoes_it_all(leaver):
    table, wizard, ann, bo = scene("holodeck")
    wizard("@grant Bo=hardsuit")
    do(table, bo, "wear hardsuit")
    protection = armour(table, bo.obj)
    fight(table, ann, "Bo")
    bo("surrender")
    do(table, ann, "restrain Bo")
    ann("+loot Bo=all")
    do(table, ann, "carry Bo")
    assert holds(table, ann.obj) == ["hardsuit"] and conditions(table, ann.obj) == ("carrying",)
    (ann if leaver == "Ann" else bo)("out")
    assert ann.obj.location != bo.obj.location and holds(table, bo.obj) == ["hardsuit"]
    bo("out") if leaver == "Ann" else table.tick()
    assert not conditions(table, bo.obj) and not conditions(table, ann.obj)
    assert armour(table, bo.obj) == protection > 0


@pytest.mark.parametrize("room", ["arena", "holodeck"])
def test_a_beaten_npc_flees_and_comes_back_or_if_it_cannot_gives_up(room):
    table, wizard, ann, _ = scene(room)
    alley = dig(table, wizard, "Alley")
    wizard("@spawn cutpurse/guard", "@aflee Cutpurse 1=@pemit *Ann=Off by [name(%0)]")
    wizard("@setstat Cutpurse 1/CON=50", "@setstat Cutpurse 1/STUN=100", "@damage Cutpurse 1=55")
    npc = named(table, "Cutpurse 1")
    ann("strike Cutpurse")
    table.tick(14)
    if room == "holodeck":
        assert "Cutpurse 1 surrenders" in ann.read()
        return
    assert npc.location == alley.id and "Off by alley" in ann.read()
    table.tick(70)
    assert npc.location == ann.obj.location


def test_a_pursuer_follows_so_far_and_never_into_a_safe_room():
    table, wizard, ann, _ = scene()
    arena, alley = ann.obj.location, dig(table, wizard, "Alley")
    wizard("@spawn thug", "@setstat Ann/PD=50", "@apursue Thug 1=@pemit %0=Stop, thief!")
    assert "from 0 to 20" in wizard("@pursue all=99")
    assert "give chase" in wizard("@pursue Thug 1=3")
    wizard("alley")
    chapel = dig(table, wizard, "Chapel", "safe")
    wizard("back", "@sic Thug 1=Ann")
    thug = named(table, "Thug 1")
    table.tick_until(lambda: table.game.fighters.fight_of(ann.obj), most=60)
    ann("alley")
    table.tick_until(lambda: thug.location == alley.id, most=20)
    assert "Stop, thief!" in ann.read()
    table.tick_until(lambda: table.game.fighters.fight_of(ann.obj), most=40)
    ann("chapel")
    table.tick(20)
    assert (ann.obj.location, thug.location) == (chapel.id, alley.id)
    table = table.restart(gracefully=True)
    table.tick(70)
    assert named(table, "Thug 1").location == arena


def test_a_saved_boss_comes_back_with_its_script():
    table, wizard, *_ = scene()
    wizard("@spawn brute", "@create Script", "&CRY Script=Enough!", "@parent Brute 1=Script")
    wizard("@asurrender Brute 1=say [v(CRY)]", "@flee Brute 1=30", "@set Brute 1/FLEE_AT=visual")
    wizard("@template/save boss=Brute 1", "@despawn all")
    table = table.restart()
    wizard = table.wizard("@spawn boss")
    assert "Enough!" in wizard("@order Brute 1=surrender")
    assert "ASURRENDER, CRY, FLEE_AT" in wizard("@template boss")
    assert named(table, "Brute 1").attributes["FLEE_AT"].flags == {"visual"}


@pytest.mark.parametrize("foe", ["blue", "players"])
def test_a_fight_goes_on_while_an_npc_has_an_ally_of_the_fallen_to_attack(foe):
    table, wizard, ann, bo = scene()
    for player in (ann, bo):
        player("+side blue")
        wizard(f"@setstat {player.obj.name}/STUN=1", f"@setstat {player.obj.name}/REC=0")
    wizard("@spawn brute=red", "@setstat Brute 1/OCV=20", f"@sic red={foe}")
    table.tick_until(lambda: wizard.events("fight_end"), most=200)
    assert all(table.game.fighters.status(player.obj).down for player in (ann, bo))


def test_a_fight_goes_on_while_a_player_aims_at_an_ally_and_replays():
    table, _, ann, bo = scene()
    cy = table.player("Cy", "arena", "+side blue")
    bo("+side blue")
    room_fight = fight(table, ann, "Bo")
    ann("strike Cy")
    bo("surrender")
    assert room_fight.live and table.game.fighters.fight_of(cy.obj)
    do(table, ann, "restrain Bo")
    assert hero_view(table.game, bo.obj).me.restrained and room_fight.live
    replay = Replay(room_fight.input_log, lambda _: room_fight.mode)
    assert replay.after(room_fight.input_log.steps).snapshot() == room_fight.fight.snapshot()


def test_a_gm_undoes_a_carrying_a_tying_and_a_surrender():
    table, wizard, ann, bo = scene()
    cy = table.player("Cy", "arena")
    fight(table, ann, "Bo")
    fight(table, cy, "Ann")
    bo("surrender")
    do(table, ann, "restrain Bo")
    do(table, ann, "carry Bo")
    wizard("+gm/undo")
    assert (conditions(table, ann.obj), conditions(table, bo.obj)) == ((), ("restrained",))
    wizard("+gm/undo")
    assert conditions(table, bo.obj) == ("surrendered",)
    wizard("+gm/undo")
    assert not conditions(table, bo.obj)


def test_a_prisoner_is_carried_off_a_map_and_back_onto_it():
    table, _ = yard()
    ann, bo = table.player("Ann", "arena"), table.player("Bo", "arena")
    fight(table, ann, "Bo")
    bo("surrender")
    table.tick()
    assert "You tie up Bo" in do(table, ann, "restrain Bo")
    do(table, ann, "carry Bo")
    walk(ann, "C-2")
    assert tile(table, "Bo") == "C-2"
    ann("out")
    assert bo.obj.location == ann.obj.location
    ann("arena")
    table.tick(2)
    assert tile(table, "Bo") == tile(table, "Ann") and conditions(table, ann.obj) == ("carrying",)
    ann("release")
    do(table, ann, "untie Bo")
    assert not conditions(table, bo.obj) and tile(table, "Bo") != tile(table, "Ann")


def test_in_a_posed_room_npcs_flee_and_a_fallen_friend_is_carried_out_of_the_fight():
    table, wizard, ann, bo = scene("salon", "open")
    wizard("@spawn cutpurse/guard", "@spawn thug/guard", "@flee cutpurse=100", "@damage Bo=0/40")
    cutpurse, salon = named(table, "Cutpurse 1"), ann.obj.location
    for line in ("strike Thug", "strike Cutpurse", "carry Bo", "out"):
        table.tick(2)
        ann(line)
    table.tick(2)
    assert salon not in (cutpurse.location, ann.obj.location)
    assert bo.obj.location == ann.obj.location


def test_a_players_surrender_is_offered_to_a_client_in_a_fight():
    table, _, ann, bo = scene()
    offers = fight(table, ann, "Bo").fight.offers(bo.obj.ref)
    assert "surrender" in [choice.order.verb for choice in offers]
    bo("surrender")
    table.tick(12)
    assert "Restrain Bo" in [move["label"] for move in moves(table.game, ann.obj)]
