"""Site locks and closed registration. The addresses are only labels on fake links."""

import ipaddress
import random

import pytest

from mush.world.sites import Access, SiteLock, deciding, site_of
from tests.table import PASSWORD, Table


@pytest.mark.parametrize(
    ("site", "inside", "outside"),
    [
        ("192.0.2.7", "::ffff:192.0.2.7", "192.0.2.70"),
        ("::FFFF:192.0.2.0/120", "192.0.2.9", "192.0.3.9"),
        ("192.0.2.77/24", "192.0.2.1", "2001:db8::1"),
        ("192.0.2.*", "::ffff:c000:207", "192.0.20.1"),
        ("2001:DB8::/32", "2001:db8:5::1", "192.0.2.1"),
        ("2001:0db8:*", "2001:db8::1", "2001:db80::1"),
        ("fe80::1", "fe80::1%eth0", "fe80::2"),
    ],
)
def test_a_ban_covers_its_site_and_outlasts_a_crash(site, inside, outside):
    table = Table()
    assert "is banned" in table.wizard()(f"@sitelock/ban {site}=Spam.")
    table = table.restart()
    refused = table.client(address=inside)
    assert refused.hung_up and "not allowed. Spam." in refused.read()
    assert not table.client(address=outside).hung_up
    wizard = table.wizard()
    assert "Spam." in wizard("@sitelock") and "is banned" in wizard("@audit")
    wizard(f"@sitelock/remove {site}")
    assert not table.client(address=inside).hung_up


def test_networks_match_by_their_leading_bits_however_they_are_spelt():
    dice = random.Random(7)
    for _ in range(300):
        base, bits = dice.getrandbits(32), dice.randint(0, 32)
        other = base ^ (1 << dice.randrange(32))
        first, second = ipaddress.IPv4Address(base), ipaddress.IPv4Address(other)
        site = site_of(dice.choice([f"{first}/{bits}", f"::ffff:{first}/{bits + 96}"]))
        found = deciding([SiteLock(site, Access.BAN, "", "", 0)], f"::ffff:{second}")
        assert bool(found) == (base >> 32 - bits == other >> 32 - bits)


@pytest.mark.parametrize("site", ["*.example.org", "192.0.2", "192.0.2.0/33", "cafe*", "1.*/8"])
def test_what_is_no_site_is_refused(site):
    assert "A site is an address" in Table().wizard()(f"@sitelock/ban {site}")


def test_no_create_lets_players_back_in():
    table = Table()
    table.player("Ann")
    assert "denied" in table.player("Bo")("@sitelock/ban 192.0.2.1")
    table.wizard("@sitelock 192.0.2.*=!create")
    assert "cannot be made" in table.client(address="192.0.2.1")(f"create Cy {PASSWORD}")
    assert table.player("Ann", address="192.0.2.1").obj


def test_a_ban_names_those_connected_and_stops_those_at_the_login_screen():
    table = Table()
    ann, waiting = table.player("Ann", address="192.0.2.1"), table.client(address="192.0.2.1")
    assert "them: Ann" in table.wizard()("@sitelock 192.0.2.1=!connect")
    assert "not allowed" in waiting(f"connect Ann {PASSWORD}")
    assert waiting.hung_up and not ann.hung_up


def test_a_wizard_is_not_locked_out_unawares():
    table = Table()
    wizard = table.wizard()
    assert "your own address" in wizard("@sitelock/ban *")
    assert "is banned" in wizard("@sitelock/allow 127.0.0.1", "@sitelock/ban *")
    assert "exempt" in wizard("@sitelock/check 127.0.0.1") and not table.client().hung_up
    assert "your own address" in wizard("@sitelock/remove 127.0.0.1")
    wizard("@sitelock/remove/force 127.0.0.1")
    assert table.client().hung_up
    assert "No lock is in force" in table.restart(server__site_locks=False).wizard()("@sitelock")


def test_registration_closes_by_command_or_setting():
    table = Table()
    table.wizard("@registration closed=Write to us.", f"@pcreate Ann={PASSWORD}")
    table = table.restart()
    assert "closed. Write to us." in table.client()(f"create Bo {PASSWORD}")
    assert "Welcome back" in table.client()(f"connect Ann {PASSWORD}")
    table = Table(game__registration=False)
    assert "closed" in table.client()(f"create Bo {PASSWORD}")
    table.wizard("@registration open")
    assert table.player("Bo").obj
