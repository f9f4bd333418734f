"""TinyMUX's mail and comsys, with answers seen on TinyMUX 2.12."""

from tests.table import Table


def three():
    table = Table(softcode__dialect="mux")
    return table, *map(table.player, ("Ann", "Bob", "Cyd"))


def test_a_blind_copy_is_not_named_or_answered():
    _, ann, bob, cyd = three()
    ann("@mail Bob=Hello", "-First line.")
    assert ann("@mail/bcc Cyd") == "MAIL: You are sending mail to '!Cyd, Bob'."
    assert ann("@mail/edit First=Second") == "Text edited."
    ann("--")
    assert cyd("think mail(1)").endswith("Second line.")
    assert "[N------] 1   (  13) From: Ann              Sub: Hello" in bob("@mail")
    assert "Cyd" not in bob("@mail 1")
    assert bob("@mail/replyall/quote 1") == "MAIL: You are sending mail to 'Bob, Ann'."
    assert "Ann wrote:\n\nSecond line." in bob("@mail/proof")
    assert bob("think mailsize(me)") == "14"


def test_folders_and_marks_are_kept_and_private():
    table, ann, bob, _ = three()
    ann("@mail/quick Bob/Sub=text")
    bob.read()
    assert bob("@mail/safe 1") == "MAIL: Msg #1 marked safe."
    assert bob("@folder/file 1=2") == "MAIL: Msg 1 filed in folder 2"
    assert "[N------] 1" in ann("@mail/review Bob")
    bob = table.restart().player("Bob")
    assert "[NS-----] 1" in bob("@folder/list 2")
    assert "Fldr   : 2  Status: Unread Safe" in bob("@folder 2=1")
    bob("@folder 2", "@mail/fwd 1=Ann")
    assert "Subject: Sub (fwd from Ann)" in bob("@mail/proof")


def test_titles_charges_and_clearcom():
    table, ann, bob, cyd = three()
    ann("@ccreate Foo", "@cset/public Foo")
    bob("addcom f=Foo", "comtitle f=Big")
    assert "now off" in cyd("addcom f=Foo", "comtitle/off f")
    assert '[Foo] Big Bob says, "hi"' in bob("f hi")
    assert cyd.read() == '[Foo] Bob says, "hi"'
    ann("@ccharge Foo=2")
    assert bob("f hi") == "You don't have enough Pennies."
    table.wizard("give *Bob=3")
    assert bob("f hi", "think money(me)").endswith("\n1")
    assert ann("think money(me)").endswith("2")
    assert bob("clearcom") == "You have left channel Foo.\nAlias f for channel Foo deleted."
    assert "You boot Cyd" in ann("@cboot/quiet Foo=Cyd")
