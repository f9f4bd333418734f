"""Maths, logic, time, JSON and encodings."""

import re
from random import Random

import pytest

from softcode_compat.engine import Engine
from softcode_compat.errors import SoftError
from softcode_compat.library import Dialect
from tests.softcode.bench import ME, NOW, OneObject, think

NUMBERS = "#-1 ARGUMENTS MUST BE NUMBERS"
SHEET = '{"name":"Bo","hp":[3,1.5,2],"ok":true}'
MODULES = re.compile(
    r"\.(arithmetic|comparisons|bits|scientific|vectors|aggregates|chance|numerals|dates|durations"
    r"|encodings|json_values)$"
)


@pytest.mark.parametrize(
    ("code", "penn", "mux"),
    [
        ("add(0.1,0.7)", "0.8", "0.8"),
        ("add(2x,1)", NUMBERS, "1"),
        ("add(,1)", NUMBERS, "1"),
        ("add(ansi(r,2),1)", "3", "1"),
        ("sub(1,0.9)", "0.1", "0.09999999999999998"),
        ("mul(-1,0)", "-0", "0"),
        ("fdiv(1,10000000)", "0", "1E-7"),
        ("power(2,64)", "18446744073709551616", "1.8446744073709552E19"),
        ("div(-7,2) [floordiv(-7,2)] [mod(-7,2)] [remainder(-7,2)]", "-3 -4 1 -1", "-3 -4 1 -1"),
        ("mod(5,0)", "#-1 DIVISION BY ZERO", "0"),
        ("inc(a-3)", "a-2", "1"),
        ("round(1.5,3)", "1.5", "1.500"),
        ("round(1.545,2)", "1.54", "1.55"),
        ("eq(1,1.0000000001)", "1", "0"),
        ("and(a,1)[xor(1,1,1)][t(0.0)][t(Inf)]", "1001", "0100"),
        ("shl(1,63)", "9223372036854775808", "-9223372036854775808"),
        ("baseconv(1z,10,2)", "#-1 MALFORMED NUMBER", "1"),
        ("tan(90,d)", "#-1 OUT OF RANGE", "16331239353195370"),
        ("ln(0)", "-inf", "-Inf"),
        ("vadd(1 2,1)", "#-1 VECTORS MUST BE SAME DIMENSIONS", "2 3"),
        ("spellnum(1250)", "one thousand two hundred fifty", "twelve hundred fifty"),
        ("rand(0)", "#-1 OUT OF RANGE", "0"),
        ("convtime(Feb 30 00:00:00 2020)", "#-1", "#-1 INVALID DATE"),
        ("etimefmt($w $d $2H $zxm$2zs|,694800)", "1 1 01   |", "$w 8 01 |"),
        ("timefmt($q)", "#-1 INVALID ESCAPE CODE '$q'", "$q"),
    ],
)
def test_each_dialect_has_its_rules(code, penn, mux):
    assert (think(code), think(code, "mux")) == (penn, mux)


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("fraction(pi())", "348987/111086"),
        ("fraction(-2.75,1)", "-2 3/4"),
        ("root(-27,3)", "-3"),
        ("lmath(stddev,2 4 6)[lmath(lt,1|2|3,|)][lmath(mul,)]", "210"),
        ("median(9,1,4,2)", "3"),
        ("vcross(1 2 3,4 5 6)", "-3 6 -3"),
        ("ordinal(112) [ordinal(20)]", "one hundred twelfth twentieth"),
        ("spellnum(-0.0021)", "negative twenty-one ten-thousandths"),
        ("roman(1994) [unpack(pack(123456))]", "MCMXCIV 123456"),
        ("die(3,1,1)", "1 1 1"),
        ("secs()", str(NOW)),
        ("time(Asia/Tokyo)", "Fri Jan 15 17:00:00 2027"),
        ("time(me)", "Fri Jan 15 02:30:00 2027"),
        ("time(Mars/Base)", "#-1 INVALID TIME ZONE"),
        ("convtime(convsecs(86400,Europe/Paris),Europe/Paris)", "86400"),
        ("convutctime(1/2/70 1:00 pm)", "133200"),
        ("isdaylight(,Australia/Sydney)[isdaylight(,Europe/Paris)]", "10"),
        ("timefmt($Y-$m-$d $$%%d,0,UTC)", "1970-01-01 $%d"),
        ("timecalc(now,start of month,+2 days)", "Sun Jan 03 00:00:00 2027"),
        ("etime(3700,6)|[timestring(301)]|[timestring(5,2)]", "1h  1m| 5m  1s|00d 00h 00m 05s"),
        ("stringsecs(1h5m 3)", "3903"),
        ("writetime(7200)", "2 hours 0 seconds"),
        ("digest(md5,abc)", "900150983cd24fb0d6963f7d28e17f72"),
        ("hmac(md5,Jefe,what do ya want for nothing?)", "750c783e6ab0b503eaa86e310a5db738"),
        ("encrypt(Hello there,key)", "4KfXUy`N_^K"),
        ("decrypt(encrypt(Hello,key,1),key,1)", "Hello"),
        ("decode64(G1sySgE=)", "?[2J?"),
        ("urlencode(a b/é)", "a%20b%2F%C3%A9"),
        ("formdecode(a=1+2&b=&a=3,a,|)", "1 2|3"),
        ('json(object,a,json(array,1.0,json(string,"x")))', r'{"a":[1,"\"x\""]}'),
        ("json_query(v(sheet),get,hp,1) [json_query(v(sheet),size)]", "1.5 3"),
        ("json_query(v(sheet),extract,$.name)[json_query(v(sheet),exists,x)]", "Bo0"),
        ("json_mod(json_query(v(sheet),get,hp),sort,$)", "[1.5,2,3]"),
        ("json_mod(json(object),set,$.a,true)", '{"a":true}'),
        ("json_map(part,v(sheet),|)", "name:string:Bo|hp:array:[3,1.5,2]|ok:boolean:true"),
        ("isjson(v(sheet))[isjson(x)]", "10"),
    ],
)
def test_pennmush_functions(code, shown):
    assert think(code, sheet=SHEET, part="%2:%0:%1", tz="-5.5") == shown


def test_dice_cover_their_range_and_no_more():
    assert set(think("lrand(-1,2,200)", "mux").split()) == {"-1", "0", "1", "2"}
    assert set(think("die(200,3,1)").split()) == {"1", "2", "3"}


AWKWARD = [
    *["", " ", "0", "-0", "1", "-1", "2", "64", "0.5", "1e308", "-1e308", "1e-320", "Inf", "nan"],
    *["-9223372036854775808", "9" * 5000, "0" * 5000, "\u0663", "\xb2", "\x1b[31m1\x1b[0m", "x"],
    *["1 2 3", "1e308 1e308 -Inf", "$9999s$9999s", "$", "$#", "[" * 3000, '"\\u001b\\ud800"'],
    *["get", "unescape", "extract", "array", "sort", "md5", "add", "Europe", "%01", "AQ==", "now"],
]


@pytest.mark.parametrize("dialect", Dialect)
def test_awkward_arguments_give_only_text_or_a_softcode_error(dialect):
    engine, random = Engine(OneObject({}), dialect), Random(3)
    for function in engine.functions.values():
        if not MODULES.search(function.run.__module__):
            continue
        for _ in range(60):
            count = random.randint(function.least, min(function.most, function.least + 3))
            args = random.choices(AWKWARD, k=count)
            try:
                result = function.run(engine.frame(ME, 5), *args)
            except SoftError as error:
                result = str(error)
            assert len(result) < 3 * engine.limits.buffer
            assert not re.search(r"[\x00-\x08\x0b-\x1a\ud800]|\x1b(?!\[\d+m)", result)
