from tests.table import Table


def test_a_new_species_keeps_only_the_levels_that_were_bought():
    table = Table()
    ann = table.player("Ann")
    wizard = table.wizard("@species Ann=Borg", "@award Ann=3/a test")
    ann("+buy armor")
    assert table.game.referee.view(ann.obj).me.profile.grants["armor"] == 3
    wizard("@species Ann=Human")
    assert table.game.referee.view(ann.obj).me.profile.grants["armor"] == 1
