// What a Combat.Event looks like. An act lasts `ms`; `draw` is given how far along it is, from 0
// to 1, `place` moves the fighter `who`, and `words` float up afterwards.

import { parseTile } from "../tiles.js";
import { INK, TAU, disc, glow, line, noise, ring, stroke } from "./brush.js";

const STEP_MS = 120, LONGEST_WALK_MS = 1100, BLAST_TILES = 1.5;
const FAILURES = { miss: "Miss", blocked: "Blocked", harmless: "No harm", stopped: "Stopped" };
const SETBACKS = { stunned: "Stunned", knockout: "Knocked out", died: "Dead", intercept: "Intercept" };

const mix = (from, to, share) => from + (to - from) * share;
const between = (from, to, share) => ({ col: mix(from.col, to.col, share), row: mix(from.row, to.row, share), level: to.level });
const apart = (one, other) => Math.hypot(one.col - other.col, one.row - other.row);

function sparks(pen, [x, y], colour, reach, share, count = 9) {
  for (let n = 0; n < count; n++) {
    const angle = (n / count) * TAU + noise(n, count), far = reach * (0.6 + noise(count, n) * 0.4) * share;
    const ends = [far * 0.65, far].flatMap((out) => [x + Math.cos(angle) * out, y + Math.sin(angle) * out]);
    line(pen, colour, Math.max(0.5, reach * 0.06 * (1 - share)), ends);
  }
}

function walk({ who_id: who, path = [], tile, outcome }, whereIs) {
  const steps = (path.length ? path : [tile]).map(parseTile).filter(Boolean), start = whereIs(who);
  if (!steps.length || outcome === "placed") return null;
  if (start && apart(start, steps[0]) > 0 && apart(start, steps[0]) < 1.5) steps.unshift(start);
  if (steps.length < 2) return null;
  const place = (share) => {
    const along = share * share * (3 - 2 * share) * (steps.length - 1), step = Math.min(steps.length - 2, Math.floor(along));
    return between(steps[step], steps[step + 1], along - step);
  };
  const draw = (pen, camera) => line(pen, "rgba(255,255,255,0.4)", camera.unit * 0.06, steps.flatMap(camera.middle), [1, camera.unit * 0.2]);
  return { ms: Math.min(LONGEST_WALK_MS, 100 + STEP_MS * (steps.length - 1)), who, place, draw, ends: steps.at(-1) };
}

function attack(event, whereIs) {
  const from = whereIs(event.who_id), to = whereIs(event.target_id);
  if (!to) return null;
  const failure = FAILURES[event.outcome?.replace("burst_", "")];
  const harm = [event.stun && `-${event.stun} STUN`, event.body && `-${event.body} BODY`].filter(Boolean).join(" ");
  const text = failure ?? (harm || (event.damage > 0 && event.stun === undefined ? `-${event.damage}` : "Hit"));
  const act = { victim: event.target_id, words: { text, at: to, colour: failure ? INK.text : INK.amber } };
  const impact = (pen, camera, share) => {
    if (failure === FAILURES.miss || share < 0) return;
    glow(pen, failure ? [160, 220, 255] : [255, 190, 90], 1 - share, ...camera.middle(to), camera.unit * 0.8);
    sparks(pen, camera.middle(to), "#fff3c9", camera.unit, share);
  };
  if (!from || ["blast", "splash"].includes(event.action)) return { ...act, ms: 180, draw: impact };
  if (apart(from, to) < 1.5 && event.action !== "shoot") {
    const facing = Math.atan2(to.row - from.row, to.col - from.col);
    const draw = (pen, camera, share) => {
      pen.beginPath();
      pen.arc(...camera.middle(from), camera.unit * apart(from, to), facing - 0.8 + share * share * 1.4, facing - 0.6 + share * 1.3);
      stroke(pen, "#fff", camera.unit * 0.1);
      impact(pen, camera, share * 2 - 1);
    };
    return { ...act, ms: 420, who: event.who_id, place: (share) => between(from, to, Math.sin(share * Math.PI) * 0.3), draw };
  }
  const shots = Math.min(event.shots ?? 1, 6);
  const draw = (pen, camera, share) => {
    const wide = failure === FAILURES.miss ? 0.6 / Math.max(1, apart(from, to)) : 0;
    const end = { col: to.col + (from.row - to.row) * wide, row: to.row + (to.col - from.col) * wide };
    const flown = (Math.min(0.999, share / 0.7) * shots) % 1, at = (along) => camera.middle(between(from, end, Math.max(0, along)));
    line(pen, `rgba(255,220,150,${0.45 * (1 - share)})`, camera.ratio * 1.5, [...at(0), ...at(1)]);
    if (share < 0.7) {
      glow(pen, [255, 230, 150], 1 - flown, ...at(0.5 / Math.max(1, apart(from, to))), camera.unit * 0.5);
      for (const [colour, width] of [["rgba(255,160,50,0.55)", 7], ["#fffbe6", 2.5]]) line(pen, colour, width * camera.ratio, [...at(flown - 0.25), ...at(flown)]);
    }
    impact(pen, camera, (share - 0.6) / 0.4);
  };
  return { ...act, ms: 380 + shots * 70, draw };
}

function lob(from, to) {
  const draw = (pen, camera, share) => {
    const [x, y] = camera.middle(between(from, to, share)), { unit } = camera, lift = Math.sin(share * Math.PI);
    const top = y - lift * unit * Math.min(2, apart(from, to) / 3), size = unit * (0.12 + lift * 0.07);
    ring(pen, INK.foe, unit * 0.05, ...camera.middle(to), unit * 0.4, [unit * 0.12, unit * 0.12]);
    disc(pen, "rgba(0,0,0,0.4)", x, y, unit * 0.12);
    disc(pen, "#55683a", x, top, size);
    ring(pen, INK.text, unit * 0.04, x, top, size);
  };
  return { ms: 600, draw };
}

function blast(at, tiles) {
  const draw = (pen, camera, share) => {
    const point = camera.middle(at), reach = (tiles + 0.5) * camera.unit, grown = 1 - (1 - share) ** 3;
    glow(pen, [255, 110, 30], 1 - share * share, ...point, 1 + reach * grown * 1.15);
    glow(pen, [255, 248, 205], 1 - share, ...point, 1 + reach * grown * 0.7);
    ring(pen, `rgba(255,240,210,${1 - share})`, camera.unit * 0.1, ...point, reach * grown);
    sparks(pen, point, "#ffd98a", reach * 1.3, grown, 18);
  };
  return { ms: 700, draw };
}

function ripple(tiles, colour, ms, words) {
  const draw = (pen, camera, share) => {
    pen.globalAlpha = 1 - share;
    for (const tile of tiles) ring(pen, colour, camera.unit * 0.08, ...camera.middle(tile), camera.unit * (0.25 + share * 0.7));
    pen.globalAlpha = 1;
  };
  return { ms, draw, words: words && { text: words, at: tiles[0], colour } };
}

export function actOf(event, whereIs) {
  const { type, outcome } = event, tile = parseTile(event.tile), actor = whereIs(event.who_id);
  if (type === "moved") return walk(event, whereIs);
  if (type === "attack") return attack(event, whereIs);
  if (type === "surfaced" && event.tiles?.length && outcome !== "faded") return ripple(event.tiles.slice(0, 200).map(parseTile), INK.text, 260);
  if (type in SETBACKS && actor) return { ...ripple([actor], INK.foe, 300, SETBACKS[type]), victim: event.who_id };
  if (!tile) return null;
  if (type === "heard") return ripple([tile], INK.amber, 400, `Heard: ${outcome}`);
  if (outcome === "blast" || outcome === "exploded") return blast(tile, event.amount || BLAST_TILES);
  if (["thrown", "scattered", "smoke"].includes(outcome) && actor) return lob(actor, tile);
  if (type === "spotted") return ripple([tile], INK.foe, 300, outcome === "movement" && "Movement");
  return ["worked", "handled", "signalled"].includes(type) ? ripple([tile], INK.amber, 260) : null;
}
