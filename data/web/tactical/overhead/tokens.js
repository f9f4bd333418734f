// Fighters. Every difference of colour is also one of shape or pattern.

import { INK, createStamps, disc, font, line, pin, polygon, ring, stroke, tag, trace } from "./brush.js";

const SMALLEST = 13; // CSS pixels: a token is never smaller, however far the map is zoomed out.
const NAMED_FROM = 20;
const stamp = createStamps();

export const isDown = ({ state }) => state === "out" || state === "dead";

function body(pen, friend, size) {
  const far = size * 1.24;
  if (friend) {
    pen.beginPath();
    pen.arc(0.5, 0.5, size, 0, 7);
  } else trace(pen, [0.5, 0.5 - far, 0.5 + far, 0.5, 0.5, 0.5 + far, 0.5 - far, 0.5]);
  pen.closePath();
}

function letter(pen, text, colour) {
  pen.save();
  pen.scale(0.01, 0.01);
  Object.assign(pen, { font: font(46), fillStyle: colour, textAlign: "center" });
  pen.fillText(text, 50, 66);
  pen.restore();
}

const BADGES = {
  melee(pen) {
    line(pen, INK.amber, 0.2, [-0.5, 0.5, 0.5, -0.5]);
    line(pen, INK.amber, 0.18, [-0.5, -0.05, 0.05, 0.5]);
  },
  ranged(pen) {
    ring(pen, INK.foe, 0.17, 0, 0, 0.42);
    line(pen, INK.text, 0.14, [-0.7, 0, 0.7, 0]);
    line(pen, INK.text, 0.14, [0, -0.7, 0, 0.7]);
  },
  mental: (pen) => line(pen, INK.mind, 0.2, [-0.62, 0.2, -0.3, -0.35, 0, 0.3, 0.3, -0.35, 0.62, 0.2]),
  declared: (pen) => [-0.48, 0, 0.48].forEach((x) => disc(pen, INK.amber, x, 0, 0.18)),
  resolved: (pen) => line(pen, INK.green, 0.26, [-0.48, 0.02, -0.12, 0.38, 0.48, -0.36]),
  stunned: (pen) => polygon(pen, INK.amber, [0.25, -0.75, -0.45, 0.12, -0.05, 0.12, -0.25, 0.75, 0.45, -0.15, 0.05, -0.15]),
  above: (pen) => polygon(pen, INK.text, [0, -0.6, 0.55, 0.35, -0.55, 0.35]),
  below: (pen) => polygon(pen, INK.text, [0, 0.6, 0.55, -0.35, -0.55, -0.35]),
};

export function badge(pen, name, x, y, size = 0.2) {
  if (!BADGES[name]) return;
  pen.save();
  pen.transform(size, 0, 0, size, x, y);
  disc(pen, INK.space, 0, 0, 1);
  ring(pen, INK.quiet, 0.09, 0, 0, 1);
  BADGES[name](pen);
  pen.restore();
}

export function paintToken(pen, look) {
  const { friend, hue, you, stale, state, declared, resolved, attack, initial = "", storey } = look;
  const colour = hue ?? (friend ? INK.friend : INK.foe), deep = friend ? "#12506e" : "#741f2c";
  if (stale || isDown(look)) {
    body(pen, friend, stale ? 0.34 : 0.28);
    pen.fillStyle = stale ? "rgba(6,10,18,0.55)" : "#1b212c";
    pen.fill();
    stroke(pen, colour, 0.045, stale ? [0.06, 0.1] : []);
    if (stale) letter(pen, "?", colour);
    else line(pen, INK.text, 0.06, [0.37, 0.63, 0.63, 0.37]);
    if (!stale && state === "dead") line(pen, INK.text, 0.06, [0.37, 0.37, 0.63, 0.63]);
  } else {
    disc(pen, "rgba(0,0,0,0.4)", 0.56, 0.58, 0.38);
    if (you) {
      ring(pen, INK.space, 0.12, 0.5, 0.5, 0.48);
      ring(pen, "#fff", 0.06, 0.5, 0.5, 0.48);
    }
    const sheen = pen.createLinearGradient(0.2, 0.1, 0.7, 1);
    sheen.addColorStop(0, hue ? "#ffffff" : friend ? "#c4f2ff" : "#ffb9b4");
    sheen.addColorStop(0.7, hue ?? (friend ? "#37b4e6" : "#ee4452"));
    body(pen, friend, 0.35);
    stroke(pen, INK.space, 0.11);
    pen.fillStyle = resolved ? deep : sheen;
    pen.fill();
    stroke(pen, declared && !resolved ? INK.amber : colour, declared && !resolved ? 0.07 : 0.035);
    letter(pen, initial, resolved ? INK.text : INK.space);
    badge(pen, resolved ? "resolved" : declared && "declared", 0.14, 0.12);
    badge(pen, attack, 0.86, 0.12);
    badge(pen, state, 0.12, 0.8);
  }
  if (storey) {
    body(pen, friend, 0.35);
    pen.fillStyle = "rgba(6,10,18,0.35)";
    pen.fill();
  }
  badge(pen, storey, 0.88, 0.8);
}

// Two rails, with a clasp between the fighters.
export function drawBout(pen, [x, y], [toX, toY], unit) {
  const midX = (x + toX) / 2, midY = (y + toY) / 2;
  for (const [colour, width] of [[INK.space, 0.36], [INK.amber, 0.28], [INK.space, 0.13]]) line(pen, colour, unit * width, [x, y, toX, toY]);
  return () => {
    const arm = unit * 0.085;
    disc(pen, INK.space, midX, midY, unit * 0.17);
    for (const way of [1, -1]) line(pen, INK.amber, unit * 0.055, [midX - arm, midY - arm * way, midX + arm, midY + arm * way]);
  };
}

// Each fighter comes with `at`, the point in tiles where they are to be drawn now.
export function drawFighters(pen, camera, fighters, you, cursor) {
  const { ratio } = camera, unit = Math.max(camera.unit, Math.round(SMALLEST * ratio)), { width, height } = pen.canvas;
  const rank = (one) => (one.stale || isDown(one) ? 0 : one.id === you ? 3 : one.at.level === cursor.level ? 2 : 1);
  const shown = fighters.map((one) => ({ ...one, point: camera.middle(one.at) }))
    .filter(({ point: [x, y] }) => x > -unit && y > -unit && x < width + unit && y < height + unit)
    .sort((one, other) => rank(one) - rank(other));
  const clasps = shown.flatMap((one) => shown
    .filter((other) => one.id < other.id && one.bout?.includes(other.id) && !one.moving && !other.moving)
    .map((other) => drawBout(pen, one.point, other.point, unit)));
  for (const { id, name, friend, hue, stale, state, declared, resolved, attack, at, point: [x, y] } of shown) {
    const storey = at.level > cursor.level ? "above" : at.level < cursor.level ? "below" : "";
    const look = { friend, hue, you: id === you, stale, state, declared, resolved, attack, storey, initial: [...(name ?? id)][0].toUpperCase() };
    stamp(pen, Object.values(look).join(), unit, x - unit / 2, y - unit / 2, (art) => paintToken(art, look), 0.15);
  }
  for (const clasp of clasps) clasp();
  drawNames(pen, camera, shown.reverse(), you, cursor, unit);
}

// A name goes under its token, or over it; if both would hide another, it waits for the cursor.
function drawNames(pen, { ratio }, shown, you, cursor, unit) {
  const taken = shown.map(({ point: [x, y] }) => ({ x, y, width: unit * 0.6, height: unit * 0.6 }));
  const px = Math.round((unit > 48 * ratio ? 13 : 11) * ratio);
  const isFree = (spot) => taken.every((other) => Math.abs(other.x - spot.x) * 2 >= other.width + spot.width || Math.abs(other.y - spot.y) * 2 >= other.height + spot.height);
  for (const one of shown) {
    const pointed = one.at.col === cursor.col && one.at.row === cursor.row, [x, y] = one.point;
    if (!pointed && one.id !== you && unit < NAMED_FROM * ratio) continue;
    const colour = one.stale || isDown(one) ? INK.quiet : one.friend ? "#c9f1ff" : "#ffc9cb";
    const label = tag([...(one.name ?? one.id)].slice(0, 18).join(""), px, colour), away = unit * 0.44 + label.height / 2;
    const spots = [y + away, y - away].map((at) => ({ x, y: at, width: label.width, height: label.height }));
    const spot = spots.find(isFree) ?? (pointed && spots[0]);
    if (!spot) continue;
    taken.push(spot);
    pin(pen, label, spot.x, spot.y);
  }
}
