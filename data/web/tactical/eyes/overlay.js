// What is drawn flat over the view: names, last sightings, signals, shots and the compass.

import { chargeLabel, parseTile } from "../tiles.js";
import { between, headingTo, shortest } from "./camera.js";

export const SHOT_MS = 900;

const [FRIEND, FOE, AMBER, TEXT, QUIET, PLATE] = ["#5fd8ff", "#ff6b72", "#ffb547", "#dbe6f5", "#93a7c2", "rgb(6 10 18 / 78%)"];
const POINTS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const FONT = 'Bahnschrift, "DIN Alternate", "Roboto Condensed", "Liberation Sans Narrow", sans-serif';
const TAG_HEIGHT = 21;
const UNDER_COMPASS = 68;

const tone = (fighter) => (fighter.friend ? FRIEND : FOE);
const nameOf = (fighter) => (fighter.name ?? fighter.id).slice(0, 24);

export function write(pen, text, x, y, colour = TEXT, size = 13) {
  Object.assign(pen, { font: `600 ${size}px ${FONT}`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
  pen.fillText(text, x, y);
}

function plate(pen, x, y, width, height) {
  pen.fillStyle = PLATE;
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, 4);
  pen.fill();
}

function line(pen, colour, width, ...points) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

/** A disc for a friend and a diamond for a foe; hollow if they are not before your own eyes. */
function badge(pen, fighter, x, y, filled) {
  Object.assign(pen, { fillStyle: tone(fighter), strokeStyle: tone(fighter), lineWidth: 1.5 });
  pen.beginPath();
  if (fighter.friend) pen.arc(x, y, 4, 0, 2 * Math.PI);
  else for (const [dx, dy] of [[0, -5], [5, 0], [0, 5], [-5, 0]]) pen.lineTo(x + dx, y + dy);
  pen.closePath();
  if (filled) pen.fill();
  else pen.stroke();
}

export function drawTags(pen, camera, world, shown) {
  const taken = [];
  const tag = (point, text, colour, fighter) => {
    const spot = camera.project(point);
    if (!spot || spot.x < 0 || spot.x > camera.width) return;
    pen.font = `600 13px ${FONT}`;
    const width = pen.measureText(text).width + (fighter ? 30 : 14);
    const x = Math.max(width / 2, Math.min(camera.width - width / 2, spot.x));
    let y = Math.max(spot.y - 22, spot.y > -camera.height / 4 ? UNDER_COMPASS : -Infinity);
    while (taken.some((other) => Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) <= TAG_HEIGHT)) y -= 4;
    taken.push({ x, y, width });
    pen.setLineDash(colour === QUIET ? [2, 4] : []);
    if (y < spot.y) line(pen, colour, 1.5, [spot.x, y + TAG_HEIGHT / 2], [spot.x, spot.y - 3]);
    pen.setLineDash([]);
    plate(pen, x, y, width, TAG_HEIGHT);
    if (fighter) badge(pen, fighter, x - width / 2 + 12, y, !fighter.stale);
    write(pen, text, x + (fighter ? 8 : 0), y + 1, fighter && !fighter.stale ? TEXT : colour);
  };
  const over = (name, feet) => world.centre(parseTile(name)).map((value, axis) => value + (axis === 1) * feet);
  for (const { fighter, place, span } of shown) {
    const state = fighter.state && !["ok", "unknown"].includes(fighter.state) ? ` · ${fighter.state}` : "";
    tag([place[0], span.high, place[2]], nameOf(fighter) + state, tone(fighter), fighter);
  }
  for (const fighter of world.picture.fighters.filter((one) => one.stale)) {
    tag(over(fighter.tile, fighter.feet), `${nameOf(fighter)}? last seen`, QUIET, fighter);
  }
  for (const name of world.picture.marks) tag(over(name, 1), `Signal ${name}`, AMBER);
  for (const charge of world.picture.charges ?? []) tag(over(charge.tile, 2), chargeLabel(charge), AMBER);
}

export function drawCompass(pen, camera, others, stirring) {
  const [middle, half] = [camera.width / 2, Math.min(210, camera.width / 2 - 24)];
  const offset = (heading) => (shortest(heading - camera.heading) / (Math.PI / 2)) * half;
  const pinned = (place) => middle + Math.max(-half, Math.min(half, offset(headingTo(camera.eye, place))));
  plate(pen, middle, 27, half * 2 + 28, 36);
  for (let tick = 0; tick < 24; tick++) {
    const x = offset((tick * Math.PI) / 12);
    if (Math.abs(x) > half + 1) continue;
    if (tick % 3) line(pen, QUIET, 1, [middle + x, 18], [middle + x, 24]);
    else write(pen, POINTS[tick / 3], middle + x, 22, tick ? TEXT : AMBER, tick % 6 ? 11 : 15);
  }
  line(pen, AMBER, 2, [middle - 5, 52], [middle, 47], [middle + 5, 52]);
  for (const { fighter, place, span } of others) badge(pen, fighter, pinned(place), 37, Boolean(span));
  if (!stirring) return;
  write(pen, "!", pinned(stirring), 37, AMBER);
  const spot = camera.project(stirring);
  if (!spot) return;
  const r = Math.max(14, Math.min(90, spot.scale * 3.5));
  for (const dx of [-r, r]) {
    for (const dy of [-r, r]) line(pen, AMBER, 2, [spot.x + dx / 2, spot.y + dy], [spot.x + dx, spot.y + dy], [spot.x + dx, spot.y + dy / 2]);
  }
}

/** `from` and `to` are points on the two fighters, or null for one who is out of sight. */
export function drawShot(pen, camera, { event, from, to, atViewer }, share, still) {
  const landed = event.hit && !event.blocked;
  pen.globalAlpha = Math.min(1, 2 * (1 - share));
  if (from && to && !still && share < 0.5) {
    const end = landed ? to : [to[0] + 1.5, to[1] + 1.5, to[2] + 1.5];
    const spots = Array.from({ length: 17 }, (_, i) => camera.project(between(from, end, Math.min(1, Math.max(0, share * 4 - 1 + i / 16)))));
    const points = spots.filter(Boolean).map(({ x, y }) => [x, y]);
    line(pen, "rgb(255 160 50 / 45%)", 8, ...points);
    line(pen, "#fff3d0", 2.5, ...points);
  }
  const { width, height } = camera;
  if (atViewer && landed && !still) glow(pen, camera, width / 2, height / 2, Math.hypot(width, height) / 2, "rgb(200 20 30 / 0%)", "rgb(200 20 30 / 60%)");
  const spot = atViewer ? { x: width / 2, y: height * 0.75 } : to && camera.project(to);
  if (spot) {
    if (landed && !atViewer && !still) glow(pen, camera, spot.x, spot.y, 10 + spot.scale * 3 * share, "#fff3d0", "rgb(255 140 40 / 0%)");
    const word = event.blocked ? "Blocked" : landed ? "Hit" : "Miss";
    const y = spot.y - (still ? 0 : 26 * share);
    plate(pen, spot.x, y, word.length * 9 + 14, 22);
    write(pen, word, spot.x, y + 1, landed ? AMBER : TEXT, 16);
  }
  pen.globalAlpha = 1;
}

function glow(pen, camera, x, y, radius, inner, outer) {
  const gradient = pen.createRadialGradient(x, y, radius * 0.3, x, y, radius);
  gradient.addColorStop(0, inner);
  gradient.addColorStop(1, outer);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, camera.width, camera.height);
}
