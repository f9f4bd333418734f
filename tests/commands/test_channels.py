from commands.core import extensions
from tests.table import Table


def on_public(table, *names):
    players = [table.player(name, "@channel/on pub") for name in names]
    for player in players:
        player.read()
    return players


def test_speech_reaches_members_only_and_is_evaluated_once():
    table = Table()
    cy = table.player("Cyd")
    ann, bob = on_public(table, "Ann", "Bob")
    assert ann(r"+pub [add(1,2)] [lit([add(1,2)])]") == '<Public> Ann says, "3 [add(1,2)]"'
    assert bob.read() == '<Public> Ann says, "3 [add(1,2)]"'
    assert bob.received("Comm.Channel.Text")[-1]["talker"] == "Ann"
    assert ann("@channel/title pub=Dr", "+p :waves.").endswith("<Public> Dr Ann waves.")
    assert "Huh?" in cy("+pub hi")
    assert "must be on" in cy("@chat pub=hi")
    assert ann("think crecall(pub,1)") == "<Public> Dr Ann waves."


def test_a_channel_never_shadows_our_commands():
    ann = Table().player("Ann", "@channel/add Sheet", "@channel/on Sheet")
    assert "says" not in ann("+sheet me", "+she me")
    assert "says" in ann("@chat sheet=me")


def test_locks_and_ownership_hold_over_a_restart():
    table = Table()
    table.player("Bob")
    table.player(
        "Ann", "@chan/add Den", "@chan/on Den", "@clock/join Den=me", "@chan/desc Den=Ours"
    )
    table.wizard("@channel/add Staff=wizard", "@channel/delete Public")
    table = table.restart()
    ann, bob = table.player("Ann"), table.player("Bob")
    assert bob("think channels() [cdesc(den)] [cwho(staff)]") == "Den Ours #-1 NO SUCH CHANNEL"
    assert "denied" in bob("@channel/on Den")
    assert "able to join" in bob("@channel/recall Den")
    for line in ("@chan/delete Den", "@chan/wipe Den", "@clock/join Den", "@cboot Den=Ann"):
        assert bob(line) == "Permission denied."
    assert ann("+den hi") == '<Den> Ann says, "hi"'
    ann("@clock/join Den=CHANNEL^Other", "@channel/add Other")
    assert "denied" in bob("@channel/on Den")
    assert "You join channel <Den>" in bob("@channel/on Other", "@channel/on Den")
    extensions.DESTROYING.fire(table.game, ann.obj)
    assert bob("think cowner(den) [cusers(den)]") == "#1 1"


def test_notices_gag_mute_and_hide():
    table = Table()
    ann, bob = on_public(table, "Ann", "Bob")
    bob.drop_link()
    assert "<Public> Bob has disconnected." in ann.read()
    ann("@channel/mute pub")
    bob = table.player("Bob")
    assert "<Public>" not in ann.read()
    ann("@channel/gag pub")
    bob("+pub hi")
    assert ann.read() == ""
    assert "not permitted" in bob("@channel/hide pub")
    table.wizard("@channel/privs pub=hide_ok")
    bob("@channel/hide pub")
    assert ann("think cwho(pub) [cstatus(pub,Bob)] [cflags(pub,me)]") == f"{ann.obj.ref} Off QG"
    assert "Bob" not in ann("@channel/who pub", "@cwho pub/all", "@channel/list", "@channel/what")


def test_chatformat_cannot_loop_and_emits_cannot_forge():
    ann, bob = on_public(Table(), "Ann", "Bob")
    bob("&CHATFORMAT me=%1/%3/%2[null(cemit(pub,again))]")
    assert ann("+pub hi") == '<Public> Ann says, "hi"'
    assert bob.read().endswith("Public/Ann/hi")
    assert ann(r"@cemit pub=[Seg 3] Bob dies.") == "(Seg 3) Bob dies."


def test_tinymux_habits():
    table = Table(softcode__dialect="mux")
    wizard = table.wizard("@ccreate Guild", "@cset/public Guild")
    ann = table.player("Ann", "addcom g=Guild", "comtitle g=Sir")
    assert ann("g hello") == '[Guild] Sir Ann says, "hello"'
    assert "hello" in ann("g last")
    assert "must be on" in ann("allcom off", "g hello")
    assert "command already" in ann("addcom look=Guild")
    wizard("@cpflags Guild=!transmit")
    ann = table.restart().player("Ann")
    assert "not allowed" in ann("g on", "g hello")
    assert ann("think comalias(me,Guild) [comtitle(me,Guild)]") == "g Sir"
    assert "Guild" in ann("comlist")
    assert "Huh?" in ann("delcom g", "g hello")
