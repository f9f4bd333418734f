import pytest

from softcode_compat.errors import OutOfTime
from tests.softcode.bench import think


@pytest.mark.parametrize(
    ("code", "pattern", "expected"),
    [
        ("regmatch(Abc,%va)[regmatchi(Abc,%va)]", "^a", "01"),
        ("[regmatch(3d6,%va,- a b)]%qa%qb", r"(\d)d(\d)", "136"),
        ("[regmatch(3d6,%va,sides:a 1:b)]%qa%qb", r"(\d)d(?<sides>\d)", "163"),
        ("[regmatch(a,a,0)][regmatch(a,%va,0)]<%q0>", "b", "10<>"),
        ("regmatch(a,%va)", "(", "#-1 REGEXP ERROR: missing closing parenthesis"),
        ("regraball(moon sun,%va)", r"(?<l>.)\k<l>", "moon"),
        ("regraball(moon sun,%va)", r"(?'l'.)\g{1}", "moon"),
        ("regrab(a.b axb,%va)", r"(?=a)\Qa.b\E\z", "a.b"),
        ("regrab(b a,%va)", r"(?=.)\x{61}", "a"),
        ("regrab(b a,%va)", "(?=.)a{e<=1}", ""),
        ("reglmatchalli(a|b|A,%va,|,+)", "a", "1+3"),
        ("regedit(aa,%va,b)", "a", "ba"),
        ("regeditall(abc,%va,-)", "x*", "-a-b-c"),
        ("regeditall(é1é22,%va,<$0>)", r"\d+", "é<1>é<22>"),
        ("regeditall(aab,%va,x)", "^a", "xab"),
        ("regeditall(a1 b2,%va,$<n>$1,2,3)", r"(?<!b)(\w)(?<n>\d)", "1a 3b"),
        ("reswitch(ab,%va,bad,(b),$1#$,no)", "(", "bab"),
        ("reswitchall(ab,a,1,%va,2,no)", "b", "12"),
        ("reswitch(ab,%va,1,no)", "B", "no"),
        ("isregexp(%va)[isregexp(a)]", "[a", "01"),
        ("isregexp(%va)", "(?fi)a", "0"),
        ("regmatch(ab,%va)", r"^(?<n>\w)\g<n>$", "1"),
        ("regmatch(aa,%va)[regmatch(ab,%va)]", r"(a)\g{-1}", "10"),
        ("regmatch(a%rb,%va)", r"a\vb", "1"),
        ("regeditall(ab cb,%va,-)", "[[:<:]]c|b[[:>:]]", "a- --"),
        ("regedit(aaa,%va,-)", "(?U)(?=a)a+", "-aa"),
        ("regmatch(é,%va)", r"^(?=.)\w$", "0"),
        ("regmatch(a,%va)", r"[\d-z]", "#-1 REGEXP ERROR: invalid range in character class"),
        ("regmatch(a,%va)", r"\y", "#-1 REGEXP ERROR: unrecognized character follows \\"),
        ("regmatch(Aa,%va)", r"(?i)(?:(a))\1", "1"),
    ],
)
def test_result(code, pattern, expected):
    assert think(code, va=pattern) == expected


def test_captured_text_is_not_evaluated():
    assert think("regedit(%va,.+,$0)", va="[add(1,2)]") == "[add(1,2)]"


def test_editing_keeps_colour():
    result = think("regedit(%va,b,-$0)", colour=True, va="a\x1b[31mb\x1b[0m")
    assert result == "a-\x1b[31mb\x1b[0m"


def test_nested_repeats_do_not_backtrack():
    assert think("regmatch(%va,%vb)", va="a" * 5000 + "!", vb="^(a|aa)+$") == "0"


@pytest.mark.real_cpu  # The regex library times itself.
@pytest.mark.parametrize("pattern", [r"^(a|aa)+\1$", "^(?=a)(a|aa)+$", "((?1))"])
def test_a_pathological_pattern_runs_out_of_time(pattern):
    with pytest.raises(OutOfTime):
        think("regmatch(%va,%vb)", seconds=0.05, va="a" * 200 + "!", vb=pattern)


@pytest.mark.parametrize(
    "pattern",
    [
        f"(?=a)[{'ab' * 400}]{{5000}}",
        "((a{999}){999}){999}",
        "a{65535}",
        "(?=a)" * 500,
        "(?=a)" + "(" * 40 + "a" + ")+" * 40,
    ],
)
def test_a_pattern_too_large_to_compile_is_refused(pattern):
    assert think("regmatch(a,%va)", va=pattern).endswith("regular expression is too large")
