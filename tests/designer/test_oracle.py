"""Random characters, fought by `mush battle` and by a second reading of the rules."""

import json

from click.testing import CliRunner

from mush.cli import main
from tests.designer.oracle import disagreements, write_case


def test_random_attacks_do_what_the_rules_say(tmp_path):
    cases = [write_case(tmp_path, seed) for seed in range(150)]
    result = CliRunner().invoke(main, ["battle", "--json", *(str(case.path) for case in cases)])
    assert result.exit_code == 0, result.output
    for case, line in zip(cases, result.stdout.splitlines(), strict=True):
        assert not disagreements(case, json.loads(line)), f"{case.path}\n{case.about}"
    assert sum(bool(case.event and case.event.get("stun")) for case in cases) > 50
