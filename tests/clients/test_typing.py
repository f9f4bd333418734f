"""Erasing, from the socket through to the game."""

from tests.live import PASSWORD, Server


def test_case_8_erased_letters_are_gone_and_a_name_of_erasures_makes_nobody(tmp_path):
    with Server(tmp_path, "--bench") as server:
        ann, nobody = server.player("Ann"), server.client()
        assert all("Lobby" in ann(f"lool{erase}k") for erase in "\x08\x7f")
        nobody.send(f"create \x08\x7f\x08 {PASSWORD}", "", "WHO")
        assert "Welcome," not in nobody.expect("Idle")
        assert "one player" in nobody.expect("connected")
