"""A scenario's fighters who come from templates."""


def battle(mush, tmp_path, ann):
    path = tmp_path / "fight.toml"
    path.write_text(f"turns = 1\n[fighters]\nAnn = {{ {ann} }}\nBo = {{}}\n")
    return mush("battle", path)


def test_stats_are_laid_over_a_template(mush, tmp_path):
    result = battle(mush, tmp_path, 'template = "Cairnback", stats = { STUN = 99 }')
    assert "99/99" in result.stdout and "18/18" in result.stdout


def test_an_unknown_template_is_named_with_a_hint(mush, tmp_path):
    result = battle(mush, tmp_path, 'template = "cairnbak"')
    assert result.exit_code and "Ann.template" in result.stderr and "cairnback" in result.stderr
