// What is laid over the art and changes only with the picture: fog, zones, reach, threat and rulers.

import { chargeLabel, columnName, parseTile } from "../tiles.js";
import { INK, SIDES, box, createStamps, disc, line, polygon, ring, stroke, tag } from "./brush.js";
import { RULER } from "./camera.js";

export const REMEMBERED = "rgba(9,15,34,0.54)";
const BLAST = "#ff7a45";
const stamp = createStamps();

export const paintReach = (pen, far) => {
  box(pen, `rgba(95,216,255,${far ? 0.05 : 0.12})`, 0, 0, 1, 1);
  if (far) ring(pen, "rgba(190,240,255,0.7)", 0.025, 0.5, 0.5, 0.06);
  else disc(pen, "rgba(190,240,255,0.75)", 0.5, 0.5, 0.05);
};

// The enemy's threat and one's own slant opposite ways.
export function paintThreat(pen, hostile) {
  if (hostile) pen.transform(-1, 0, 0, 1, 1, 0);
  for (const x of [-1, -0.5, 0, 0.5, 1]) line(pen, hostile ? "rgba(255,90,100,0.42)" : "rgba(255,181,71,0.42)", 0.05, [x, 0, x + 1, 1]);
}

export function paintMark(pen) {
  line(pen, INK.space, 0.12, [0.36, 0.84, 0.36, 0.16]);
  line(pen, INK.text, 0.05, [0.36, 0.84, 0.36, 0.16]);
  polygon(pen, INK.amber, [0.39, 0.14, 0.84, 0.32, 0.39, 0.5]);
  stroke(pen, INK.space, 0.03);
}

export function paintCharge(pen) {
  disc(pen, INK.space, 0.5, 0.55, 0.3);
  disc(pen, BLAST, 0.5, 0.55, 0.24);
  line(pen, INK.amber, 0.07, [0.6, 0.34, 0.78, 0.12]);
}

export const tilesOn = (names, level) => (names ?? []).map(parseTile).filter((tile) => tile?.level === level);

export function outline(pen, camera, tiles, colour, width, dashes = []) {
  const cellOf = (col, row) => row * 4096 + col, within = new Set(tiles.map(({ col, row }) => cellOf(col, row))), half = camera.unit / 2;
  pen.beginPath();
  for (const tile of tiles) {
    const [x, y] = camera.middle(tile);
    for (const [dx, dy] of SIDES) {
      if (within.has(cellOf(tile.col + dx, tile.row + dy))) continue;
      pen.moveTo(x + (dx - dy) * half, y + (dy - dx) * half);
      pen.lineTo(x + (dx + dy) * half, y + (dy + dx) * half);
    }
  }
  stroke(pen, colour, width * camera.ratio, dashes.map((dash) => dash * camera.ratio));
}

function fillRuns(pen, camera, picture, colour, holds) {
  const { left, right, top, bottom } = camera.tilesShown(picture);
  pen.fillStyle = colour;
  for (let row = top; row < bottom; row++) {
    for (let col = left; col < right; col++) {
      const first = col;
      while (col < right && holds(col, row)) col++;
      if (col > first) pen.fillRect(camera.x(first), camera.y(row), (col - first) * camera.unit, camera.unit);
    }
  }
}

// Unexplored ground is a bare survey grid.
export function drawUnknown(pen, camera, picture) {
  const { left, right, top, bottom } = camera.tilesShown(picture), { unit } = camera, every = Math.ceil(12 / unit);
  const x = camera.x(left), y = camera.y(top), width = (right - left) * unit, height = (bottom - top) * unit;
  box(pen, INK.space, 0, 0, pen.canvas.width, pen.canvas.height);
  if (width <= 0 || height <= 0) return;
  box(pen, "#090f1b", x, y, width, height);
  for (let col = left; col <= right; col++) if (col % every === 0) box(pen, "#111c2e", camera.x(col), y, 1, height);
  for (let row = top; row <= bottom; row++) if (row % every === 0) box(pen, "#111c2e", x, camera.y(row), width, 1);
}

export function drawFog(pen, camera, picture, level) {
  const { tiles, seen } = picture.levels[level];
  fillRuns(pen, camera, picture, REMEMBERED, (col, row) => seen[row][col] === "0" && tiles[row][col] !== " ");
}

// The edge of the reach takes in those who stand in it, or each would be boxed.
function withThoseWithin(tiles, standing) {
  const beside = (tile) => tiles.filter(({ col, row }) => Math.abs(col - tile.col) + Math.abs(row - tile.row) === 1);
  return [...tiles, ...standing.filter((tile) => beside(tile).length > 1)];
}

export function drawMarkings(pen, camera, picture, level) {
  const { unit, ratio } = camera;
  const { left, right, top, bottom } = camera.tilesShown(picture);
  const isShown = ({ col, row }) => col >= left && col < right && row >= top && row < bottom;
  const put = (tiles, key, paint) => tiles.filter(isShown).forEach(({ col, row }) => stamp(pen, key, unit, camera.x(col), camera.y(row), paint));
  const above = picture.levels[level + 1]?.tiles;
  if (above) fillRuns(pen, camera, picture, "rgba(150,200,235,0.13)", (col, row) => above[row][col] !== " ");

  const reach = Object.keys(picture.reach ?? {}), isFar = (name) => picture.reach[name].includes("sprint");
  const near = tilesOn(reach.filter((name) => !isFar(name)), level), far = tilesOn(reach.filter(isFar), level);
  const standing = tilesOn(picture.fighters.map(({ tile }) => tile), level);
  put(near, "near", (art) => paintReach(art, false));
  put(far, "far", (art) => paintReach(art, true));
  put(tilesOn(picture.threat, level), `threat ${picture.threatened}`, (art) => paintThreat(art, picture.threatened));
  if (far.length) outline(pen, camera, withThoseWithin([...near, ...far], standing), "rgba(95,216,255,0.6)", 1, [4, 3]);
  if (near.length) outline(pen, camera, withThoseWithin(near, standing), INK.friend, 1.5);

  for (const [name, names] of Object.entries(picture.zones)) {
    const tiles = tilesOn(names, level);
    if (!tiles.length) continue;
    outline(pen, camera, tiles, "rgba(95,220,154,0.85)", 1.5, [7, 5]);
    const label = tag(name.toUpperCase(), Math.round(10 * ratio), INK.green);
    if (unit >= 12 * ratio) pen.drawImage(label, camera.x(tiles[0].col), camera.y(tiles[0].row) - (label.height >> 1));
  }
  put(tilesOn(picture.marks, level), "mark", paintMark);
  for (const charge of picture.charges ?? []) {
    const struck = tilesOn(charge.blast, level), [tile] = tilesOn([charge.tile], level);
    put(struck, "blast", (art) => box(art, "rgba(255,122,69,0.22)", 0, 0, 1, 1));
    if (struck.length) outline(pen, camera, struck, BLAST, 2, [3, 3]);
    if (!tile) continue;
    put([tile], "charge", paintCharge);
    const label = tag(chargeLabel(charge), Math.round(11 * ratio), BLAST);
    pen.drawImage(label, Math.round(camera.x(tile.col + 0.5) - label.width / 2), camera.y(tile.row) - label.height);
  }
}

// The labels hug the map's edge, and stay on the screen when that has left it.
export function drawRulers(pen, camera, picture, cursor) {
  const { unit, ratio } = camera, size = Math.round(RULER * ratio), shown = camera.tilesShown(picture);
  const x = Math.max(0, camera.x(0) - size), y = Math.max(0, camera.y(0) - size);
  const every = [1, 2, 5, 10, 20].find((step) => step * unit >= 17 * ratio) ?? 20;
  const put = (text, lit, atX, atY) => {
    const label = tag(String(text), Math.round(11 * ratio), lit ? INK.space : INK.quiet, lit ? INK.text : "transparent");
    pen.drawImage(label, Math.round(Math.max(0, atX - label.width / 2)), Math.round(atY - label.height / 2));
  };
  const column = (col, lit) => camera.x(col + 0.5) > x + size && put(columnName(col), lit, camera.x(col + 0.5), y + size / 2);
  const rank = (row, lit) => camera.y(row + 0.5) > y + size && put(row + 1, lit, x + size / 2, camera.y(row + 0.5));
  box(pen, INK.space, x, y, camera.x(shown.right) - x, size);
  box(pen, INK.space, x, y, size, camera.y(shown.bottom) - y);
  for (let col = shown.left; col < shown.right; col++) if (col % every === 0) column(col, false);
  for (let row = shown.top; row < shown.bottom; row++) if ((row + 1) % every === 0) rank(row, false);
  column(cursor.col, true);
  rank(cursor.row, true);
}
