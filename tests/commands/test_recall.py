"""A channel's recall outlasts a clean stop."""

from tests.table import Table


def test_recall_is_kept_by_a_stop_and_old_lines_never_come_back():
    table = Table()
    table.player("Ann", "addcom pub=Public", "pub 50%off")
    table = table.restart(gracefully=True)
    assert 'Ann says, "50%off"' in table.player("Ann")("pub last")
    assert "50%off" not in table.restart().player("Ann")("pub last")
