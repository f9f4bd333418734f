"""The `hero` mode's cast."""

import attrs

from mush.engine.count import moment_of, segment_of
from mush.engine.inputs import LEAVE, Edit, Order
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.tables import Options
from tests.modes.random_fight import NAMES, Cast
from tests.rules.arena import MODIFIED, of
from tests.rules.test_clock import CHART

ACTIONS = {"defend", "target", "weapon", "paramedics", "fled", "steadied", "wind_up", "rest"}
STRUGGLES = ("escaped", "struggling")


def _takes_a_phase(event, events):
    if event.type == "attack":  # A haymaker was paid for as it began, and an area is one attack.
        first = next(attack for attack in of(events, "attack") if attack.who == event.who)
        return event is first and event.action != "haymaker"
    if event.type == "freed":
        return event.outcome in STRUGGLES
    return event.type in ACTIONS or event.type == "support"


class HeroCast(Cast):
    seeds = 24

    def mode(self, rng):
        switches = {key: rng.random() < 0.7 for key in ("hit_locations", "automatic_hits")}
        options = Options(relax_segments=rng.choice([9, 30]), **switches)
        return HeroMode(attrs.evolve(MODIFIED, options=options))

    def description(self, rng):
        return {
            "species": rng.choice(list(MODIFIED.species)),
            "grants": rng.sample([key for key in MODIFIED.grantable if key != "speed"], 20),
            "weapon": rng.choice([None, *MODIFIED.weapons]),
            "stats": {
                "SPD": rng.randint(1, 12),
                "DEX": rng.randint(12, 15),
                "END": rng.choice([4, 30, 60]),
            },
            "target": rng.choice(NAMES),
        }

    def edit(self, rng, fight, who):
        sheet = fight.export(who)["sheet"]
        sheet["stats"][rng.choice(["STUN", "BODY", "END", "REC", "DEX"])] = rng.randint(1, 40)
        edits = {
            "sheet": sheet,
            "restore": None,
            "mend": 3,
            "stand_down": None,
            "side": rng.choice(["red", None]),
            "harm": [rng.choice([5, 99]), rng.choice([0, 12, 99])],
        }
        return Edit(who, *rng.choice(list(edits.items())))

    def wild_order(self, rng, mode, who):
        return Order(
            who,
            rng.choice([*mode.verbs, LEAVE, *["strike", "shoot", "grab", "abort"] * 6]),
            rng.choice([None, *NAMES]),
            rng.choice(["", "", "kill", "50", "p", "dcv", "dam"]),
            rng.choice([()] * 8 + [("pull",), ("head",), ("low", "pull"), ("spur",)]),
            repeat=rng.random() < 0.3,
            automatic=rng.random() < 0.2,
        )

    def floors(self, status):
        body = float("-inf") if status["state"] == "dead" else 1 - status["maxbody"]
        return {"stun": -40, "body": body, "end": 0}

    def deeds(self, events):
        return [event for event, _ in self.actions(events)]

    def actions(self, events):
        """For each Phase spent in one input's events: the event, and the Phase's moment."""
        ahead = {}
        for event in events:
            if event.type == "abort":  # The defence that follows spends a Phase yet to come.
                ahead[event.who] = (event.at_segment - event.segment - 1) % 12 + 1
            if _takes_a_phase(event, events):
                yield event, moment_of(event.turn, event.segment) + ahead.pop(event.who, 0)

    def has_phase(self, state, moment):
        return segment_of(moment) in CHART[state["sheet"]["stats"]["SPD"]]

    def is_recovery(self, event):
        return event.type == "recovery"


CAST = HeroCast()
