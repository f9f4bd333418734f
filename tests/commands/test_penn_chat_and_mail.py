"""PennMUSH's mogrifiers, combined notices, mail forwarding and mail counts."""

from tests.table import Table


def mogrified(*attributes):
    table = Table()
    made = ("@channel/on Public", "@create Mog", "@channel/mogrifier Public=Mog")
    wizard = table.wizard(*made, *(f"&MOGRIFY`{each}" for each in attributes))
    return table, wizard, table.player("Ann", "@channel/on Public")


def test_a_mogrifier_rewords_each_part_and_outlasts_a_restart():
    table, _, ann = mogrified("CHANNAME Mog=-%1-", "SPEECHTEXT Mog=yells", "MESSAGE Mog=ucstr(%0)")
    assert ann("+pub hi") == '-Public- Ann yells, "HI"'
    table.restart()
    assert table.player("Ann")("+pub :waves") == "-Public- Ann WAVES"


def test_a_mogrifier_blocks_a_line_or_keeps_it_from_recall():
    _, wizard, ann = mogrified("BLOCK Mog=if(strmatch(%2,bad),No.)", "NOBUFFER Mog=strmatch(%2,x)")
    wizard.read()
    assert (ann("+pub bad"), wizard.read()) == ("No.", "")
    ann("+pub kept")
    ann("+pub x")
    assert ann("think crecall(Public,1)") == '<Public> Ann says, "kept"'
    wizard("@lock/use Mog=me")
    assert ann("+pub bad") == '<Public> Ann says, "bad"'


def test_a_mogrifier_cannot_speak_on_a_channel():
    _, _, ann = mogrified("MESSAGE Mog=[cemit(Public,again)]%0")
    assert "again" not in ann("+pub hi")


def test_only_whoever_may_change_a_channel_adds_to_its_recall_or_decompiles_it():
    _, wizard, ann = mogrified()
    assert ann("think cbufferadd(Public,x)") == "#-1 PERMISSION DENIED"
    assert "permission" in ann("@channel/decompile Public")
    wizard("think cbufferadd(Public,old news)")
    assert ann("think crecall(Public,1)") == "old news"
    assert "@channel/on Public = *Ann" in wizard("@channel/decompile Public")
    assert "@channel/on" not in wizard("@channel/decompile/brief Public")


def test_combined_channels_give_one_notice():
    table = Table()
    table.wizard("@channel/add Games")
    joining = ("@channel/on Public", "@channel/on Games")
    ann, bob = table.player("Ann", *joining, "@channel/combine"), table.player("Bob", *joining)
    ann.read()
    bob.drop_link()
    notices = [line for line in ann.read().splitlines() if line.startswith("<")]
    assert notices == ["<Games | Public> Bob has disconnected."]


def test_mail_is_forwarded_only_through_a_mailforward_lock():
    table = Table()
    ann, bob, cat = (table.player(name) for name in ("Ann", "Bob", "Cat"))
    ann("@set me=MAILFORWARDLIST:[num(*Bob)]")
    assert "forwarding problem" in cat("@mail Ann=a/b")
    bob("@lock/mailforward me=*Ann")
    assert cat("@mail Ann=a/b") == "MAIL: You sent your message to Ann."
    assert (ann("think mail()"), bob("think mail()")) == ("0", "1")


def test_a_filter_files_mail_and_the_counts_follow():
    table = Table()
    ann = table.player("Ann", "&MAILFILTER me=if(strmatch(%3,*U*),2)")
    bob = table.player("Bob", "@mail/urgent Ann=a/bcd", "@mail Ann=e/f")
    assert ann("think folderstats()|[folderstats(2)]") == "0 1 0|0 1 0"
    assert ann("think mailfstats(me)") == "0 0 0 0 2 2 0 4"
    assert bob("@mail/dstats Ann") == "The post office protects privacy!"
    assert "warrant" in bob("@mail/nuke")
    table.wizard("@mail/nuke")
    assert ann("think mail()") == "0"


def test_an_alias_says_who_may_use_it_and_see_it():
    table = Table()
    bob, cat = table.player("Bob"), table.player("Cat")
    ann = table.player("Ann", "@malias +pals=Bob")
    assert bob("think malias() [malias(+pals)]") == "+pals #-1 PERMISSION DENIED"
    assert cat("think malias(+pals)") == "#-1 NO MATCH"
    ann("@malias/useflag +pals=")
    ann("@malias/seeflag +pals=members")
    assert (bob("think name(malias(+pals))"), cat("think malias()")) == ("Bob", "+pals")
