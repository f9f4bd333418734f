"""What the desk, the log and defined powers do together."""

from tests.table import Table

SEED = 987_654


def shot_fired(**settings):
    table = Table(game__seed=SEED, **settings)
    ann, _ = table.player("Ann", "arena"), table.player("Bo", "arena")
    gm = table.wizard(
        "arena",
        "@setstat Bo/STUN=200",
        "@define power dart=effect=blast label=dart amount=5 level=2 charges=2",
        "@grant Ann=dart",
    )
    ann("strike bo")
    table.tick(7)
    ann("dart")
    return table, ann, gm


def test_an_undo_gives_back_a_charge_once():
    _, ann, gm = shot_fired()
    assert "DART 1/2" in ann("+status")
    gm("+gm/undo")
    assert "DART 2/2" in ann("+status")
    gm("+gm/undo")
    assert "DART 2/2" in ann("+status")


def test_a_fight_in_progress_exports_without_its_seed(tmp_path):
    table, ann, gm = shot_fired(game__export_folder=tmp_path)
    seed = str(table.game.fighters.room_fight_of(ann.obj).input_log.seed)
    gm("+combat/log/scenario 1", "+combat/log/text 1", "+combat/log/html 1")
    written = [file.read_text(encoding="utf-8") for file in tmp_path.iterdir()]
    assert len(written) == 3
    assert not any(seed in text for text in written)
