// The key to the overhead map, drawn by the code that draws the map.

import { INK, box, dice, line, sheet } from "./brush.js";
import { REMEMBERED, paintCharge, paintMark, paintReach, paintThreat } from "./markings.js";
import { groundOf, paintGround, paintSurface } from "./terrain.js";
import { badge, drawBout, paintToken } from "./tokens.js";

const FLOOR = groundOf({ kind: "terrain", name: "ground", colour: "white", tn: 4, walk: true });

const token = (look) => (pen) => {
  pen.transform(0.84, 0, 0, 0.84, 0.08, 0.09);
  paintToken(pen, look);
};
const sign = (name) => (pen) => badge(pen, name, 0.5, 0.5, 0.42);
const onFloor = (paint) => (pen) => {
  paintGround(pen, FLOOR, dice(1));
  paint(pen);
};
const surface = (name) => onFloor((pen) => paintSurface(pen, name.toLowerCase(), dice(2)));

const SAMPLES = {
  You: token({ friend: true, you: true }),
  Friend: token({ friend: true }),
  Foe: token({}),
  "Last seen": token({ stale: true }),
  Down: token({ state: "out" }),
  Dead: token({ state: "dead" }),
  Stunned: sign("stunned"),
  "In a bout": (pen) => drawBout(pen, [0.15, 0.5], [0.85, 0.5], 1.5)(),
  Declared: token({ friend: true, declared: true }),
  Resolved: token({ friend: true, resolved: true }),
  Melee: sign("melee"),
  Ranged: sign("ranged"),
  Mental: sign("mental"),
  "On a higher level": sign("above"),
  "In reach": onFloor((pen) => paintReach(pen, false)),
  "At a sprint": onFloor((pen) => paintReach(pen, true)),
  "You threaten": onFloor((pen) => paintThreat(pen, false)),
  "Under threat": onFloor((pen) => paintThreat(pen, true)),
  Zone: onFloor((pen) => line(pen, INK.green, 0.07, [0.1, 0.1, 0.9, 0.1, 0.9, 0.9, 0.1, 0.9, 0.1, 0.1], [0.16, 0.16])),
  Mark: onFloor(paintMark),
  Charge: onFloor(paintCharge),
  Remembered: onFloor((pen) => box(pen, REMEMBERED, 0, 0, 1, 1)),
  ...Object.fromEntries(["Oil", "Fire", "Water", "Steam", "Ice", "Electricity", "Smoke"].map((name) => [name, surface(name)])),
};

// A list of {label, canvas}, each canvas `size` CSS pixels square.
export function keySamples(size = 26) {
  const unit = Math.round(size * devicePixelRatio);
  return Object.entries(SAMPLES).map(([label, paint]) => {
    const canvas = sheet(unit), pen = canvas.getContext("2d");
    canvas.style.width = canvas.style.height = `${size}px`;
    pen.scale(unit, unit);
    pen.lineCap = pen.lineJoin = "round";
    paint(pen);
    return { label, canvas };
  });
}
