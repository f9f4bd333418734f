// What the player is weighing up: the cursor, the previewed order and the odds on each target.

import { parseTile } from "../tiles.js";
import { INK, box, disc, line, pin, ring, tag } from "./brush.js";
import { outline, tilesOn } from "./markings.js";
import { isDown } from "./tokens.js";

const percent = (chance) => `${Math.round(chance * 100)}%`;
const toneOf = (chance) => (chance >= 0.7 ? INK.green : chance >= 0.35 ? INK.amber : INK.foe);
const usable = (preview) => (preview && !preview.problem ? preview : {});

export function drawCursor(pen, camera, cursor) {
  const [x, y] = camera.middle(cursor), half = Math.max(camera.unit / 2, 6 * camera.ratio), arm = half * 0.45;
  for (const [colour, width] of [[INK.space, 5], ["#fff", 2.5]]) {
    for (const [dx, dy] of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
      line(pen, colour, width * camera.ratio, [x + dx * arm, y + dy * half, x + dx * half, y + dy * half, x + dx * half, y + dy * arm]);
    }
  }
}

// This goes under the tokens.
export function drawPlan(pen, camera, preview, me, level) {
  const { unit, ratio } = camera, { path = [], reach } = usable(preview), struck = tilesOn(reach, level);
  for (const { col, row } of struck) box(pen, "rgba(255,107,114,0.3)", camera.x(col), camera.y(row), unit, unit);
  outline(pen, camera, struck, INK.foe, 2);
  const steps = (path ?? []).map(parseTile), points = [...(me ? [me.at] : []), ...steps].map(camera.middle);
  if (steps.length) {
    const width = Math.max(2 * ratio, unit * 0.08);
    line(pen, "rgba(6,10,18,0.75)", width * 2, points.flat());
    line(pen, "#fff", width, points.flat());
    for (const [x, y] of points) disc(pen, "#fff", x, y, width * 1.05);
    ring(pen, "#fff", width * 0.7, ...points.at(-1), unit * 0.27);
  } else if (me && struck.length === 1) {
    line(pen, INK.amber, 2 * ratio, [...points[0], ...camera.middle(struck[0])], [2 * ratio, 6 * ratio]);
  }
}

export function drawOdds(pen, camera, { preview, moves, cursor }, fighters) {
  const { unit, ratio } = camera, { path, reach, cost, notes = [], chance = null } = usable(preview);
  const last = path?.length && !reach?.length ? parseTile(path.at(-1)) : reach?.length === 1 ? parseTile(reach[0]) : cursor;
  const priced = (path?.length || reach?.length || chance !== null) && (cost || chance !== null);
  const over = (tile, labels, under = false) => {
    const [x, y] = camera.middle(tile), width = labels.reduce((sum, label) => sum + label.width, 0);
    if (x < 0 || x > pen.canvas.width) return;
    const away = unit * 0.55 + labels[0].height / 2;
    let left = Math.max(20 * ratio, Math.min(x - width / 2, pen.canvas.width - width));
    for (const label of labels) {
      pin(pen, label, left + label.width / 2, y - away < 28 * ratio || (under && y + away * 2 < pen.canvas.height) ? y + away : y - away);
      left += label.width;
    }
  };
  for (const { id, at } of fighters.filter((one) => !one.friend && !one.stale && !isDown(one))) {
    const odds = moves.filter((move) => move.target_id === id && move.legal && typeof move.odds === "number").map((move) => move.odds);
    if (!odds.length || (priced && at.col === last.col && at.row === last.row)) continue;
    over(at, [tag(percent(Math.max(...odds)), Math.round(11 * ratio), INK.space, toneOf(Math.max(...odds)))]);
  }
  if (!priced) return;
  // The note that gives the same figure says what it is the chance of.
  const [of = ""] = notes.find(([, value]) => value.includes("%") && percent(parseFloat(value) / 100) === percent(chance)) ?? [];
  const px = Math.round(13 * ratio), fromAbove = !reach?.length && path?.length > 1 && parseTile(path.at(-2)).row < last.row;
  const odds = chance !== null && tag(`${of} ${percent(chance)}`.trim(), px, INK.space, toneOf(chance));
  over(last, [cost && tag(cost, px, INK.text, INK.space), odds].filter(Boolean), fromAbove);
}
