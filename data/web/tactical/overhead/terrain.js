// The look of the ground and what lies on it. A texture is chosen by name, or else by colour and
// footing, so that a builder's own terrain gets a fitting one.

import { EAST, NORTH, SOUTH, WEST, box, disc, glow, line, polygon, ring, shade } from "./brush.js";

const EARTH = {
  white: [84, 92, 104], green: [58, 100, 62], yellow: [158, 134, 88], red: [128, 66, 56],
  cyan: [58, 110, 126], blue: [26, 62, 116], magenta: [104, 72, 118],
};
const MUD = [96, 76, 54];

const times = (count, paint) => Array.from({ length: count }, (_, n) => paint(n));

function speckle(pen, rgb, roll, count) {
  times(count, () => box(pen, shade(rgb, 0.7 + roll() * 0.65, 0.55), roll(), roll(), 0.03, 0.03));
}

function waves(pen, colour, roll, count) {
  times(count, (n) => {
    const x = 0.12 + roll() * 0.4, y = (n + 0.3 + roll() * 0.4) / count;
    line(pen, colour, 0.028, [x, y, x + 0.09, y - 0.035, x + 0.18, y, x + 0.27, y - 0.035, x + 0.35, y]);
  });
}

export function stone(pen, rgb, roll, x, y, size) {
  const corners = times(6, (n) => [Math.cos(n * 1.05 + 0.3), Math.sin(n * 1.05 + 0.3)].map((part) => part * size * (0.7 + roll() * 0.4)));
  const at = (shift, scale) => corners.flatMap(([dx, dy]) => [x + dx * scale + shift, y + dy * scale + shift]);
  polygon(pen, "rgba(0,0,0,0.4)", at(size * 0.25, 1));
  polygon(pen, shade(rgb, 1 + roll() * 0.25), at(0, 1));
  polygon(pen, shade(rgb, 1.4 + roll() * 0.2), at(-size * 0.18, 0.6));
}

export function leaves(pen, rgb, roll, count, spread, size) {
  const tufts = times(count, (n) => [Math.cos, Math.sin].map((way) => 0.5 + way(n * 2.4) * spread * Math.sqrt((n + roll()) / count)));
  for (const [light, shift, scale] of [[0.45, 0.03, 1.15], [0.95, 0, 0.95], [1.3, -0.03, 0.58], [1.65, -0.05, 0.24]]) {
    for (const [x, y] of tufts) disc(pen, shade(rgb, light * (0.9 + roll() * 0.2)), x + shift, y + shift, size * scale);
  }
}

const TEXTURES = {
  paving(pen, rgb, roll) {
    box(pen, shade(rgb, 0.93 + roll() * 0.14), 0, 0, 1, 1);
    speckle(pen, rgb, roll, 26);
    line(pen, shade(rgb, 1.25, 0.35), 0.03, [0.04, 0.96, 0.04, 0.04, 0.96, 0.04]);
    const x = roll() * 0.6, y = roll() * 0.6;
    if (roll() < 0.2) line(pen, shade(rgb, 0.65), 0.018, [x, y, x + 0.15, y + 0.08, x + 0.2, y + 0.25, x + 0.36, y + 0.33]);
  },
  grass(pen, rgb, roll) {
    speckle(pen, rgb, roll, 20);
    times(11, () => {
      const x = 0.07 + roll() * 0.86, y = 0.14 + roll() * 0.84;
      line(pen, shade(rgb, 0.7 + roll() * 0.8, 0.8), 0.022, [x - 0.04, y - 0.08, x, y, x + 0.03, y - 0.11]);
    });
  },
  brush: (pen, rgb, roll) => leaves(pen, rgb, roll, 13, 0.4, 0.125),
  sand(pen, rgb, roll) {
    speckle(pen, rgb, roll, 40);
    waves(pen, shade(rgb, 0.85), roll, 3);
  },
  mud(pen, rgb, roll) {
    times(6, () => glow(pen, rgb.map((part) => part * 0.5), 0.7, 0.2 + roll() * 0.6, 0.2 + roll() * 0.6, 0.2));
    speckle(pen, rgb, roll, 30);
    times(3, () => ring(pen, shade(rgb, 1.4, 0.6), 0.015, 0.1 + roll() * 0.8, 0.1 + roll() * 0.8, 0.035));
  },
  rubble: (pen, rgb, roll) => times(10, () => stone(pen, rgb, roll, 0.14 + roll() * 0.7, 0.14 + roll() * 0.7, 0.05 + roll() * 0.1)),
  water: (pen, rgb, roll) => waves(pen, shade(rgb, 1.7, 0.6), roll, 3),
  grating(pen, rgb) {
    times(16, (n) => box(pen, shade(rgb, 0.45), 0.07 + (n % 4) * 0.23, 0.07 + (n >> 2) * 0.23, 0.16, 0.16));
  },
};

const NAMED = Object.entries({
  water: /water|shallow|river|pool|lake|stream|lava/, grating: /gantry|grat|catwalk|bridge|deck/, mud: /mud|bog|swamp|marsh/,
  brush: /brush|bush|hedge|reed|thicket/, rubble: /rubble|scree|gravel/, sand: /sand|snow|dune|dust/,
});

function textureOf({ name, colour, tn, walk }) {
  const named = NAMED.find(([, pattern]) => pattern.test(name.toLowerCase()));
  const rough = tn >= 6;
  if (named) return named[0];
  if (!walk) return "water";
  if (colour === "green") return rough ? "brush" : "grass";
  if (colour === "yellow") return rough ? "mud" : "sand";
  return rough ? "rubble" : "paving";
}

// What a legend entry stands on: `key` is the same for grounds that look the same.
export function groundOf(entry) {
  const bare = entry.kind === "terrain";
  const ground = bare ? entry : { name: "", colour: "white", tn: entry.tn, walk: true, ...entry.ground };
  const texture = textureOf(ground);
  const rgb = texture === "mud" && ground.colour === "yellow" ? MUD : (EARTH[ground.colour] ?? EARTH.white);
  return { texture, rgb, key: texture + ground.colour, grows: texture === "grass" || texture === "brush" };
}

export function paintGround(pen, { texture, rgb }, roll) {
  box(pen, shade(rgb, 1), 0, 0, 1, 1);
  TEXTURES[texture](pen, rgb, roll);
  box(pen, "rgba(0,0,0,0.16)", 0, 0, 1, 0.025);
  box(pen, "rgba(0,0,0,0.16)", 0, 0, 0.025, 1);
}

// Paints once for each side in the sum, with that side turned to the north.
export function onSides(pen, sides, paint) {
  for (const side of [NORTH, EAST, SOUTH, WEST]) {
    if (sides & side) paint();
    pen.transform(0, 1, -1, 0, 1, 0);
  }
}

export function paintVerge(pen, rgb, sides, roll) {
  onSides(pen, sides, () => times(9, (n) => disc(pen, shade(rgb, 0.9 + roll() * 0.15), n / 8, 0, 0.04 + roll() * 0.09)));
}

export function paintFade(pen, sides, rgb, alpha, depth) {
  const fade = pen.createLinearGradient(0, 0, 0, depth);
  fade.addColorStop(0, shade(rgb, 1, alpha));
  fade.addColorStop(1, shade(rgb, 1, 0));
  onSides(pen, sides, () => box(pen, fade, 0, 0, 1, depth));
}

// A pool runs on into the neighbours that share it, and is rounded elsewhere.
function pool(pen, joined, fill, rim) {
  const [top, right, bottom, left] = [NORTH, EAST, SOUTH, WEST].map((side) => (joined & side ? -0.1 : 0.07));
  const corners = [NORTH | WEST, NORTH | EAST, SOUTH | EAST, SOUTH | WEST].map((pair) => (joined & pair ? 0 : 0.36));
  pen.beginPath();
  pen.roundRect(left, top, 1 - left - right, 1 - top - bottom, corners);
  Object.assign(pen, { fillStyle: fill, strokeStyle: rim, lineWidth: 0.035 });
  pen.fill();
  pen.stroke();
}

function cloud(pen, rgb, roll, alpha) {
  times(8, (n) => glow(pen, rgb.map((part) => part * (0.75 + n * 0.04)), alpha, 0.15 + roll() * 0.7, 0.15 + roll() * 0.7, 0.38));
}

const SURFACES = {
  electr(pen, roll) {
    glow(pen, [255, 240, 130], 0.4, 0.5, 0.5, 0.5);
    times(2, (n) => {
      const bolt = times(6, (step) => [0.1 + step * 0.16, 0.25 + n * 0.36 + (step % 2) * 0.14 + roll() * 0.1]).flat();
      line(pen, "rgba(255,225,70,0.55)", 0.09, bolt);
      line(pen, "#fffbe0", 0.03, bolt);
    });
  },
  water(pen, roll, joined) {
    pool(pen, joined, "rgba(44,124,196,0.62)", "rgba(170,225,255,0.55)");
    waves(pen, "rgba(200,238,255,0.7)", roll, 2);
  },
  oil(pen, roll, joined) {
    pool(pen, joined, "rgba(12,9,18,0.86)", "rgba(120,96,60,0.7)");
    const x = 0.4 + roll() * 0.2, y = 0.4 + roll() * 0.2, from = roll() * 6;
    ["#9a5fd0", "#3fb0a8", "#c9a43f"].forEach((colour, n) => {
      pen.beginPath();
      pen.ellipse(x, y, 0.26 - n * 0.06, 0.18 - n * 0.045, -0.4, from + n, from + n + 3.4);
      Object.assign(pen, { strokeStyle: `${colour}aa`, lineWidth: 0.03 });
      pen.stroke();
    });
  },
  ice(pen, roll, joined) {
    pool(pen, joined, "rgba(176,226,244,0.82)", "#f0fcff");
    const x = 0.35 + roll() * 0.3, y = 0.35 + roll() * 0.3;
    times(6, (n) => line(pen, n % 2 ? "#fff" : "#6fa9c9", 0.022, [x, y, x + Math.cos(n + roll() * 0.5) * 0.32, y + Math.sin(n) * 0.32]));
  },
  fire(pen, roll) {
    glow(pen, [255, 110, 20], 0.65, 0.5, 0.55, 0.8);
    for (const [x, base, tall] of [[0.5, 0.62, 0.55], [0.26, 0.84, 0.42], [0.72, 0.88, 0.46]]) {
      const lean = (roll() - 0.5) * 0.25;
      for (const [colour, scale] of [["#e2401a", 1], ["#ffa02a", 0.72], ["#fff0a8", 0.4]]) {
        pen.beginPath();
        pen.moveTo(x + lean * scale, base - tall * scale);
        pen.bezierCurveTo(x + 0.04, base - tall * scale * 0.6, x + 0.36 * scale, base, x, base);
        pen.bezierCurveTo(x - 0.36 * scale, base, x - 0.04, base - tall * scale * 0.6, x + lean * scale, base - tall * scale);
        pen.fillStyle = colour;
        pen.fill();
      }
    }
  },
  steam(pen, roll) {
    cloud(pen, [240, 248, 255], roll, 0.3);
    for (const x of [0.3, 0.5, 0.7]) line(pen, "#fffc", 0.03, [x, 0.72, x - 0.05, 0.58, x + 0.04, 0.44, x, 0.3]);
  },
  smoke(pen, roll) {
    glow(pen, [44, 46, 54], 0.95, 0.55, 0.55, 0.85);
    cloud(pen, [168, 170, 178], roll, 0.7);
  },
};

export const billows = (name) => /fire|steam|smoke/.test(name);

// "electrified water" is both of its parts. A surface with a name of its own is a violet pool.
export function paintSurface(pen, name, roll, joined = 0) {
  const parts = Object.keys(SURFACES).filter((part) => name.includes(part));
  for (const part of parts.reverse()) SURFACES[part](pen, roll, joined);
  if (!parts.length) pool(pen, joined, "rgba(170,110,220,0.55)", "#d79bff");
}
