"""Guests, registration by request, and approval. The addresses are only labels on fake links."""

import pytest

from commands.account import guests
from commands.core import slots
from mush.settings import DIALECT
from tests.commands.test_tutorial import Pupil
from tests.table import PASSWORD, Table
from tests.world.scenes import fighting, no_fault_is_logged, scene  # noqa: F401


def visit(table, line="connect guest", **how):
    guest = table.client(**how)
    guest.greeting = guest(line)
    return guest


def test_a_guest_plays_the_tutorial_and_leaves_nothing():
    table = Table()
    before, guest = set(table.game.world.objects), visit(table)
    pupil = Pupil.__new__(Pupil)
    pupil.player, pupil.seen, pupil.answered = guest, guest("holodeck", "+tutorial"), 0
    table.tick_until(lambda: pupil.answer() or pupil.step == 9)
    guest.drop_link()
    table.tick(3)
    assert set(table.game.world.objects) == set(table.disk.objects) == before
    again = visit(table, "connect Guest guest")
    assert again.obj.name == "Guest1" and again.vitals["stun"] == again.vitals["maxstun"]
    assert "guest1" not in table.restart().game.world.players


def test_a_guest_is_limited():
    table, wizard, ann = scene(names=("Ann",))
    guest = visit(table)
    for line in ("@create Box", "@desc me=x", "@name me=Bo", "@mail Ann=a/b", "+chargen STR=15"):
        assert "Guests may not" in guest(line)
    assert "mock rooms" in guest("arena", "strike Ann") and "mock rooms" in ann("strike Guest1")
    assert "cannot be staff" in wizard("@role Guest1=moderator")
    assert visit(table, "connect Guest1 anything").obj.name == "Guest2"
    assert "kept for guests" in table.client()(f"create Guest {PASSWORD}")


def test_guests_are_bounded_and_an_idle_one_makes_way():
    table = Table(game__guests=4, server__bench=False)
    first, *_ = [visit(table, address="192.0.2.1") for _ in range(3)]
    assert "from your address" in visit(table, address="192.0.2.1").greeting
    assert visit(table, address="192.0.2.2").obj
    assert "Too many guests" in visit(table, address="192.0.2.3").greeting
    table.wait(guests.IDLE_SECONDS)
    assert visit(table, address="192.0.2.3").obj and first.hung_up


@pytest.mark.parametrize("settings", [{"game__guests": 0}, {"game__registration": False}])
def test_a_game_without_guests(settings):
    client = Table(**settings).client()
    assert "guest" not in client.read() and "no guests" in client("connect guest")


def imported(dialect, *names):
    table = Table(softcode__dialect=dialect)
    table.game.world.set_note(DIALECT, dialect)
    for name in names:
        table.wizard(f"@pcreate {name}={PASSWORD}", f"@power *{name}=Guest")
    return table


def test_an_imported_pennmush_keeps_its_guests():
    assert "no guests" in visit(imported("penn")).greeting
    table = imported("penn", "Guest", "Tourist")
    table.wizard("@config/set max_guests=3")
    visits = [
        visit(table, line) for line in ("connect guest", "connect guest x", "connect Tourist")
    ]
    assert [each.obj.name for each in visits] == ["Guest", "Tourist", "Tourist"]
    visits[0].drop_link()
    assert "guest" in table.game.world.players


def test_an_imported_tinymux_uses_its_pool_and_then_makes_more():
    table = imported("mux", "Guest1")
    assert [visit(table).obj.name for _ in range(2)] == ["Guest1", "Guest2"]
    wizard = table.wizard(f"@pcreate Guest={PASSWORD}", "&RACE *Guest=Tourist")
    table.game.options.change("guest_char_num", wizard("think num(*Guest)"))
    table.game.options.change("number_guests", "3")
    assert visit(table, "connect guest guest")("think name(me) [v(race)]") == "Guest3 Tourist"
    assert "Too many guests" in visit(table).greeting


def test_elsewhere_a_character_with_the_guest_power_needs_its_password():
    table = Table()
    table.wizard(f"@pcreate Tourist={PASSWORD}", "@power *Tourist=Guest")
    assert visit(table, "connect Tourist wrong").obj is None


def test_registration_by_request():
    table = Table(game__registration="request")
    table.wizard(f"@pcreate Gil={PASSWORD}", "@role Gil=approver")
    gil, ann = table.player("Gil", address="192.0.2.9"), table.client()
    assert "Staff have your request" in ann(f"create Ann {PASSWORD}", "note I am [add(1,2)].")
    assert ann.obj is None and "@register Ann" in gil.read()
    assert "has been asked for" in table.client()("create ann another-one")
    table.client()(f"create Bo {PASSWORD}")
    table = table.restart()
    assert "waiting for staff" in table.client()(f"connect Ann {PASSWORD}")
    assert "does not exist" in table.client()("connect Ann wrong")
    assert "own address" in table.player("Gil")("@register/approve Ann")
    gil = (table := table.restart()).player("Gil", address="192.0.2.9")
    assert "I am [add(1,2)]." in gil("@register")
    gil("@register/approve Ann", "@register/reject Bo=Too short a name.")
    assert "Welcome back" in table.client()(f"connect Ann {PASSWORD}")
    assert "Too short a name." in table.client()(f"connect Bo {PASSWORD}")
    table.wizard("@registration open")
    assert table.player("Bo").obj


def test_requests_for_characters_are_bounded():
    table = Table(game__registration="request", server__bench=False)
    answers = [table.client()(f"create {name} {PASSWORD}") for name in ("Ann", "Bo", "Cy", "Di")]
    assert ["Too many" in answer for answer in answers] == [False, False, False, True]


@pytest.mark.parametrize("room", ["arena", "dojo", "salon", "ruins"])
def test_the_unapproved_neither_attack_nor_are_attacked(room):
    table, wizard, ann, bo = scene(room, characters__approval=True)
    wizard(room, "@combat open", "out", "@chargen/allow Bo")
    ann("+consent Bo", "target Bo", "strike Bo", "strike/repeat", "@force me=strike Bo")
    bo("+consent Ann", "strike Ann")
    table.tick(36)
    assert not ann.events("attack") and not bo.events("attack")
    assert "only in mock rooms" in ann("strike Bo")


def test_the_unapproved_fight_in_mock_rooms_and_not_by_pet_mission_or_ruling():
    table, wizard, ann, bo, _ = scene("holodeck", ("Ann", "Bo", "Cy"), characters__approval=True)
    ann("strike Bo")
    table.tick(12)
    assert bo.events("attack")
    table, wizard, ann, bo, _ = scene("arena", ("Ann", "Bo", "Cy"), characters__approval=True)
    ann("@create Dog", "drop Dog")
    wizard("@chargen/allow Bo", "@chargen/allow Cy", "arena", "@npc Dog=gorn")
    ann("@force Dog=strike Bo")
    table.tick(12)
    assert not fighting(bo)
    bo("strike Cy")
    table.tick(12)
    assert "not approved" in wizard("+gm/add Ann")
    assert "approved character" in ann("out", "depot", "+mission/start")
    wizard("@chargen/suspend Bo=Rewrite your story.")
    assert not fighting(bo) and "only in mock rooms" in bo("strike Cy")


def test_an_application_has_a_background_and_locks_test_approval():
    settings = {"characters__approval": True, "characters__background_required": True}
    table, wizard, ann, gil = scene("look", ("Ann", "Gil"), **settings)
    wizard("@role Gil=approver", "@lock arena=APPROVED^1")
    assert ann("think approved(me)") == "0" and "The Arena" not in ann("arena")
    assert "need a background" in ann("+chargen STR=15", "+chargen/finish yes")
    ann("+background/set Born on Mars, in 100% dust.", "+chargen/finish yes")
    assert "submits a character" in gil.read() and "withdraw" in ann("+background/add More.")
    assert "Born on Mars" in gil("@chargen Ann") and "only your own" in ann("+background Gil")
    ann("+chargen/withdraw", "+background/add Queen of it, too.", "+chargen/finish yes")
    assert "has changed" in gil("@chargen/approve Ann")
    gil("@chargen Ann", "@chargen/approve Ann")
    ann = table.restart().player("Ann")
    assert "Queen" in ann("+background") and "is approved" in ann("+background/set Other")
    assert ann("think approved(me)") == "1" and "The Arena" in ann("arena")


def test_what_waits_for_staff_opens_a_request_and_closes_it(monkeypatch):
    titles, closed = [], []

    def open_request(game, who, duty, title, text):
        titles.append(title.partition(":")[0])
        return len(titles)

    monkeypatch.setattr(slots.OPEN_REQUEST, "ask", open_request)
    monkeypatch.setattr(slots.CLOSE_REQUEST, "ask", lambda game, by, n, outcome: closed.append(n))
    table, wizard, ann = scene("look", ("Ann",), characters__approval=True)
    ann("+power/new blast=4", "+power/submit", "+power/withdraw", "+power/submit")
    wizard("@review/approve Ann/3", "@registration request")
    ann("+chargen/finish yes")
    table.client()(f"create Bo {PASSWORD}")
    table.restart().wizard("@chargen/approve Ann", "@register/approve Bo")
    assert titles == ["Power", "Power", "Application", "Registration"] and closed == [1, 2, 3, 4]
