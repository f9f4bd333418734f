"""Looking, moving and handling things."""

import random

import pytest

from commands.place import rules
from mush.world import attributes
from mush.world.objects import GOD, Kind
from tests.statuses import status_of
from tests.table import Table


def scene(**settings):
    table = Table(**settings)
    return table, table.player("Ann"), table.player("Bo")


def make(table, name, owner, location=0, kind=Kind.THING, home=0, flags=(), locks=None, **texts):
    world, owner = table.game.world, owner.obj.id if owner else GOD
    if kind is Kind.ROOM:
        location = home = -1
    obj = world.create(kind, name, owner, location, home)
    obj.flags |= set(flags)
    obj.data["locks"] = {lock: {"key": key} for lock, key in (locks or {}).items()}
    for attribute, text in texts.items():
        attributes.store(world, obj, attribute.upper(), text, owner)
    return obj


def fight(table, ann, bo):
    ann("arena")
    bo("arena")
    ann("strike Bo")
    table.tick_until(lambda: table.game.fighters.room_fight_of(bo.obj))
    bo("dodge")
    table.tick_until(lambda: not status_of(table.game, bo.obj)["phase_held"])


def test_a_description_runs_as_its_object_and_only_the_owner_sees_the_dbref():
    table, ann, bo = scene()
    vase = make(table, "Vase", ann, describe="[name(me)] sees %n.", odescribe="peers.")
    assert bo("look vase") == "Vase\nVase sees Bo."
    assert ann.read().endswith("Bo peers.")
    assert ann("look vase").startswith(f"Vase({vase.ref}T)")


def test_formats_replace_the_parts_of_a_room():
    table, ann, _ = scene()
    texts = {"nameformat": "<[name(%0)]>", "describe": "dim", "descformat": "~%0~"}
    den = make(table, "Den", ann, kind=Kind.ROOM, conformat="[words(%0)] seen", **texts)
    make(table, "Rug", ann, den.id)
    make(table, "Bug", ann, den.id, flags=["DARK"])
    lines = ann(f"@tel {den.ref}").split("\n")
    assert (lines[:2], lines[-1]) == (["<Den>", "~dim~"], "1 seen")


def test_things_change_hands_and_stay_there_after_a_restart():
    table, ann, bo = scene()
    gem = make(table, "Gem", ann, locks={"Basic": ann.obj.ref}, failure="It burns.")
    assert bo("get gem") == "It burns."
    assert ann("get gem") == "You take Gem."
    assert "Gem" in bo("look Ann's gem")
    assert bo("get Ann's gem") == "You can't take that from there."
    assert ann("give Bo=gem") == "You gave Gem to Bo."
    assert table.restart().player("Bo")("i") == "You are carrying:\nGem"
    assert bo("drop gem") == "You drop Gem."
    assert gem.location == 0


def test_an_exit_has_a_lock_and_verbs():
    table, ann, bo = scene()
    den = make(table, "Den", ann, kind=Kind.ROOM, enter="Warm.")
    texts = {"success": "Creak.", "osuccess": "slips out.", "failure": "Stuck."}
    make(table, "Door;dr", ann, 0, Kind.EXIT, den.id, locks={"Basic": ann.obj.ref}, **texts)
    assert bo("dr") == "Stuck."
    assert ann("dr").startswith("Creak.\nWarm.\nDen")
    assert bo.read() == "Ann slips out.\nAnn has left."


def test_a_variable_exit_leads_only_where_it_could_be_linked():
    table, ann, _ = scene()
    vault = make(table, "Keep", None, kind=Kind.ROOM)
    make(table, "Warp", ann, 0, Kind.EXIT, rules.VARIABLE_LINK, destination=vault.ref)
    assert "not valid" in ann("warp")
    vault.flags.add("LINK_OK")
    assert ann("warp").startswith("Keep")


def test_a_master_room_exit_works_anywhere():
    table, ann, _ = scene()
    make(table, "Ooc", None, table.game.master_room.id, Kind.EXIT, rules.HOME_LINK)
    assert "The Lobby" in ann("arena", "ooc")


def test_entering_and_leaving():
    table, ann, bo = scene()
    box = make(table, "Box", ann, idescribe="Snug.", oxenter="climbs in.", lalias="bail")
    assert bo("enter box") == bo("enter Ann") == "Permission denied."
    assert "Snug." in ann("enter box")
    assert "Ann climbs in." in bo.read()
    assert "The Lobby" in ann("look/outside")
    assert ann("@tel here=me") == "Bad destination."
    assert ann("think [room(me)] [loc(me)]") == f"#0 {box.ref}"
    assert "The Lobby" in ann("bail")
    assert ann("leave") == "You can't leave."


def test_drop_tos_and_sticky():
    table, ann, _ = scene()
    pit, ledge = (make(table, name, ann, kind=Kind.ROOM) for name in ("Pit", "Ledge"))
    ledge.home = pit.id
    rock, pin = (make(table, name, ann, ann.obj.id) for name in ("Rock", "Pin"))
    ball = make(table, "Ball", ann, ann.obj.id, flags=["STICKY"])
    ann(f"@tel {ledge.ref}", "drop rock", "drop ball")
    ledge.flags.add("STICKY")
    ann("drop pin")
    assert (rock.location, ball.location, pin.location) == (pit.id, 0, ledge.id)
    ann("home")
    assert pin.location == pit.id


def test_pennies_buy_things_and_are_conserved():
    table, ann, bo = scene()
    make(table, "Stall", bo, cost="3", payment="Sold for %0.")
    table.wizard("give Ann=10")
    assert ann("give stall=2") == "Feeling poor today?"
    assert ann("give stall=5") == "You get 2 in change.\nSold for 3."
    assert "positive" in ann("give Bo=-1")
    assert "don't have" in ann("give Bo=8")
    assert ann("think [money(me)] [money(Bo)]") == "7 3"


def test_name_renames_only_what_one_controls():
    table, ann, bo = scene()
    gem = make(table, "Gem", ann)
    ann("think name(gem,Ruby)")
    bo("think name(ruby,Glass)")
    assert gem.name == "Ruby"


def test_use_spends_charges():
    table, ann, _ = scene()
    wand = make(table, "Wand", ann, charges="1", use="Zap.")
    assert ann("use wand") == "Zap."
    assert wand.text("CHARGES") == "0"


def test_mortals_teleport_only_their_own_to_where_they_are_welcome():
    table, ann, bo = scene()
    den = make(table, "Den", bo, kind=Kind.ROOM)
    assert ann(f"@tel {den.ref}") == bo(f"@tel Ann={den.ref}") == "Permission denied."
    den.flags |= {"JUMP_OK", "NO_TEL"}
    assert ann(f"@tel {den.ref}").startswith("Den")
    assert "not allowed" in ann("@tel home")
    assert bo("@tel *Ann=home").endswith("Teleported.")


def test_fighters_cannot_be_carried_off():
    table, ann, _ = scene()
    dummy = make(table, "Golem", None)
    table.game.fighters.enlist(dummy, {}, "a test")
    assert ann("get golem") == ann("get Bo") == "You can't pick that up."


@pytest.mark.parametrize("line", ["@tel home", "think tel(me,home)", "enter box", "home"])
def test_nothing_skips_the_phase_that_leaving_takes(line):
    table, ann, bo = scene()
    fight(table, ann, bo)
    arena = bo.obj.location
    box = make(table, "Box", bo, arena)
    bo(line)
    assert bo.obj.location == arena
    if line == "enter box":
        table.tick_until(lambda: bo.obj.location == box.id)


def test_a_fighter_is_not_moved_by_a_bystander_who_owns_the_room():
    table, ann, bo = scene()
    cy = table.player("Cy", "arena")
    table.game.world.give_to(table.game.world.get(cy.obj.location), cy.obj.id)
    bo.obj.data["locks"] = {"Basic": {"key": "#TRUE"}}
    fight(table, ann, bo)
    assert cy("@tel Bo=home") == cy("get Bo") == "Bo is in a fight, and cannot be moved."


def test_the_fallen_handle_nothing():
    table, ann, bo = scene()
    table.wizard("@setstat Bo/STR=30", "@setstat Bo/DEX=30", "@setstat Ann/BODY=30")
    ann("arena")
    bo("arena")
    make(table, "Gem", ann, ann.obj.location)
    for _ in range(200):
        if not rules.helplessness(table.game, ann.obj):
            bo("strike Ann")
            table.tick()
    for line in ("get gem", "drop gem", "give Bo=1", "use gem", "enter gem", "@tel home"):
        assert "unconscious" in ann(line)


def test_functions_keep_what_is_far_or_dark_private():
    table, ann, bo = scene()
    den = make(table, "Den", bo, kind=Kind.ROOM, flags=["UNFINDABLE"])
    bug = make(table, "Bug", bo, flags=["DARK"])
    assert ann("think lthings(here)") == ""
    assert bo("think lthings(here)") == bug.ref
    bo(f"@tel {den.ref}")
    assert ann(f"think [loc(*Bo)] [lcon({den.ref})] [locate(*Bo,here,h)]") == "#-1 #-1 #-1"
    assert "privacy" in ann("@whereis Bo")


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("name(locate(me,red,n))", "Red Hat"),
        ("locate(me,hat,n)", "#-2"),
        ("name(locate(me,hat,nX))", "Red Hat"),
        ("name(locate(me,2nd hat,nz))", "Red Hat"),
        ("[locate(me,red,nx)] [locate(me,red,nPF)] [locate(me,red,i)]", "#-1 #-1 #-1"),
        ("[fullname(arena)] [alias(a)] [type(a)]", "Arena;a a EXIT"),
        ("name(namegrab(lcon(here),old))", "Old Hat"),
        ("[nthings(here)] [name(xthings(here,2,1))] [name(next(red))]", "2 Red Hat Bo"),
        ("namelist(Wizard nobody)", "#1 #-1"),
        ("[isdbref(#0)][isdbref(#999)][isobjid(objid(me))][isobjid(#0)]", "1010"),
        ("[subj(me)] [nearby(me,red)]", "it 1"),
    ],
)
def test_functions(code, value):
    table, ann, _ = scene()
    make(table, "Red Hat", ann)
    make(table, "Old Hat", ann)
    assert ann(f"think {code}") == value


def test_no_handling_puts_anything_inside_itself():
    table, ann, _ = scene()
    objects = [ann.obj, *(make(table, name, ann) for name in ("Box", "Bag", "Jar"))]
    dice = random.Random(1)
    forms = ["get {}", "drop {}", "enter {}", "leave", "give {}={}", "@tel/inside {}={}", "home"]
    for _ in range(300):
        ann(dice.choice(forms).format(dice.choice(objects).ref, dice.choice(objects).ref))
        assert all(rules.surroundings(table.game, obj)[-1].kind is Kind.ROOM for obj in objects)


def test_tinymux_words_getting_and_dropping_its_own_way():
    table, ann, bo = scene(softcode__dialect="mux")
    make(table, "Gem", ann)
    assert ann("get gem", "drop gem") == "Taken.\nDropped."
    assert bo.read() == "Gem has left.\nAnn dropped Gem."
