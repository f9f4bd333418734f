"""Every flag, power and lock that restricts something changes an outcome."""

from typing import NamedTuple

import pytest

from commands.core.registry import all_commands
from commands.core.restrictions import lists
from mush.world import flags
from tests.table import PASSWORD, Table

# The wizard types a line unless it starts with another's name. {cell} is that room's dbref.
SCENE = """@create Box; @set Box=ENTER_OK; drop Box; @create Ball; drop Ball
@dig Cell=cell,back; @set {cell}=JUMP_OK; Bo: @create Pet; Bo: drop Pet"""


class Case(NamedTuple):
    """After `given`, `deed` shows `sign` to `result_of`, unless `restriction` is in force."""

    restriction: str
    deed: str
    sign: str
    given: str = ""
    result_of: str = "Bo"
    dialect: str = "penn"


def lock(kind, on, deed, sign, given="", result_of="Bo", dialect="penn", key="#0"):
    return Case(f"@lock/{kind} {on}={key}", deed, sign, given, result_of, dialect)


def flag(name, on, *rest, **named):
    return Case(f"@set {on}={name}", *rest, **named)


IN_CELL = "Bo: cell"
ZONED = "@chzone {cell}=Ball; @set here=JUMP_OK; Bo: cell"
LISTENING = "@listen Box=*; Ann: enter Box"
COMMAND = "&c Ball=$squeeze:@pemit %#=Squeak.; @set Ball=!NO_COMMAND"
EARS = "&e Ball=^*hello*:@pemit %#=Squeak.; @set Ball=MONITOR"
CARRIED = "Bo: get Ball"
SET_SEX = ("Bo: @set Pet=sex:male; Bo: think =[get(Pet/sex)]", "=male")

LOCKS = {
    "Follow": [lock("follow", "*Ann", "Bo: follow Ann; Ann: cell", "Cell")],
    "Filter": [
        lock(
            "filter",
            "cell",
            "Ann: say Psst",
            "Psst",
            "@set here=AUDIBLE; @set cell=AUDIBLE; Bo: cell",
        )
    ],
    "Forward": [
        lock(
            "forward",
            "*Bo",
            "Ann: say Psst",
            "Psst",
            "@chown Ball=*Ann; @set Ball=AUDIBLE; @lock/forward *Bo=#true;"
            " &forwardlist Ball={bo}; Bo: cell",
        )
    ],
    "Mailforward": [
        lock(
            "mailforward",
            "*Bo",
            "@mail Ann=Psst/Hi; Bo: @mail",
            "Psst",
            "@lock/mailforward *Bo=#true; &mailforwardlist *Ann={bo}",
        )
    ],
    "Basic": [lock("basic", "Ball", "Bo: get Ball; Bo: i", "\nBall")],
    "Enter": [
        lock("enter", "Box", "Bo: enter Box; Bo: think in [name(here)]", "in Box"),
        Case("@elock Box=#0", "Bo: enter Box; Bo: think in [name(here)]", "in Box"),
    ],
    "Use": [
        lock("use", "Ball", "Bo: use Ball", "Used."),
        Case("@ulock Ball=#0", "Bo: squeeze", "Squeak.", COMMAND),
        lock("uselock", "Ball", "Bo: squeeze", "Squeak.", COMMAND, dialect="mux"),
        lock("use", "Ball", "Bo: say hello", "Squeak.", EARS, dialect="mux"),
        lock(
            "use",
            "Ball",
            "Bo: say hi",
            "Squeak.",
            "@listen Ball=*; @ahear Ball=@pemit %#=Squeak.",
            dialect="mux",
        ),
        lock("use", "*Ann", "Bo: give Ann=1", "gives you", "give Bo=5", "Ann", "mux"),
    ],
    "Zone": [
        lock(
            "zone",
            "Box",
            "Bo: think =[controls(me,Ball)]",
            "=1",
            "@chzone Ball=Box; @lock/zone Box=*Bo",
        )
    ],
    "Control": [
        lock("control", "Ball", "Bo: think =[controls(me,Ball)]", "=1", "@lock/control Ball=*Bo")
    ],
    "Page": [
        lock("page", "*Ann", "Bo: page Ann=Psst", "Psst", result_of="Ann"),
        lock("pagelock", "*Bo", "Bo: page Ann=Psst", "Psst", "", "Ann", "mux"),
    ],
    "Mail": [
        lock("mail", "*Ann", "Bo: @mail Ann=Psst/Hi; Ann: @mail", "Psst", result_of="Ann"),
        lock(
            "maillock",
            "*Bo",
            "Bo: think mailsend(Ann,Psst/Hi); Ann: @mail",
            "Psst",
            "",
            "Ann",
            "mux",
        ),
    ],
    "Teleport": [lock("teleport", "{cell}", "Bo: @tel {cell}", "Cell")],
    "Telout": [
        lock("teloutlock", "here", "Bo: @tel {cell}", "Cell", dialect="mux"),
        lock("telout", "here", "@tel *Bo={cell}", "Cell", "Bo: enter Box", dialect="mux"),
    ],
    "Speech": [
        lock("speech", "here", "Bo: say Psst", "Psst", result_of="Ann"),
        lock("speechlock", "here", "Bo: say Psst", "Psst", "@set here=AUDITORIUM", "Ann", "mux"),
    ],
    "Interact": [
        lock("interact", "*Ann", deed, "Psst", result_of="Ann")
        for deed in ("Bo: say Psst", "Bo: :Psst", "Bo: @emit Psst", "Bo: whisper Ann=Psst")
    ]
    + [
        lock("interact", "Ball", "Bo: say hello", "Squeak.", EARS),
        lock("interact", "*Ann", "Bo: say Psst", "Psst", LISTENING, "Ann"),
        Case(
            "@lset Ball/interact=!no_inherit",
            "Bo: say Psst",
            "Psst",
            "@parent *Ann=Ball; @lock/interact Ball=#0",
            "Ann",
        ),
    ],
    "Infilter": [
        lock("infilter", "Box", "Bo: say Psst", "Psst", LISTENING, "Ann"),
        lock(
            "infilter",
            "Box",
            "Bo: say Psst",
            "Psst",
            f"{LISTENING}; &f Box=strmatch(%0,*Psst*)",
            "Ann",
            key="F/0",
        ),
        Case("@infilter Box=*no*,*Psst*", "Bo: say Psst", "Psst", LISTENING, "Ann"),
        Case("@infilter Box=*no*,*Psst*", "Bo: say Psst", "Psst", LISTENING, "Ann", "mux"),
    ],
    "Visible": [
        lock("visiblelock", "Ball", "Bo: look", "Ball", dialect="mux"),
        lock("visible", "cell", "Bo: look", "cell"),
    ],
    "Listen": [lock("listen", "Ball", "Bo: say hello", "Squeak.", EARS)],
    "Command": [lock("command", "Ball", "Bo: squeeze", "Squeak.", COMMAND)],
    "Parent": [
        lock("parent", "Ball", "Bo: @parent Pet=Ball", "Parent changed", "@set Ball=LINK_OK")
    ],
    "Link": [
        lock("link", "{cell}", "Bo: @link Pet={cell}", "Home set", "@set {cell}=ABODE LINK_OK"),
        lock("linklock", "Pet", "Bo: @link me=Pet", "Home of", dialect="mux"),
    ],
    "Open": [lock("open", "here", "Bo: @open Hole", "Opened", "@set here=OPEN_OK")],
    "Leave": [lock("leave", "Box", "Bo: leave; Bo: think =[type(here)]", "=ROOM", "Bo: enter Box")],
    "Drop": [lock("drop", "{ball}", "Bo: drop Ball", "You drop", CARRIED)],
    "Dropin": [lock("dropin", "here", "Bo: drop Ball", "You drop", CARRIED)],
    "Dropto": [
        lock(
            "dropto",
            "here",
            "Bo: drop Ball; think =[name(loc({ball}))]",
            "=Cell",
            f"{CARRIED}; @link here={{cell}}",
            "Wizard",
        )
    ],
    "Give": [lock("give", "{ball}", "Bo: give Box=Ball", "You gave", CARRIED)],
    "From": [lock("from", "Box", "Bo: give Box=Ball", "You gave", CARRIED)],
    "Receive": [lock("receive", "Box", "Bo: give Box=Ball", "You gave", CARRIED)],
    "Pay": [lock("pay", "*Ann", "Bo: give Ann=1", "You give", "give Bo=5")],
    "Take": [
        lock("take", "here", "Bo: get Ball", "You take"),
        lock("getfromlock", "here", "Bo: get Ball", "Taken", dialect="mux"),
    ],
    "Examine": [lock("examine", "Ball", "Bo: examine Ball", "Created", "@set Ball=VISUAL")],
    "Chzone": [
        lock("chzone", "Ball", "Bo: @chzone Pet=Ball", "Zone changed", "@lock/chzone Ball=*Bo")
    ],
    "Chown": [
        lock(
            "chown",
            "{ball}",
            "Bo: @chown Ball=me",
            "Owner changed",
            f"@set Ball=CHOWN_OK; {CARRIED}",
        )
    ],
    "Destroy": [
        lock(
            "destroy",
            "Ball",
            "Bo: @nuke Ball",
            "scheduled",
            "@set Ball=DESTROY_OK; @lock/destroy Ball=*Bo",
        )
    ],
}

FLAGS = {
    "ORPHAN": [
        flag(
            "ORPHAN",
            "Ball",
            "think =[get(Ball/hue)]",
            "=red",
            "@config/set ancestor_thing={box}; &hue Box=red",
            "Wizard",
        )
    ],
    "DARK": [flag("DARK", "Ball", "Bo: look", "Ball")],
    "OPAQUE": [flag("OPAQUE", "Box", "Bo: look Box", "Ball", "@tel Ball=Box")],
    "CLOUDY": [
        flag("CLOUDY", "cell", "Bo: look cell", "Ball", "@tel Ball={cell}; @set cell=TRANSPARENT")
    ],
    "BLIND": [
        flag("BLIND", on, "Bo: cell", "has left", "", "Ann", "mux") for on in ("here", "*Bo")
    ],
    "UNFINDABLE": [flag("UNFINDABLE", "*Bo", "Ann: @whereis Bo", "Cell", IN_CELL, "Ann")],
    "HAVEN": [flag("HAVEN", "*Ann", "Bo: page Ann=Psst", "Psst", "", "Ann")],
    "ALONE": [flag("ALONE", "here", "Bo: say Psst", "Psst", "", "Ann")],
    "AUDITORIUM": [
        flag("AUDITORIUM", "here", "Bo: say Psst", "Psst", "@lock/speech here=#0", "Ann", "mux")
    ],
    "GAGGED": [
        flag("GAGGED", "*Bo", "Bo: say Psst", "Psst", "", "Ann", "mux"),
        flag("GAGGED", "*Bo", "Bo: @describe me=Psst; Ann: look Bo", "Psst", "", "Ann"),
    ],
    "SLAVE": [
        flag(
            "SLAVE",
            "*Bo",
            deed,
            "Psst",
            "@channel/add Talk; Ann: addcom t=Talk; Bo: addcom t=Talk",
            "Ann",
            "mux",
        )
        for deed in (
            "Bo: say Psst",
            "Bo: t Psst",
            "Bo: +talk Psst",
            "Bo: @switch pemit(*Ann,Psst)=1,look",
            "Bo: @switch set(me,desc:Psst)=1,look; Ann: look Bo",
            "Bo: @create Psst; Ann: look Bo",
            "@force Pet=say Psst",
        )
    ],
    "HALT": [flag("HALT", "Ball", "Bo: squeeze", "Squeak.", COMMAND)],
    "NO_COMMAND": [flag("NO_COMMAND", "Ball", "Bo: squeeze", "Squeak.", COMMAND)],
    "MISTRUST": [
        flag(
            "MISTRUST",
            "Pet",
            "think =[controls(Pet,Toy)]",
            "=1",
            "Bo: @create Toy; Bo: drop Toy",
            "Wizard",
        )
    ],
    "SAFE": [flag("SAFE", "Pet", "Bo: @recycle Pet", "scheduled")],
    "INDESTRUCTIBLE": [
        flag("INDESTRUCTIBLE", "Pet", "@nuke Pet; think =[hasflag(Pet,GOING)]", "=1", "", "Wizard")
    ],
    "NOEXAMINE": [
        flag("NOEXAMINE", "Pet", f"Bo: {verb} Pet", "Psst", "Bo: &a Pet=Psst")
        for verb in ("examine", "@decompile")
    ],
    "NOMODIFY": [
        flag("NOMODIFY", "Pet", *SET_SEX),
        flag("NOMODIFY", "Pet", "Bo: @set Pet=DARK", "DARK set"),
        flag("NOMODIFY", "Pet", "Bo: @lock Pet=me", "locked"),
        flag("NOMODIFY", "Pet", "Bo: @name Pet=Rex", "Name set"),
        flag("NOMODIFY", "Pet", "Bo: @wipe Pet; Bo: think =[hasattr(Pet,a)]", "=0", "Bo: &a Pet=1"),
    ],
    "UNREGISTERED": [
        flag("UNREGISTERED", "*Bo", "@power *Bo=Hide; Bo: think =[haspower(me,hide)]", "=1")
    ],
    "FIXED": [
        flag("FIXED", "*Bo", "Bo: @tel {cell}", "Cell"),
        flag("FIXED", "*Bo", "Bo: home", "no place like", IN_CELL),
    ],
    "HEAVY": [flag("HEAVY", "Pet", "Bo: @tel Pet={cell}", "Teleported")],
    "NO_LEAVE": [
        flag("NO_LEAVE", "Box", "Bo: leave; Bo: think =[type(here)]", "=ROOM", "Bo: enter Box")
    ],
    "NO_TEL": [
        flag("NO_TEL", "here", "Bo: @tel {cell}", "Cell"),
        flag("NO_TEL", "here", "Bo: @tel {cell}", "Cell", "@power *Bo=Tport_Anything"),
    ],
    "Z_TEL": [
        flag("Z_TEL", on, "Bo: @tel #0; Bo: think =[num(here)]", "=#0", ZONED)
        for on in ("{cell}", "Ball")
    ],
    "STICKY": [
        flag(
            "STICKY",
            "{ball}",
            "Bo: drop Ball; Bo: look",
            "\nBall",
            f"@link Ball={{cell}}; {CARRIED}",
        )
    ],
    "KEY": [
        flag(
            "KEY",
            "cell",
            "Bo: @force Pet=cell; think =[name(loc({pet}))]",
            "=Cell",
            "",
            "Wizard",
            "mux",
        ),
        flag(
            "KEY",
            "Ball",
            "Bo: @force Pet=get Ball; think =[name(loc({ball}))]",
            "=Pet",
            "",
            "Wizard",
            "mux",
        ),
        *(
            flag(
                "KEY",
                "{ball}",
                f"Bo: {way}; think =[name(loc({{ball}}))]",
                "=Bo",
                f"@link Ball={{cell}}; {CARRIED}",
                "Wizard",
                "mux",
            )
            for way in ("@tel {cell}", "home", "enter Box")
        ),
    ],
}

POWERS = {
    "Guest": [
        Case("@power *Bo=Guest", "Bo: @password {password}=a-new-password", "changed"),
        Case("@power *Bo=Guest", *SET_SEX),
        Case("@power *Bo=Guest", "Bo: think [set(Pet,sex:male)]=[get(Pet/sex)]", "=male"),
        Case("@power *Bo=Guest", "@force Pet=@create Psst; Bo: look Pet", "Psst"),
        Case(
            "@power *Bo=Guest",
            "Bo: @channel/on Talk; Bo: think =[channels(me)]",
            "=Talk",
            "@channel/add Talk",
        ),
        Case("@power *Bo=Guest", "Bo: get Ball", "Taken", dialect="mux"),
        Case("@power *Bo=Guest", "Bo: think pemit(*Ann,Psst)", "Psst", "", "Ann", "mux"),
    ],
    "No_Destroy": [
        Case(
            "@power *Ann=No_Destroy", "@nuke *Ann; think =[hasflag(*Ann,GOING)]", "=1", "", "Wizard"
        )
    ],
}

# These allow something, or change how a thing looks or listens. None takes anything away.
PERMISSIVE = """CHOWN_OK GOING TRUST LINK_OK QUIET VISUAL WIZARD ENTER_OK LIGHT ROYALTY TRANSPARENT
MONITOR NOSPOOF SHARED CONNECTED MYOPIC TERSE PARANOID DESTROY_OK PUPPET LISTEN_PARENT ABODE JUMP_OK
OPEN_OK LOUD PARENT_OK Announce Can_Dark Can_Spoof Chat_Privs Functions GM Halt Hide Link_Anywhere
Long_Fingers No_Quota Open_Anywhere Pemit_All Poll Queue Quotas Search See_All See_Queue
Tport_Anything Tport_Anywhere Find_Unfindable Pass_Locks Monitor AUDIBLE Prog Hook
Player_Create"""


class Scene:
    def __init__(self, dialect="penn"):
        self.table = table = Table(softcode__dialect=dialect, building__zone_control=True)
        self.players = {name: table.player(name) for name in ("Wizard", "Ann", "Bo")}
        self.play(SCENE.replace("\n", "; "))

    def __getitem__(self, name):
        found = (o for o in self.table.game.world.objects.values() if o.name.lower() == name)
        return PASSWORD if name == "password" else max(found, key=lambda o: o.kind == "room").ref

    def play(self, script, result_of="Bo"):
        """Type the lines, and return all that the witness saw."""
        watcher, seen = self.players[result_of], []
        watcher.read()
        for step in filter(None, script.split("; ")):
            name, _, line = step.partition(": ")
            player, line = (self.players[name], line) if line else (self.players["Wizard"], step)
            reply = player(line.format_map(self))
            seen.append(reply if player is watcher else watcher.read())
        return "\n".join(seen)


def shows(case, restriction):
    scene = Scene(case.dialect)
    scene.play(f"{case.given}; {restriction}")
    return case.sign in scene.play(case.deed, case.result_of)


CASES = [
    pytest.param(case, id=f"{name}-{at}")
    for name, cases in (*LOCKS.items(), *FLAGS.items(), *POWERS.items())
    for at, case in enumerate(cases)
]


@pytest.mark.parametrize("case", CASES)
def test_a_restriction_changes_an_outcome(case):
    assert (shows(case, ""), shows(case, case.restriction)) == (True, False)


def test_every_flag_power_and_lock_is_accounted_for():
    tables = flags.tables()
    assert sorted(tables.locks) == sorted(LOCKS)
    named = [row.name for row in (*tables.flags, *tables.powers)]
    assert sorted(named) == sorted([*FLAGS, *POWERS, *PERMISSIVE.split(), *tables.labels])


def test_the_lists_of_commands_name_only_commands():
    held = lists()
    barred = (held.guest_may_not, held.gagged_may_not)
    names = {*held.slave_may, *(n for by in barred for n in (*by.both, *by.penn, *by.mux))}
    assert names <= {command.name for command in all_commands().values()}


MUX_LOCKS = """defaultlock droplock enterlock getfromlock givelock leavelock linklock maillock
openlock pagelock parentlock receivelock speechlock teloutlock tportlock uselock userlock
visiblelock"""


def test_tinymux_locks_go_by_their_full_and_short_names():
    scene = Scene("mux")
    for name in MUX_LOCKS.split():
        short = name.removesuffix("lock")
        read = f"think =[lock(Ball/{name})]=[lock(Ball/{short})]"
        assert scene.play(f"@lock/{name} Ball=#0; {read}", "Wizard") == "Locked.\n=#0=#0"
        assert scene.play(f"@unlock/{name} Ball; {read}", "Wizard") == "Unlocked.\n=="
    assert scene.play("@lock/ent Ball=#0; think lock(Ball/enter)", "Wizard") == "Locked.\n#0"


@pytest.mark.parametrize(
    ("key", "passes"),
    [
        ("!CHANNEL^gone", "0"),
        ("!HOSTNAME^*.example", "0"),
        ("!@{box}", "0"),
        ("!(@{box}&#TRUE)", "0"),
        ("CHANNEL^gone|{bo}", "1"),
        ("!(@{box}&#FALSE)", "1"),
    ],
)
def test_a_test_that_cannot_be_made_counts_against_whoever_tries(key, passes):
    scene = Scene()
    for name, text in (("box", "(unreadable"), ("ball", key.format_map(scene))):
        scene.table.game.world.by_ref(scene[name]).data["locks"] = {"Basic": {"key": text}}
    assert scene.play("think elock(Ball,*Bo)", "Wizard") == passes


@pytest.mark.parametrize(
    ("key", "passing"), [("a:1", "1 1"), ("=a:1", "1 0"), ("+a:1", "0 1"), ("name:B*", "0 1")]
)
def test_a_tinymux_attribute_key_asks_them_or_what_they_carry(key, passing):
    scene = Scene("mux")
    scene.play(f"@set Box=WIZARD; &a *Ann=1; &a Ball=1; Bo: get Ball; @lock Box={key}")
    assert scene.play("think [elock(Box,*Ann)] [elock(Box,*Bo)]", "Wizard") == passing


def test_an_address_key_works_only_for_what_may_know_the_address():
    scene = Scene()
    scene.play("@set Box=WIZARD; @lock Box=IP^127.*; @lock Ball=IP^127.*; @lock Pet=!IP^10.*")
    tried = "think [elock(Box,*Ann)] [elock(Ball,*Ann)] [elock(Pet,*Ann)]"
    assert scene.play(tried, "Wizard") == "1 0 0"


def test_a_lock_that_is_passed_takes_nothing_away():
    scene = Scene()
    scene.play("@lock/interact *Ann=*Bo; @lock/visible Ball=*Ann; @lock/telout here=*Ann")
    seen = scene.play("Bo: say Psst; Ann: look; Ann: @tel {cell}", "Ann")
    assert "Psst" in seen and "Ball" in seen and "Cell" in seen


def test_an_interact_lock_lets_pages_and_the_loud_by_and_keeps_speech_out_of_the_chat_window():
    scene = Scene()
    scene.play("@lock/interact *Ann=#0; Bo: say Psst")
    assert scene.players["Ann"].received("Comm.Channel.Text") == []
    assert "Psst" in scene.play("Bo: page Ann=Psst", "Ann")
    assert "Psst" in scene.play("@set *Bo=LOUD; Bo: say Psst", "Ann")


def test_a_visible_lock_hides_no_fighter_where_there_can_be_fighting():
    scene = Scene()
    assert "Bo" not in scene.play("Bo: @lock/visible me=#0; Ann: look", "Ann").split()
    assert "Bo" in scene.play("Bo: arena; Ann: arena", "Ann").split("Contents:")[1]


def test_pass_locks_opens_doors_but_gives_no_control():
    scene = Scene()
    scene.play("@power *Bo=Pass_Locks; @lock cell=#0; @lock/control Ball=#0")
    assert scene.play("Bo: think controls(me,Ball)") == "0"
    assert "Cell" in scene.play("Bo: cell")


def test_only_an_owner_offers_a_thing_up_and_no_guest_gets_a_rank():
    scene = Scene()
    scene.play("@lock/control Ball=*Bo; @power *Ann=Guest")
    assert scene.play("Bo: @set Ball=CHOWN_OK") == "Permission denied."
    assert scene.play("@set *Ann=ROYALTY", "Wizard") == "Permission denied."


def test_a_locks_own_flags_are_enforced():
    scene = Scene()
    scene.play("@lock Pet=#0; @lset Pet/basic=wizard; @lock/use Pet=#0; @lset Pet/use=no_clone")
    assert scene.play("Bo: @unlock Pet") == "Permission denied."
    assert scene.play("Bo: think =[llocks(clone(Pet,Twin))]").endswith("=Basic")
