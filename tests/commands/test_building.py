import pytest

from mush.world.objects import GOD, NOTHING, Attribute
from tests.table import PASSWORD, Table


def made(player, code):
    ref = player(f"think {code}").splitlines()[-1]
    return player.table.game.world.by_ref(ref)


def put(table, obj, place):
    table.game.relocate(obj, place)


def scene(**settings):
    table = Table(**settings)
    return table, table.wizard(), table.player("Ann"), table.player("Bo")


def test_what_is_built_outlasts_a_crash():
    table, wizard, *_ = scene()
    wizard("@dig Galley=Galley;g, Out;o", "@create Pot", "@create Pan", "@parent Pan=Pot")
    wizard("@name Pan=Wok", "@chzone Wok=Pot")
    wizard = table.restart().wizard()
    assert wizard("think name(parent(Wok)) [name(zone(Wok))]") == "Pot Pot"
    assert "Galley" in wizard("g")
    assert wizard.table.game.world.get(wizard.obj.location).name == "Galley"


@pytest.mark.parametrize("name", ["me", "#3", "*Bo", "a%rb", "a%%b", "x" * 300, "a\u202eb"])
def test_a_name_that_could_not_be_matched_is_refused(name):
    _, _, ann, _ = scene()
    assert "silly name" in ann(f"@create {name}")
    assert ann("@quota") == "Objects: 0   Limit: 20"


def test_a_mortal_changes_nothing_of_anothers():
    table, _, ann, bo = scene()
    box, den, own = made(ann, "create(Box)"), made(ann, "dig(Den)"), made(bo, "create(Own)")
    before = dict(table.disk.objects)
    for line in (
        *(f"{verb} {box.ref}" for verb in ("@nuke", "@clone", "@chown", "@undestroy", "@unlink")),
        *(f"{verb} {box.ref}={own.ref}" for verb in ("@parent", "@chzone", "@link")),
        *(f"{verb} {own.ref}={den.ref}" for verb in ("@parent", "@chzone", "@link")),
        f"@name {box.ref}=Mine",
        f"@chown {own.ref}=Ann",
        f"think parent({box.ref},{own.ref})",
        "@open Hole",
        "@quota me=99",
        "@name me=Ann",
        "@nuke me",
        "@combat open",
        "@pcreate Cy=secret-99",
    ):
        assert bo(line) and table.disk.objects == before, line
    assert bo("think lsearch(all,name,Box)").strip() == "Nothing found."
    assert "warrant" in bo("@search Ann") and "warrant" in bo("@stats Ann")


def test_quotas():
    table, wizard, ann, _ = scene(building__quota=1)
    assert "run out" in ann("@create One", "@dig Two")
    assert wizard("@squota Ann=+1") == "Objects: 1   Limit: 2"
    assert "@quota" in table.disk.journal[-1].text
    ann = table.restart().player("Ann")
    assert "Cloned" in ann("@clone One") and "run out" in ann("think create(Three)")


def test_parents_cannot_loop_or_run_too_deep():
    _, _, ann, _ = scene()
    line = [made(ann, f"create(T{n})") for n in range(12)]
    told = [ann(f"@parent {line[n + 1].ref}={line[n].ref}") for n in range(11)]
    assert told == ["Parent changed."] * 10 + ["Too many ancestors."]
    assert "own ancestor" in ann(f"@parent {line[0].ref}={line[5].ref}")
    assert ann("think lparent(T2)") == " ".join(obj.ref for obj in line[2::-1])
    assert ann("think children(T2)") == line[3].ref


def test_a_mortals_clone_has_no_privileges_or_secrets():
    _, _, ann, _ = scene()
    gun = made(ann, "create(Gun)")
    gun.data |= {"weapon": "phaser", "powers": ["SEE_ALL"], "pennies": 5}
    gun.flags |= {"TRUST", "STICKY"}
    gun.attributes["OPEN"] = Attribute("1", GOD)
    gun.attributes["SHUT"] = Attribute("2", GOD, frozenset({"mortal_dark"}))
    twin = made(ann, "clone(Gun)")
    assert set(twin.data) == {"created", "no_command_by_default"}
    assert (twin.flags, set(twin.attributes)) == ({"STICKY", "NO_COMMAND"}, {"OPEN"})


def test_chown_disarms_and_is_audited():
    table, wizard, ann, _ = scene()
    rod = made(wizard, "create(Rod)")
    rod.flags.add("WIZARD")
    wizard("@chown Rod=Ann")
    assert (rod.owner, rod.flags) == (ann.obj.id, {"HALT", "NO_COMMAND"})
    assert "1 objects" in wizard("@chownall Ann=Bo")
    assert [row.text.split(":")[0] for row in table.disk.journal] == ["@chown", "@chownall"]


def test_destroying_a_room_mends_all_that_pointed_at_it():
    table, wizard, ann, _ = scene()
    world = table.game.world
    den, child = made(wizard, "dig(Den,In,Back)"), made(wizard, "create(Child)")
    wizard(f"@parent Child={den.ref}", f"@chzone Child={den.ref}", f"@link *Ann={den.ref}")
    way_in, (way_back,) = world.exits(0)[0], world.exits(den.id)
    ann("In")
    assert "Destroyed." in wizard(f"@destroy {den.ref}", f"@destroy {den.ref}")
    assert world.lobby.name in ann.read()
    world = table.restart().game.world
    assert not world.get(den.id) and not world.get(way_back.id)
    assert (world.get(child.id).parent, world.get(child.id).zone) == (NOTHING, NOTHING)
    assert world.get(way_in.id).home == world.player_named("Ann").location == 0
    assert world.player_named("Ann").home == 0


def test_what_is_going_goes_in_time_even_after_a_restart():
    table, _, ann, _ = scene()
    lost, kept = made(ann, "create(Lost)"), made(ann, "create(Kept)")
    ann("@destroy Lost", "@destroy Kept", "@undestroy Kept")
    table = table.restart()
    table.wait(590)
    assert lost.id in table.disk.objects
    table.wait(20)
    assert lost.id not in table.disk.objects and kept.id in table.disk.objects
    assert table.player("Ann")("think nextdbref()") == f"#{kept.id + 1}"


def test_nuking_a_player():
    table, wizard, ann, _ = scene()
    junk, heirloom = made(ann, "create(Junk)"), made(ann, "create(Heirloom)")
    heirloom.flags.add("SAFE")
    assert "SAFE" in ann("@nuke Heirloom") and "@nuke" in wizard("@destroy *Ann")
    for ref in ("#0", "#1", table.game.master_room.ref):
        assert "too special" in wizard(f"@nuke {ref}")
    wizard("@nuke *Ann", "@nuke *Ann")
    assert ann.hung_up and "Destroyed Ann" in table.disk.journal[-1].text
    table.tick(13)
    world = table.restart().game.world
    assert not world.player_named("Ann") and not world.get(junk.id)
    assert (world.get(heirloom.id).owner, world.get(heirloom.id).location) == (GOD, 0)


def test_an_owner_can_neither_spring_a_fight_nor_destroy_a_way_out_of_one():
    table, wizard, ann, bo = scene()
    pit = made(ann, "dig(Pit)")
    put(table, ann.obj, pit)
    assert "Open combat" in ann("@combat open")
    put(table, bo.obj, pit)
    assert "no other player" in ann("@combat safe")
    ann("target Bo", "strike")
    table.tick_until(lambda: table.game.fighters.room_fight_of(bo.obj))
    assert "fight" in ann("@destroy/instant here") and table.game.world.get(pit.id)
    wizard(f"@nuke/instant {pit.ref}")
    table.tick(13)
    assert bo.obj.location == 0 and not table.restart().game.fighters.room_fights


def test_searching():
    _, _, ann, _ = scene()
    red, blue = made(ann, "create(Red Box)"), made(ann, "create(Blue Box)")
    den = made(ann, "dig(Den)")
    red.flags |= {"STICKY"}
    ann(f"@link Red={den.ref}", "&GO Blue=$go on:think 1")
    for code, found in {
        "lsearch(me,type,thing)": [red, blue],
        "lsearchr(me,things,box)": [blue, red],
        "search(object=blue)": [blue],
        "search(me type=room)": [den],
        "lsearch(all,flags,S)": [red],
        "lsearch(me,lflags,!sticky,type,thing)": [blue],
        r"lsearch(me,ething,\[strmatch(name(##),R*)\])": [red],
        f"lsearch(me,elock,={den.ref})": [den],
        "lsearch(me,command,go on)": [blue],
        "lsearch(me,name,box,start,2,count,1)": [blue],
        f"lsearch(me,none,,{blue.id},{blue.id})": [blue],
        f"entrances({den.ref})": [red],
    }.items():
        assert ann(f"think {code}") == " ".join(obj.ref for obj in found), code
    assert "Things...1" in ann("@search eval=[strmatch(name(##),Red*)]")
    assert "2 objects found" in ann("@find box") and "[home]" in ann(f"@entrances {den.ref}")
    assert ann("think lstats(me)/[nsearch(me)]/[config(player_start)]") == "4 1 0 2 1/4/#0"


def test_pcreate():
    table, wizard, *_ = scene()
    assert PASSWORD not in wizard(f"@pcreate Cy={PASSWORD}") + str(table.disk.journal)
    assert "already" in wizard(f"@pcreate cy={PASSWORD}")
    client = table.restart().client()
    client(f"connect Cy {PASSWORD}")
    assert client.obj.name == "Cy"


def test_code_that_destroys_its_own_object_builds_nothing_after():
    table, _, ann, _ = scene()
    before, bomb = set(table.disk.objects), made(ann, "create(Bomb)")
    bomb.attributes["GO"] = Attribute("[destroy(me)][destroy(me)][create(Free)][dig(Free)]", GOD)
    ann("think u(Bomb/GO)")
    assert set(table.disk.objects) == before
    ann("@create Dud")
    assert "can't see" in ann("@chown Dud=[null(destroy(Dud),destroy(Dud))]me")
