from commands.core import extensions
from commands.mail.sending import MOST_UNREAD_FROM_ONE
from tests.table import Table


def three(table):
    return [table.player(name) for name in ("Ann", "Bob", "Cyd")]


def test_mail_is_evaluated_once_and_outlives_a_restart():
    table = Table()
    ann, bob, _ = three(table)
    ann("&MAILSIGNATURE me=%b-- %n")
    assert "to Bob and Cyd." in ann(r"@mail bob cyd=Plan/[add(1,2)] [lit([add(1,2)])]")
    assert "new message (1) from Ann" in bob.read()
    bob = table.restart().client()
    assert "(1 unread, 0 cleared)" in bob("connect Bob plum-tree-42")
    assert "Plan" in bob("@mail")
    assert "3 [add(1,2)] -- Ann" in bob("@mail 1")
    assert bob("think mail(1)|[mailstatus(1)]|[mail(me)]") == "3 [add(1,2)] -- Ann|-----|1 0 0"


def test_keeping_answering_and_retracting():
    ann, bob, cyd = three(Table())
    ann("@mail bob=One/a", "@mail/urgent bob=Two/b", "@mail bob=Three/c")
    bob("@mail 1", "@mail/reply 1=yes", "@mail/fwd 2=cyd")
    assert ann("think mailsubject(1)") == "Re: One"
    assert cyd("think mail(1) [mailstatus(1)]") == "b N--F-"
    assert "Three" in ann("@mail/review bob")
    assert "has been read" in ann("@mail/retract bob=1")
    assert "retracted" in ann("@mail/retract bob=3")
    bob("@mail/folder 2=old", "@mail/file urgent=old", "@mail/clear 1", "@mail/purge")
    assert bob("think maillist(all) [mailsubject(old:1)]") == "2:1 Two"


def test_privacy_locks_and_limits():
    ann, bob, cyd = three(Table())
    assert "no player" in ann("@mail bob nobody=x")
    for _ in range(MOST_UNREAD_FROM_ONE):
        ann("@mail bob=x")
    assert "unread messages from you already" in ann("@mail bob=x")
    assert bob("think mail()") == str(MOST_UNREAD_FROM_ONE)
    for code in ("mail(bob,1)", "mail(bob)", "maillist(bob,all)", "mailstats(bob)"):
        assert cyd(f"think {code}") == "#-1 PERMISSION DENIED"
    assert "no matching" in cyd("@mail/review bob")
    cyd.obj.data["locks"] = {"Mail": {"key": bob.obj.ref, "flags": []}}
    assert "not accepting" in ann("@mail cyd=x")
    cyd("&AMAIL me=think from %n")
    bob("think mailsend(cyd,x)")
    assert "from Bob\n" in cyd.read() + "\n"


def test_aliases_and_a_destroyed_player():
    table = Table()
    ann, bob, cyd = three(table)
    ann("@malias +crew=bob")
    assert "not found" in cyd("@mail +crew=x")
    assert bob("@malias/add +crew=cyd") == "Permission denied."
    assert "to Bob and Cyd" in ann("@malias/add +crew=cyd", "@mail +crew=x")
    extensions.DESTROYING.fire(table.game, bob.obj)
    ann("think saved")
    ann = table.restart().player("Ann")
    assert ann("@malias +crew", "think mailstats()") == "MAIL: Alias +crew: Cyd\n1 0"


def test_a_tinymux_draft():
    table = Table(softcode__dialect="mux")
    ann, _, _ = three(table)
    ann("@mail bob=Hello", "-one", "-[add(1,1)]")
    table = table.restart()
    ann, bob = table.player("Ann"), table.player("Bob")
    assert "one 2" in ann("@mail/proof")
    assert "You sent" in ann("--")
    assert "No message in progress" in ann("@mail/abort")
    ann("@mail/quick bob/Again=three")
    assert bob("think mail(1)|[mailsubj(2)]") == "one 2|Again"
