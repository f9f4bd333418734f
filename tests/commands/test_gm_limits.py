"""What a GM's modifier does to the odds, and what a GM who fights may read."""

from tests.table import Table


def brawl(**settings):
    table = Table(**settings)
    wizard, ann = table.wizard("arena"), table.player("Ann", "arena")
    table.player("Bo", "arena")
    ann("strike Bo")
    table.tick(6)
    return wizard, ann


def test_the_odds_count_a_modifier_to_damage():
    wizard, ann = brawl(hero__hit_locations=False)

    def mean_stun(plus):
        wizard(f"+gm/modifier Ann=damage {plus}")
        row = next(line for line in ann("+odds strike").splitlines() if "STRIKE" in line)
        return float(row.split()[-5])

    assert mean_stun(-99) == 0
    assert mean_stun(30) - mean_stun(20) == 10


def test_a_gm_who_is_in_a_fight_cannot_read_its_log_until_it_ends(tmp_path):
    wizard, ann = brawl(game__export_folder=tmp_path)
    wizard("@power *Ann=GM")
    for line in ("+combat/log 1", "+combat/log 1=1", "+combat/log/scenario 1"):
        assert "still going on" in ann(line)
    wizard("+gm/end")
    assert "is written to" in ann("+combat/log/scenario 1")
