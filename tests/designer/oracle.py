"""A second reading of the damage rules, which shares no code with the engine.

`make_case` draws an attacker, a defender and their dice, and works out what the attack must do.
Where the rules leave the damage open, only the roll to hit and the END are compared.
"""

import math
import random
from fractions import Fraction as F
from itertools import count
from types import SimpleNamespace
from xml.sax.saxutils import quoteattr

IDS = count(1)
# The highest roll of each location: killing STUN, normal STUN, BODY.
HALF = F(1, 2)
LOCATIONS = {
    5: (5, 2, 2),
    6: (1, HALF, HALF),
    8: (2, HALF, HALF),
    11: (3, 1, 1),
    12: (4, F(3, 2), 1),
    13: (4, F(3, 2), 2),
    14: (2, 1, 1),
    16: (2, HALF, HALF),
    18: (1, HALF, HALF),
}
KINDS = (
    ["ENERGYBLAST"] * 4 + ["RKA"] * 3 + ["HKA", "HKA", "HANDTOHANDATTACK", "EGOATTACK", "MANEUVER"]
)


def xml(tag, xmlid, *inside, cost=0, levels=0, option=None, **more):
    given = {
        "XMLID": xmlid,
        "ID": next(IDS),
        "BASECOST": float(cost),
        "LEVELS": levels,
        "ALIAS": xmlid.title(),
    }
    if option:
        given |= {"OPTION": option, "OPTIONID": option, "OPTION_ALIAS": option}
    words = " ".join(f"{key}={quoteattr(str(value))}" for key, value in (given | more).items())
    return f"<{tag} {words}><NOTES/>{''.join(inside)}</{tag}>\n"


def mod(xmlid, cost=0, *inside, **more):
    return xml("MODIFIER", xmlid, *inside, cost=cost, **more)


def nearest(value):
    return math.floor(value + HALF)


def cheaply(value):
    """A cost, cut to one decimal and then rounded with a half going down."""
    return math.ceil(F(math.floor(value * 10), 10) - HALF)


def hdc(sixth, name, stats, **sections):
    """A character's file, with these totals before powers."""
    base = dict.fromkeys(("STR", "DEX", "CON", "BODY", "INT", "EGO", "PRE"), 10)
    s = base | stats
    if sixth:
        base |= {
            "PD": 2,
            "ED": 2,
            "SPD": 2,
            "REC": 4,
            "END": 20,
            "STUN": 20,
            "OCV": 3,
            "DCV": 3,
            "OMCV": 3,
            "DMCV": 3,
        }
    else:
        pd, ed = nearest(F(s["STR"], 5)), nearest(F(s["CON"], 5))
        stun = s["BODY"] + nearest(F(s["STR"], 2)) + nearest(F(s["CON"], 2))
        base |= {
            "COM": 10,
            "PD": pd,
            "ED": ed,
            "SPD": 1 + s["DEX"] // 10,
            "REC": pd + ed,
            "END": 2 * s["CON"],
            "STUN": stun,
        }
    sections["CHARACTERISTICS"] = [
        xml(key, key, levels=stats.get(key, at) - at) for key, at in base.items()
    ]
    body = "".join(f"<{tag}>{''.join(items)}</{tag}>\n" for tag, items in sections.items())
    return (
        '<?xml version="1.0" encoding="UTF-16"?>\n'
        f'<CHARACTER version="6.0" TEMPLATE="builtIn.Superheroic{"6E" * sixth}.hdt">'
        f'<CHARACTER_INFO CHARACTER_NAME="{name}"/>\n{body}</CHARACTER>'
    )


def make_stats(rng, sixth):
    stats = {
        "STR": rng.choice([10, 15, 20, 25, 30, 40]),
        "DEX": rng.randint(10, 23),
        "EGO": rng.randint(8, 20),
    }
    stats |= {
        "PD": rng.randint(2, 10),
        "ED": rng.randint(2, 10),
        "BODY": 200,
        "STUN": 900,
        "END": 200,
        "REC": 0,
    }
    physical, mental = nearest(F(stats["DEX"], 3)), nearest(F(stats["EGO"], 3))
    values = {"OCV": physical, "DCV": physical, "OMCV": mental, "DMCV": mental}
    return stats | ({key: rng.randint(3, 8) for key in values} if sixth else values)


def make_attack(rng, sixth, strength):
    """An attack: its XML, its dice and its traits."""
    kind = rng.choice(KINDS)
    a = SimpleNamespace(
        kind=kind,
        killing=kind in ("RKA", "HKA"),
        mental=kind == "EGOATTACK",
        traits={},
        ocv=0,
        martial=[],
        powers=[],
    )
    a.against = (
        "MD"
        if a.mental
        else "PD"
        if kind in ("HANDTOHANDATTACK", "MANEUVER")
        else rng.choice(["PD", "ED"])
    )
    if kind == "MANEUVER":
        return make_maneuver(rng, sixth, strength, a)
    per_die = 15 if a.killing else 10 if a.mental else 5
    a.dice, a.part = (
        rng.randint(1, 60 // per_die),
        rng.choice(["", "", "half", "pip", *["less"] * a.killing]),
    )
    if a.mental or kind == "HANDTOHANDATTACK":
        a.part = ""
    price = {"": 0, "half": 10 if a.killing else 3, "pip": 5 if a.killing else 2, "less": 10}[
        a.part
    ]
    adder = {"half": "PLUSONEHALFDIE", "pip": "PLUSONEPIP", "less": "MINUSONEPIP"}.get(a.part)
    inside = [xml("ADDER", adder, cost=price)] if adder else []
    raised = F(0)

    def take(chance, trait, value, advantage, written):
        nonlocal raised
        if rng.random() < chance:
            a.traits[trait] = value
            raised += advantage
            inside.append(written)

    step, levels = F(1, 4) if sixth else HALF, rng.choice([1, 1, 2])
    ranged = kind in ("ENERGYBLAST", "RKA")
    if kind == "ENERGYBLAST":
        what, alias = rng.choice(
            [("power", "Power Defense"), ("flash", "Flash Defense"), ("MD", "Mental Defense")]
        )
        every = xml("ADDER", "NND", cost=-0.5)
        nnd = (
            mod("AVAD", 1.5, every, option="VERYRARE", INPUT=alias)
            if sixth
            else mod("NND", 1, option="STANDARD", COMMENTS=alias)
        )
        take(0.12, "nnd", what, 1, nnd)
        if not a.traits:
            take(
                0.12,
                "avad",
                what,
                F(3, 2),
                mod("AVAD", 1.5, option="VERYRARE", INPUT=alias)
                if sixth
                else mod("AVLD", 1.5, INPUT=alias),
            )
        if a.traits:
            take(0.3, "does body", True, 1, mod("DOESBODY", 1))
    odd = bool(a.traits) or a.mental
    if not a.traits:
        take(0.25, "piercing", levels, step * levels, mod("ARMORPIERCING", levels=levels))
        take(0.2, "penetrating", levels, HALF * levels, mod("PENETRATING", levels=levels))
    if not odd:
        if ranged:
            shots, option, cost = rng.choice(
                [(2, "TWO", 0.25), (3, "THREE", 0.25), (5, "FIVE", 0.5)]
            )
            take(0.2, "shots", shots, F(cost), mod("AUTOFIRE", cost, option=option))
        times, option, cost = (
            (2, None, 0.5)
            if sixth
            else rng.choice([(2, "TWOTIMES", 0.75), (F(3, 2), "ONEANDAHALFTIMES", 0.5)])
        )
        take(0.12, "knockback", times, F(cost), mod("DOUBLEKB", cost, option=option))
        if ranged and not a.part and a.dice % 2 == 0:
            take(0.3, "split", True, 0, mod("REDUCEDPENETRATION", -0.25))
    if kind == "ENERGYBLAST" and not a.traits:
        take(0.2, "stun only", True, 0, mod("STUNONLY"))
    if a.killing:
        take(
            0.15, "multiplier", levels, F(levels, 4), mod("INCREASEDSTUNMULTIPLIER", levels=levels)
        )
        if "multiplier" not in a.traits:
            take(0.1, "multiplier", -levels, 0, mod("DECREASEDSTUNMULTIPLIER", levels=levels))
    a.raised = raised
    roll = (
        mod("REQUIRESASKILLROLL", -0.5, option="11", OPTION_ALIAS="11- roll")
        if sixth
        else mod("ACTIVATIONROLL", -1, option="11")
    )
    take(0.12, "activation", 11, 0, roll)
    base = a.dice * per_die + price
    end = max(1, cheaply(F(cheaply(base * (1 + raised)), 10)))
    paying = rng.choice(["", "", "", "half", "zero", "charges", "double"])
    if paying == "half":
        inside.append(mod("REDUCEDEND", 0.25, option="HALFEND"))
    elif paying == "zero":
        inside.append(mod("REDUCEDEND", 0.5, option="ZERO"))
    elif paying == "charges":
        inside.append(mod("CHARGES", -0.5, option="EIGHT", OPTION_ALIAS="8"))
    elif paying == "double":
        inside.append(mod("INCREASEDEND", -0.5, option="2X"))
    a.paying = paying
    a.end = {"": end, "half": max(1, cheaply(F(end, 2))), "double": 2 * end}.get(
        paying, 0
    ) * a.traits.get("shots", 1)
    if kind == "HANDTOHANDATTACK":
        inside.append(mod("HANDTOHANDATTACK", -0.25 if sixth else -0.5))
    given = {"NAME": "Zap", "SFX": "Fire/Heat"} | (
        {} if a.mental or kind == "HANDTOHANDATTACK" else {"INPUT": a.against}
    )
    if rng.random() < 0.2:
        a.powers.append(xml("MULTIPOWER", "GENERIC_OBJECT", cost=300, ID=0))
        given |= {"PARENTID": 0, "ULTRA_SLOT": "Yes"}
    a.powers.append(xml("POWER", kind, *inside, levels=a.dice, **given))
    if kind in ("HKA", "HANDTOHANDATTACK"):
        add_strength(a, sixth, strength, base // 5)
    return a


def add_strength(a, sixth, strength, classes):
    """Add STR's damage classes, which buy dice at the price that the advantages have raised."""
    a.end += max(1, cheaply(F(strength, 10)))
    added = F(strength // 5) / (1 + a.raised if sixth or a.killing else 1)
    a.is_vague = added.denominator > 1
    if not a.killing:
        a.dice += math.floor(added)
        return
    a.is_vague |= a.part == "less"
    a.dice, left = divmod(
        classes + (math.floor(added) if sixth else min(math.floor(added), classes)), 3
    )
    a.part = ["", "pip", "half"][left]


def make_maneuver(rng, sixth, strength, a):
    name, a.ocv, classes, a.killing = rng.choice(
        [
            ("Martial Strike", 0, 2, False),
            ("Offensive Strike", -2, 4, False),
            ("Defensive Strike", 1, 0, False),
        ]
    )
    extra = rng.choice([0, 0, 1, 2])
    given = {
        "NAME": "Zap",
        "DISPLAY": name,
        "ALIAS": name,
        "CATEGORY": "Hand To Hand",
        "PHASE": "1/2",
        "ADDSTR": "Yes",
    }
    a.martial.append(
        xml(
            "MANEUVER",
            "MANEUVER",
            cost=4,
            OCV=f"{a.ocv:+}",
            DCV="+1",
            DC=classes,
            EFFECT="[NORMALDC] Strike",
            **given,
        )
    )
    if extra:
        a.martial.append(xml("EXTRADC", "EXTRADC", levels=extra))
    a.dice, a.part, a.raised, a.paying = strength // 5 + classes + extra, "", 0, ""
    a.end = max(1, cheaply(F(strength, 10)))
    a.is_vague = not sixth and classes > strength // 5 + extra
    return a


def make_defender(rng, sixth, stats):
    """A defender's XML. Each layer is (kind, points, is resistant, Hardened, Impenetrable)."""
    d = SimpleNamespace(
        powers=[], talents=[], flaws=[], reduction={}, negation={}, steady=0, weak=None, end=0
    )
    own = {kind: stats[kind] for kind in ("PD", "ED")}
    d.layers = []
    for xmlid in ["FORCEFIELD"] * 2 if sixth else ["ARMOR", "FORCEFIELD"]:
        if rng.random() < 0.35:
            pd, ed, hard = rng.randint(1, 9), rng.randint(1, 9), rng.choice([0, 0, 1, 2])
            proof = rng.choice([0, 0, 1, 2]) if sixth else hard
            inside = [mod("HARDENED", levels=hard)] * bool(hard) + [
                mod("IMPENETRABLE", levels=proof)
            ] * bool(proof and sixth)
            d.powers.append(xml("POWER", xmlid, *inside, levels=pd + ed, PDLEVELS=pd, EDLEVELS=ed))
            d.layers += [("PD", pd, True, hard, proof), ("ED", ed, True, hard, proof)]
    if not sixth and rng.random() < 0.15:
        d.powers.append(xml("POWER", "DAMAGERESISTANCE", levels=4, PDLEVELS=2, EDLEVELS=2))
        own = {kind: points - 2 for kind, points in own.items()}
        d.layers += [(kind, 2, True, 0, 0) for kind in own]
    d.layers += [(kind, points, False, 0, 0) for kind, points in own.items()]
    if rng.random() < 0.1:
        d.talents.append(xml("TALENT", "COMBAT_LUCK", levels=1))
        d.layers += [(kind, 3, True, 1, 1) for kind in own]
    for kind, xmlid in (
        ("MD", "MENTALDEFENSE"),
        ("power", "POWERDEFENSE"),
        ("flash", "FLASHDEFENSE"),
    ):
        if rng.random() < 0.3:
            points = rng.randint(1, 9)
            d.powers.append(
                xml("POWER", xmlid, levels=points, option="SIGHTGROUP" if kind == "flash" else None)
            )
            d.layers.append(
                (
                    kind,
                    points + (nearest(F(stats["EGO"], 5)) if kind == "MD" and not sixth else 0),
                    False,
                    0,
                    0,
                )
            )
    for kind, word in ("PD", "Physical"), ("ED", "Energy"), ("MD", "Mental"):
        if rng.random() < 0.15:
            percent, sort = (
                rng.choice([25, 50, 75]),
                "MENTAL" if kind == "MD" else rng.choice(["NORMAL", "RESISTANT"]),
            )
            d.powers.append(
                xml("POWER", "DAMAGEREDUCTION", cost=20, option=f"LVL{percent}{sort}", INPUT=word)
            )
            d.reduction[kind] = (percent, sort == "RESISTANT")
    if sixth and rng.random() < 0.25:
        d.negation = {kind: rng.choice([0, 1, 2, 3, 3, 6]) for kind in ("PD", "ED", "MD")}
        names = zip(("PHYSICAL", "ENERGY", "MENTAL"), d.negation.values(), strict=True)
        d.powers.append(
            xml(
                "POWER",
                "DAMAGENEGATION",
                *(xml("ADDER", name, levels=n, LVLCOST=5.0, LVLVAL=1.0) for name, n in names),
            )
        )
    if rng.random() < 0.2:
        levels = rng.randint(1, 6)
        d.powers.append(xml("POWER", "KBRESISTANCE", levels=levels))
        d.steady = levels if sixth else 2 * levels
    if rng.random() < 0.15:
        option, source = (
            rng.choice(["HALFSTUN", "TWICESTUN", "HALFBODY", "TWICEBODY"]),
            rng.choice(["Fire/Heat", "Fire", "Cold"]),
        )
        inside = (
            xml("ADDER", "ATTACK", cost=10, option="COMMON"),
            mod("MULTIPLIER", option.startswith("TWICE"), option=option),
        )
        d.flaws.append(xml("DISAD", "VULNERABILITY", *inside, INPUT=source))
        d.weak = (
            None
            if source == "Cold"
            else (option[-4:], 2 if option.startswith("TWICE") else F(3, 2))
        )
    return d


def count_dice(faces, dice, part):
    """The dice's total, and their BODY as normal damage."""
    whole = faces[: dice + (part == "less")]
    total, body = sum(whole), sum((face > 1) + (face == 6) for face in whole)
    if part == "half":
        return total + (faces[dice] + 1) // 2, body + (faces[dice] >= 4)
    return total + {"": 0, "pip": 1, "less": -1}[part], body


def one_hit(a, d, sixth, dice, has_locations):
    """STUN, BODY and metres of knockback from one hit, or None where the rules leave it open."""
    traits = a.traits
    kind = traits.get("nnd") or traits.get("avad") or a.against
    layers = [layer for layer in d.layers if layer[0] == kind]
    if "nnd" in traits and layers:
        return 0, 0, 0
    piercing = traits.get("piercing", 0)

    def stopped(chosen):
        return sum(
            (points + 1) // 2 if hard < piercing else points for _, points, _, hard, _ in chosen
        )

    every, resistant = stopped(layers), stopped([layer for layer in layers if layer[2]])
    number, part, negated = a.dice, a.part, d.negation.get(a.against, 0)
    if negated and (
        a.raised or a.mental or "split" in traits or part or (a.killing and negated % 3)
    ):
        return None
    number = max(0, number - (negated // 3 if a.killing else negated))
    total, counted = count_dice(dice["damage"], number, part)
    place = (
        next(row for top, row in LOCATIONS.items() if sum(dice["location"]) <= top)
        if has_locations and not a.mental
        else None
    )
    stun, body = total, counted
    if a.killing:
        face = dice["multiplier"][0]
        times = place[0] if place else (face + 1) // 2 if sixth else face - 1
        stun, body = total * max(1, times + traits.get("multiplier", 0)), total
    if (
        a.mental
        or "stun only" in traits
        or (("nnd" in traits or "avad" in traits) and "does body" not in traits)
    ):
        body = None
    if d.weak and a.kind != "MANEUVER":
        if d.weak[0] == "STUN":
            stun = math.floor(stun * d.weak[1])
        elif body:
            if "split" in traits:
                return None
            body = math.floor(body * d.weak[1])
    flown = math.ceil((body or 0) * traits.get("knockback", 1)) - sum(
        dice["knockback"][: 2 + a.killing + (a.kind == "MANEUVER")]
    )
    metres = max(0, 2 * flown - d.steady)
    stun = max(0, stun - (0 if a.killing and not sixth and not resistant else every))
    wall = resistant if a.killing else every
    if "split" in traits:
        faces = dice["damage"][:number]
        halves = [
            count_dice(half, len(half), "")[not a.killing]
            for half in (faces[: number // 2], faces[number // 2 :])
        ]
        body = sum(max(0, half - wall) for half in halves)
    else:
        body = max(0, (body or 0) - wall)
    if place:
        stun, body = stun if a.killing else math.floor(stun * place[1]), math.floor(body * place[2])
    percent, is_resistant = d.reduction.get(a.against, (0, False))
    if is_resistant or not a.killing:
        stun, body = (math.ceil(F(amount * (100 - percent), 100) - HALF) for amount in (stun, body))
    if "penetrating" in traits and not any(layer[4] >= traits["penetrating"] for layer in layers):
        stun, body = (stun, max(body, counted)) if a.killing else (max(stun, counted), body)
    return max(stun, body), body, metres


def make_case(seed):
    """Ann's file, Bo's and the scenario; the attack's event, if any; and Ann's END after it."""
    rng = random.Random(seed)
    sixth, has_locations, has_knockback = rng.random() < 0.5, rng.random() < 0.3, rng.random() < 0.7
    mine, theirs = make_stats(rng, sixth), make_stats(rng, sixth)
    a, d = make_attack(rng, sixth, mine["STR"]), make_defender(rng, sixth, theirs)
    counts = {
        "hit": 3,
        "location": 3,
        "activation": 3,
        "multiplier": 1,
        "damage": a.dice + (a.part in ("half", "less")),
        "knockback": 2 + a.killing + (a.kind == "MANEUVER"),
    }
    dice = {
        name: [rng.randint(1, 4 if name in ("hit", "knockback") else 6) for _ in range(n)]
        for name, n in counts.items()
    }
    needs = 11 + (
        mine["OMCV"] - theirs["DMCV"] if a.mental else mine["OCV"] + a.ocv - theirs["DCV"]
    )
    margin = needs - sum(dice["hit"])
    hits = min(a.traits.get("shots", 1), 1 + margin // 2) if margin >= 0 else 0
    event = {"needs": needs, "hit": hits > 0, "hits": hits}
    result = one_hit(a, d, sixth, dice, has_locations) if hits else (0, 0, 0)
    if getattr(a, "is_vague", False):
        del dice["damage"]
    elif result:
        event |= {
            "stun": result[0] * hits,
            "body": result[1] * hits,
            "knockback": result[2] * has_knockback,
        }
    if sum(dice["hit"]) == 3 and margin < 0:
        event = {"needs": needs}
    scenario = (
        f'seed = {seed}\nturns = 1\n[hero]\nrules = "{"6e" if sixth else "5e"}"\n'
        f"knockback = {str(has_knockback).lower()}\n"
        f"hit_locations = {str(has_locations).lower()}\n"
        f'[fighters.Ann]\nsheet = "{seed}-ann.hdc"\nside = "red"\ntarget = "Bo"\n'
        f'[fighters.Bo]\nsheet = "{seed}-bo.hdc"\nside = "blue"\n'
        f'[[orders]]\nat = "1.1"\nwho = "Ann"\ndo = "attack Zap"\n'
        f"dice = {{ {', '.join(f'{name} = {faces}' for name, faces in dice.items())} }}\n"
    )
    return SimpleNamespace(
        ann=hdc(sixth, "Ann", mine, MARTIALARTS=a.martial, POWERS=a.powers),
        bo=hdc(sixth, "Bo", theirs, TALENTS=d.talents, POWERS=d.powers, DISADVANTAGES=d.flaws),
        scenario=scenario,
        event=None if sum(dice["activation"]) > a.traits.get("activation", 18) else event,
        end=200 - a.end,
        about=f"{a}\n{d}",
    )


def write_case(folder, seed):
    """Write a case's three files, and return the case with the scenario's `path`."""
    case = make_case(seed)
    (folder / f"{seed}-ann.hdc").write_text(case.ann, "utf-16")
    (folder / f"{seed}-bo.hdc").write_text(case.bo, "utf-16")
    case.path = folder / f"{seed}.toml"
    case.path.write_text(case.scenario)
    return case


def disagreements(case, report):
    """Each field in which the report differs: the game's value, then the right one."""
    attacks = [event for event in report["events"] if event["type"] == "attack"]
    wanted = (case.event or {}) | {"events": int(case.event is not None), "END": case.end}
    got = (attacks[0] if attacks else {}) | {
        "events": len(attacks),
        "END": report["fighters"]["Ann"]["END"],
    }
    return {key: (got.get(key), value) for key, value in wanted.items() if got.get(key) != value}
