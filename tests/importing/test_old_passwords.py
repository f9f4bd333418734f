import hashlib

import pytest

from mush.world import old_passwords
from mush.world.accounts import Passwords, credentials
from mush.world.objects import Kind
from mush.world.saved import Contents
from mush.world.world import World

SHA1_ABC = "a9993e364706816aba3e25717850c26c9cd0d89d"


@pytest.mark.parametrize(
    ("stored", "password"),
    [
        (f"1:sha1:{SHA1_ABC}:1", "abc"),
        (f"$P6H$$1:sha1:{SHA1_ABC}:1", "abc"),
        (f"2:sha1:ab{SHA1_ABC}:1", "c"),
        (f"2:sha512:Q7{hashlib.sha512(b'Q7caf' + bytes([0xE9])).hexdigest()}:1", "café"),
        ("$SHA1$ab$qZk+NkcGgWq6PiVxeFDCbJzQ2J0=", "c"),
        (f"XX{0x0164B8A9}{0x14CD2A5E}", "abc"),  # SHA-0's published test value.
        (f"XX{0xA9B86401}{0x5E2ACD14}", "abc"),
        ("XXBV5lBk9M0FE", "abc"),
    ],
)
def test_an_old_hash_is_checked_and_replaced(stored, password):
    if len(stored) == 13 and not old_passwords.can_check(stored):
        pytest.skip("this platform has no DES crypt")
    passwords = Passwords(cheap=True)
    assert not old_passwords.is_clear(stored)
    for wrong in ("", stored, password + "x", password + "\0"):
        assert passwords.check(stored, wrong) is None
    kept = passwords.check(stored, password)
    assert kept.startswith("$argon2") and passwords.check(kept, password) == kept


@pytest.mark.parametrize(
    "stored", ["", "$FAIL$$", "1:whirl9:00:1", f"1:sha1:{hashlib.sha1().hexdigest()}:1"]
)
def test_an_unusable_hash_lets_nobody_in(stored):
    assert not old_passwords.can_check(stored) and not old_passwords.is_clear(stored)
    assert not any(Passwords(cheap=True).check(stored, typed) for typed in ("", stored))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("jean luc tea hot", ("jean luc", "tea hot")),
        ('"Jean" Luc tea', ("Jean", "Luc tea")),
        ("Jean Luc", ("Jean Luc", "")),
        ("Jean  two  gaps", ("Jean", "two  gaps")),
        ("Nobody at all", ("Nobody", "at all")),
        ("", ("", "")),
    ],
)
def test_a_name_may_hold_spaces(typed, meant):
    world = World(Contents(), lambda: 0)
    for name in ("Jean", "Jean Luc"):
        world.create(Kind.PLAYER, name, None)
    assert credentials(world, typed) == meant
