"""Foci as things, locks on purchases, and what +status says of powers."""

import pytest

from commands.hero import derived_of
from mush.combat.consent import POLICY
from mush.engine.input_log import Replay
from mush.engine.inputs import Order
from tests.commands.test_posed import until_both_awaited
from tests.rules.arena import HIT, buy
from tests.rules.test_focus import GUN, SUNLIGHT, VEST
from tests.table import Table

RING = buy("FLIGHT", 10, buy("FOCUS", option="IIF"), name="Ring")


def outfit(player, *purchases):
    game = player.table.game
    sheet = derived_of(game, player.obj).sheet.to_json()
    sheet |= {"purchases": [p.to_json() for p in purchases], "edition": 6}
    game.fights.edit(player.obj, "sheet", sheet)


def absent(player):
    return dict(derived_of(player.table.game, player.obj).absent)


def named(table, name):
    return [obj for obj in table.game.world.objects.values() if obj.name == name]


def attacks_by(player):
    return [event for event in player.events("attack") if event["who"] == player.obj.name]


def scene(policy="open", room="arena"):
    table = Table()
    wizard, ann, bo = (
        table.wizard(room),
        table.player("Ann", room),
        table.player("Bo", room),
    )
    table.game.world.objects[bo.obj.location].data[POLICY] = policy
    outfit(bo, GUN, VEST, RING)
    return table, wizard, ann, bo


def disarm(table, wizard, ann, bo):
    wizard("@grant Ann=disarm")
    dice = {"hit": HIT, "damage": (6,) * 3, "resist": (1,) * 3}
    table.game.orders.give(ann.obj, Order(ann.obj.ref, "disarm", bo.obj.ref, dice=dice))
    table.tick_until(lambda: absent(bo), most=40)


def test_a_focus_is_dropped_taken_and_given_back_across_a_restart():
    table, _, ann, bo = scene()
    seen = ann("look Bo")
    assert "equipped with Gun, Vest" in seen and "Ring" not in seen and "Ring" in bo("i")
    assert "Gun (on the ground)" in bo("drop gun", "+status")
    ann("get gun")
    table = table.restart()
    ann, bo = table.player("Ann"), table.player("Bo")
    assert "Gun (missing)" in bo("+status") and "needs its focus" in bo("attack gun on Ann")
    assert "get it back" in bo("equip gun")
    bo("@set me=ENTER_OK")
    ann("give Bo=gun")
    assert not absent(bo)


def test_a_disarmed_focus_lies_in_the_room_and_takes_a_phase_to_use_again():
    table, _, _, bo = cast = scene()
    disarm(*cast)
    (gun,) = named(table, "Gun")
    assert gun.location == bo.obj.location and "falls to the ground" in bo.read()
    assert "EQUIP puts it to use" in bo("get gun") and absent(bo) == {"focus gun": "stowed"}
    bo("drop gun", "equip")
    table.tick(6)
    assert gun.location == bo.obj.id and not absent(bo)


def test_one_that_is_left_behind_cannot_be_equipped_from_afar():
    _, _, _, bo = scene()
    assert "get it back" in bo("drop gun", "out", "equip gun")
    assert "Your Gun is ready" in bo("arena", "equip gun")


@pytest.mark.parametrize(
    ("policy", "allowed"), [("open", True), ("consent", False), ("safe", False)]
)
def test_any_focus_can_be_taken_from_someone_who_is_out(policy, allowed):
    table, wizard, ann, bo = scene(policy)
    assert "can't take" in ann("get Bo's vest") and "only someone who is down" in ann("+loot Bo")
    table.game.recovery.harm(bo.obj, 60, 0)
    assert ("Ring" in ann("+loot Bo")) == allowed
    ann("get Bo's vest", "+loot Bo=ring")
    assert len(absent(bo)) == 2 * allowed
    ann.drop_link()
    assert "Bo has Gun, Vest and Ring back" in wizard("@focus/return Bo") and not absent(bo)


def test_a_mock_fight_gives_back_foci_and_undoes_switches():
    table, _, ann, bo = cast = scene("mock")
    disarm(*cast)
    ann("get gun")
    assert "You switch on Ring" in bo("switch ring on")
    bo("out")
    table.tick(12)
    assert named(table, "Gun")[0].location == bo.obj.id and not absent(bo)
    assert derived_of(table.game, bo.obj).on == {"invoke vest"}


def test_a_destroyed_focus_is_made_anew_and_one_that_leaves_the_sheet_goes():
    table, wizard, _, bo = scene()
    bo("drop gun")
    (old,) = named(table, "Gun")
    wizard(f"@nuke {old.ref}", f"@nuke {old.ref}")
    (new,) = named(table, "Gun")
    assert new is not old and new.location == bo.obj.id and not absent(bo)
    bo("drop gun")
    outfit(bo, VEST)
    assert not named(table, "Gun") and not absent(bo)
    wizard("@nuke *Bo", "@nuke *Bo")
    assert not named(table, "Bo") and not named(table, "Vest")


def test_a_lock_is_tried_when_an_order_is_given_and_when_it_is_due():
    table, wizard, ann, bo = scene()
    ann("strike Bo")
    table.tick(6)
    assert "tied to a lock" in wizard("&SUN me=0", "@tie Bo/gun=SUN/1", "@tie Bo/vest=SUN/1")
    assert "condition is not met" in bo("&SUN me=1", "attack gun on Ann")
    assert "Locked:" in bo("+status") and not derived_of(table.game, bo.obj).on
    wizard("&SUN me=1")
    assert "works again" in bo("attack gun on Ann")
    wizard("&SUN me=0")
    table.tick(6)
    assert "condition is not met" in bo.read() and not attacks_by(bo)
    steps = table.game.fighters.room_fight_of(bo.obj).input_log.steps
    assert "locks" in str(steps)
    table = table.restart()
    wizard, bo = table.wizard("&SUN me=1"), table.player("Bo")
    table.tick()
    assert not absent(bo)
    wizard("&SUN me=0", "@tie Bo/gun=", "@tie Bo/vest=")
    assert not absent(bo) and "Nothing" in wizard("@tie Bo")
    assert "not tied" in wizard("@tie Bo/gun=") and "hat" in wizard("@tie Bo/hat=me")
    assert "tied" not in ann("@tie Bo/gun=me")


def test_what_is_ruled_is_told_to_the_room_as_text():
    table, _, ann, bo = scene()
    outfit(bo, buy("FLIGHT", 5, SUNLIGHT, name="Soar"), buy("CUSTOMPOWER", name="Twin [add(1,1)]"))
    bo("switch soar on", "invoke twin on Ann")
    table.tick(6)
    told = ann.read()
    assert "only in {sun} 100%" in told and "Bo uses Twin [add(1,1)]" in told


def test_status_shows_switches_slots_charges_and_reserves():
    _, _, _, bo = scene()
    belt = buy("MULTIPOWER", base=30, name="Belt", parts=[buy("FLIGHT", 30, name="Jets")])
    darts = buy("RKA", 1, buy("CHARGES", option="FOUR"), name="Darts")
    outfit(bo, VEST, belt, darts, buy("ENDURANCERESERVE", 40, name="Cell"))
    shown = " ".join(bo("switch jets 10", "+status").split())
    for row in ("Switched on: Vest, Jets", "Belt: Jets at 10", "Darts 4/4"):
        assert row in shown
    assert "Reserves: Cell 40/40" in shown


def test_an_undone_disarm_puts_the_thing_back():
    table, wizard, _, bo = cast = scene()
    disarm(*cast)
    assert "undoes the last action of Ann" in wizard("+gm/undo")
    assert named(table, "Gun")[0].location == bo.obj.id and not absent(bo)


def test_foci_locks_and_ruled_powers_work_in_rounds_and_the_log_replays():
    table, wizard, ann, bo = scene(room="salon")
    outfit(bo, GUN, VEST, buy("CUSTOMPOWER", name="Twin"))
    wizard("&SUN me=1", "@tie Bo/gun=SUN/1")
    ann("strike Bo")
    for order in ("unequip vest", "invoke twin on Ann", "equip vest"):
        until_both_awaited(ann, bo)
        told = bo(order) + ann("dodge")
        assert ("Vest" if "vest" in order else "Twin") in told + bo.read()
    until_both_awaited(ann, bo)
    bo("attack gun on Ann")
    wizard("&SUN me=0")
    ann("dodge")
    assert "condition is not met" in bo.read() and not attacks_by(bo)
    room_fight = table.game.fighters.room_fight_of(bo.obj)
    state = room_fight.fight.export(bo.obj.ref)
    wizard("&SUN me=1")
    replay = Replay(room_fight.input_log, lambda _: room_fight.mode)
    assert replay.after(room_fight.input_log.steps).export(bo.obj.ref) == state
