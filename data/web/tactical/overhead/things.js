// What stands on a tile, seen from above and lit from the north-west.

import { EAST, NORTH, SOUTH, WEST, box, disc, line, polygon, ring, shade, stroke } from "./brush.js";
import { leaves, stone } from "./terrain.js";

const PAINT = {
  white: [158, 167, 182], green: [58, 122, 66], yellow: [184, 136, 70], red: [186, 70, 54],
  cyan: [110, 200, 228], blue: [66, 104, 168], magenta: [164, 118, 184],
};
const BUILT = new Set(["wall", "window", "door"]);
const RUNS = new Set([...BUILT, "fence", "parapet"]);

export function shapeOf({ kind, name, colour, feet, walk }) {
  if (kind === "terrain") return null;
  if (kind === "wall") return /rock|boulder|crag/i.test(name) ? "rock" : colour === "white" ? "wall" : "block";
  if (kind === "door") return walk ? "doorway" : "door";
  if (kind === "furniture") return feet < 2 ? "stool" : "table";
  if (kind === "cover") return colour === "green" ? "tree" : colour === "yellow" ? "crate" : "parapet";
  return kind in SHAPES ? kind : "crate";
}

// Whether a thing runs on into its neighbour, as a wall does into a door.
export function joins(thing, other) {
  if (!other?.shape) return false;
  if (thing.shape === "block") return thing === other;
  if (BUILT.has(thing.kind)) return BUILT.has(other.kind) && other.shape !== "block";
  return RUNS.has(thing.shape) && (RUNS.has(other.shape) || BUILT.has(other.kind));
}

// A hub with an arm toward each joined side, as [x, y, width, height].
function arms(joined, thick) {
  const edge = (1 - thick) / 2, [top, right, bottom, left] = [NORTH, EAST, SOUTH, WEST].map((side) => (joined & side ? 0 : edge));
  return [[left, edge, 1 - left - right, thick], [edge, top, thick, 1 - top - bottom]];
}

function slab(pen, rgb, joined, feet) {
  const face = Math.min(0.26, 0.06 + feet * 0.018);
  if (!(joined & NORTH)) box(pen, shade(rgb, 1.35), 0, 0, 1, 0.06);
  if (!(joined & WEST)) box(pen, shade(rgb, 1.25), 0, 0, 0.06, 1);
  if (!(joined & EAST)) box(pen, shade(rgb, 0.62), 0.93, 0, 0.07, 1);
  if (joined & SOUTH) return;
  box(pen, shade(rgb, 0.46), 0, 1 - face, 1, face);
  box(pen, shade(rgb, 1.2), 0, 0.98 - face, 1, 0.025);
  for (const x of [0.25, 0.75]) box(pen, shade(rgb, 0.32), x, 1 - face, 0.025, face);
}

// Doors and windows are drawn east to west, and turned to lie along their wall.
function jambs(pen, joined) {
  if (joined & (NORTH | SOUTH) && (joined & (EAST | WEST)) !== (EAST | WEST)) pen.transform(0, 1, 1, 0, 0, 0);
  for (const x of [0, 0.89]) box(pen, shade(PAINT.white, 0.8), x, 0.14, 0.11, 0.72);
}

function plank(pen, rgb, x, y, width, height) {
  box(pen, shade(rgb, 0.35), x - 0.025, y - 0.025, width + 0.05, height + 0.05);
  box(pen, shade(rgb, 1), x, y, width, height);
  box(pen, shade(rgb, 1.3), x, y, width, 0.035);
}

const SHAPES = {
  wall(pen, rgb, { feet }, joined, roll) {
    box(pen, shade(rgb, 0.76), 0, 0, 1, 1);
    for (let n = 0; n < 9; n++) {
      const course = Math.floor(n / 3);
      box(pen, shade(rgb, 0.9 + roll() * 0.14), (n % 3) * 0.5 - (course % 2) * 0.25 + 0.012, course / 3 + 0.012, 0.476, 0.31);
    }
    slab(pen, rgb, joined, feet);
  },
  block(pen, rgb, { feet }, joined) {
    box(pen, shade(rgb, 0.85), 0, 0, 1, 1);
    for (let n = 0; n < 4; n++) {
      box(pen, shade(rgb, 0.62), 0, 0.14 + n / 4, 1, 0.04);
      box(pen, shade(rgb, 1.05), 0, 0.1 + n / 4, 1, 0.04);
    }
    slab(pen, rgb, joined, feet);
  },
  rock(pen, rgb, thing, joined, roll) {
    const dark = rgb.map((part) => part * 0.58);
    box(pen, shade(dark, 0.6), 0, 0, 1, 1);
    for (const [x, y] of [[0.3, 0.3], [0.72, 0.34], [0.3, 0.72], [0.68, 0.7]]) stone(pen, dark, roll, x, y, 0.34);
  },
  parapet(pen, rgb, thing, joined) {
    const parts = arms(joined, joined ? 0.42 : 0.66);
    for (const [x, y, width, height] of parts) box(pen, shade(rgb, 0.45), x, y + 0.08, width, height);
    for (const part of parts) box(pen, shade(rgb, 0.92), ...part);
    for (const part of arms(joined, joined ? 0.24 : 0.46)) box(pen, shade(rgb, 1.08), ...part);
  },
  fence(pen, rgb, thing, joined) {
    for (const part of arms(joined || EAST | WEST, 0.13)) box(pen, shade(rgb, 0.4), ...part);
    for (const part of arms(joined || EAST | WEST, 0.07)) box(pen, shade(rgb, 1.1), ...part);
    plank(pen, rgb, 0.41, 0.41, 0.18, 0.18);
  },
  window(pen, rgb, thing, joined) {
    box(pen, shade(PAINT.white, 0.5), 0, 0, 1, 1);
    jambs(pen, joined);
    plank(pen, rgb, 0.11, 0.38, 0.78, 0.24);
    for (const x of [0.25, 0.62]) line(pen, "#fffd", 0.035, [x, 0.57, x + 0.12, 0.43]);
  },
  door(pen, rgb, { name }, joined) {
    jambs(pen, joined);
    plank(pen, rgb, 0.11, 0.32, 0.78, 0.36);
    for (const x of [0.3, 0.5, 0.7]) box(pen, shade(rgb, 0.65), x, 0.34, 0.02, 0.34);
    if (!/\blocked/i.test(name)) return disc(pen, "#ffe9a8", 0.78, 0.5, 0.05);
    disc(pen, "#20242c", 0.5, 0.5, 0.2);
    disc(pen, "#ffe9a8", 0.5, 0.45, 0.07);
    polygon(pen, "#ffe9a8", [0.5, 0.42, 0.57, 0.63, 0.43, 0.63]);
  },
  doorway(pen, rgb, thing, joined) {
    jambs(pen, joined);
    pen.beginPath();
    pen.arc(0.14, 0.25, 0.72, 0, 1.4);
    stroke(pen, shade(rgb, 1.3, 0.8), 0.025, [0.05, 0.07]);
    plank(pen, rgb, 0.12, 0.25, 0.12, 0.7);
  },
  crate(pen, rgb) {
    box(pen, shade(rgb, 0.42), 0.12, 0.7, 0.76, 0.2);
    plank(pen, rgb, 0.14, 0.11, 0.72, 0.68);
    box(pen, shade(rgb, 0.68), 0.23, 0.2, 0.54, 0.5);
    line(pen, shade(rgb, 1.05), 0.08, [0.24, 0.21, 0.76, 0.69]);
    line(pen, shade(rgb, 1.18), 0.08, [0.76, 0.21, 0.24, 0.69]);
  },
  tree: (pen, rgb, { feet }, joined, roll) => leaves(pen, rgb, roll, 15, feet > 8 ? 0.46 : 0.26, 0.2),
  table(pen, rgb) {
    plank(pen, rgb.map((part) => part * 0.8), 0.12, 0.24, 0.76, 0.5);
    for (const y of [0.4, 0.57]) box(pen, shade(rgb, 0.55), 0.12, y, 0.76, 0.02);
  },
  stool(pen, rgb) {
    [[0.35, 0.22], [1, 0.19], [0.8, 0.11]].forEach(([light, radius]) => disc(pen, shade(rgb, light), 0.5, 0.5, radius));
  },
  tank(pen, rgb) {
    disc(pen, shade(rgb, 0.4), 0.5, 0.54, 0.41);
    disc(pen, shade(rgb, 1), 0.5, 0.48, 0.38);
    ring(pen, shade(rgb, 1.4), 0.04, 0.5, 0.48, 0.32);
    polygon(pen, "#ffd34d", [0.5, 0.26, 0.7, 0.62, 0.3, 0.62]);
    line(pen, "#221", 0.045, [0.5, 0.39, 0.5, 0.49]);
    disc(pen, "#221", 0.5, 0.565, 0.026);
  },
  stairs(pen, rgb) {
    box(pen, shade(rgb, 0.25), 0.06, 0.04, 0.88, 0.92);
    for (let step = 0; step < 5; step++) box(pen, shade(rgb, 1.2 - step * 0.16), 0.1, 0.06 + step * 0.18, 0.8, 0.14);
    line(pen, "#fff", 0.06, [0.35, 0.56, 0.5, 0.4, 0.65, 0.56]);
  },
  ladder(pen, rgb) {
    for (const [light, width] of [[0.3, 0.11], [1.25, 0.06]]) {
      for (const x of [0.3, 0.7]) line(pen, shade(rgb, light), width, [x, 0.08, x, 0.92]);
      for (const y of [0.2, 0.4, 0.6, 0.8]) line(pen, shade(rgb, light), width, [0.3, y, 0.7, y]);
    }
  },
};

export function paintThing(pen, thing, joined, roll) {
  SHAPES[thing.shape](pen, PAINT[thing.colour] ?? PAINT.white, thing, joined, roll);
}

const INSETS = { wall: 0, block: 0, rock: 0, window: 0, door: 0.2, crate: 0.13, table: 0.22 };
const RADII = { tree: 0.52, tank: 0.38, stool: 0.2 };

// Adds a thing's shadow to the path, so that shadows which overlap are no darker.
export function traceShadow(pen, { shape, feet }, joined, col, row) {
  const length = Math.min(0.7, feet * 0.045);
  const sweep = ([x, y, width, height]) => {
    const left = col + x, top = row + y, right = left + width, bottom = top + height;
    pen.moveTo(left, top);
    const corners = [[right, top], [right + length, top + length], [right + length, bottom + length], [left + length, bottom + length], [left, bottom]];
    for (const corner of corners) pen.lineTo(...corner);
  };
  if (shape in INSETS) sweep([INSETS[shape], INSETS[shape], 1 - 2 * INSETS[shape], 1 - 2 * INSETS[shape]]);
  else if (shape === "parapet") arms(joined, joined ? 0.42 : 0.66).forEach(sweep);
  else if (shape === "fence") arms(joined || EAST | WEST, 0.05).forEach(sweep);
  else if (shape in RADII) {
    const x = col + 0.5 + length * 0.6, y = row + 0.5 + length * 0.6;
    pen.moveTo(x, y);
    pen.arc(x, y, RADII[shape], 0, 7);
  }
}
