// The map's art, painted in chunks that are kept until their tiles or the zoom change.

import { parseTile } from "../tiles.js";
import { box, createStamps, dice, noise, sheet, sidesWhere } from "./brush.js";
import { drawContours, ledges, shadeHills } from "./relief.js";
import { billows, groundOf, onSides, paintFade, paintGround, paintSurface, paintVerge } from "./terrain.js";
import { joins, paintThing, shapeOf, traceShadow } from "./things.js";

const CHUNK = 8;
const VARIANTS = 6;
const FINE_UNIT = 9; // Device pixels a tile, below which edges and contours are lost anyway.
const MOST_PIXELS = 24e6;
// A frame paints about this many small tiles afresh, and more where there is nothing yet to show.
const TILES_A_FRAME = 400, BLANK_TILES_A_FRAME = 4000;
const NIGHT = [6, 10, 18];

function read(picture) {
  const legend = new Map(Object.entries(picture.legend).map(([glyph, entry]) => {
    const thing = { ...entry, shape: shapeOf(entry), ground: groundOf(entry) };
    return [glyph, { ...thing, key: [thing.shape, thing.ground.key, entry.colour, entry.feet, entry.name].join() }];
  }));
  const spills = picture.levels.map(() => new Map());
  for (const [name, surface] of [...Object.entries(picture.surfaces), ...picture.smoke.map((name) => [name, "smoke"])]) {
    const { col, row, level } = parseTile(name), cell = row * picture.width + col;
    spills[level].set(cell, [...(spills[level].get(cell) ?? []), surface]);
  }
  return { picture, legend, spills };
}

function layerOf({ picture, legend, spills }, level) {
  const { tiles, floors } = picture.levels[level];
  const inside = (col, row) => col >= 0 && row >= 0 && col < picture.width && row < picture.height;
  return {
    inside,
    tileAt: (col, row) => legend.get(tiles[row]?.[col]),
    floorAt: (col, row) => floors[row]?.[col] ?? null,
    spillsAt: (col, row) => (inside(col, row) && spills[level].get(row * picture.width + col)) || [],
  };
}

// All that a chunk's art depends on. Shadows and edges reach in from the tiles around it.
function signature({ picture, legend, spills }, level, left, top) {
  const { tiles, floors } = picture.levels[level], from = Math.max(0, left - 2), to = left + CHUNK + 2;
  let glyphs = "", rest = "";
  for (let row = Math.max(0, top - 2); row < Math.min(picture.height, top + CHUNK + 2); row++) {
    glyphs += tiles[row].slice(from, to);
    rest += floors[row].slice(from, to);
    for (let col = from; col < to && spills[level].size; col++) rest += spills[level].get(row * picture.width + col) ?? ".";
  }
  return glyphs.trim() && glyphs + rest + picture.tile_feet + [...new Set(glyphs)].map((glyph) => legend.get(glyph)?.key);
}

function paintChunk(map, level, left, top, unit, stamp) {
  const pen = sheet(CHUNK * unit).getContext("2d"), { inside, tileAt, floorAt, spillsAt } = layerOf(map, level);
  const feet = map.picture.tile_feet, fine = unit >= FINE_UNIT, tiles = [];
  for (let row = top - 1; row <= top + CHUNK; row++) {
    for (let col = left - 1; col <= left + CHUNK; col++) {
      const tile = tileAt(col, row);
      if (!tile) continue;
      const joined = tile.shape ? sidesWhere(col, row, (x, y) => joins(tile, tileAt(x, y))) : 0;
      tiles.push({ col, row, tile, joined, variant: Math.floor(noise(col, row) * VARIANTS) });
    }
  }
  const own = tiles.filter(({ col, row }) => col >= left && row >= top && col < left + CHUNK && row < top + CHUNK);
  const put = ({ col, row }, key, paint, margin) => stamp(pen, key, unit, (col - left) * unit, (row - top) * unit, paint, margin);
  const inTileUnits = (blend, paint) => {
    pen.save();
    pen.globalCompositeOperation = blend;
    pen.setTransform(unit, 0, 0, unit, -left * unit, -top * unit);
    paint();
    pen.restore();
  };
  const spill = (at, airborne) => {
    for (const name of spillsAt(at.col, at.row).filter((name) => billows(name) === airborne)) {
      const stuff = name.split(" ").at(-1);
      const runsOn = (x, y) => spillsAt(x, y).some((other) => other.endsWith(stuff)) || (stuff === "water" && tileAt(x, y)?.ground.texture === "water");
      const joined = airborne ? 0 : sidesWhere(at.col, at.row, runsOn);
      put(at, `spill ${name} ${joined} ${at.variant}`, (art) => paintSurface(art, name, dice(at.variant), joined), airborne ? 0.4 : 0);
    }
  };

  if (level) inTileUnits("source-over", () => tiles.forEach(({ col, row }) => box(pen, "rgba(0,0,0,0.45)", col + 0.3, row + 0.3, 1, 1)));
  for (const at of own) {
    const { col, row, tile: { ground }, variant } = at;
    put(at, ground.key + variant, (art) => paintGround(art, ground, dice(variant)));
    if (fine && !ground.grows) {
      let verge;
      const sides = sidesWhere(col, row, (x, y) => tileAt(x, y)?.ground.grows && (verge = tileAt(x, y).ground));
      if (sides) put(at, `verge ${verge.rgb} ${sides} ${variant % 2}`, (art) => paintVerge(art, verge.rgb, sides, dice(variant % 2)));
    }
    spill(at, false);
    const { under, over } = ledges(floorAt, col, row, feet);
    const brink = over | (level ? sidesWhere(col, row, (x, y) => !tileAt(x, y)) : 0);
    if (under) put(at, `under ${under}`, (art) => paintFade(art, under, NIGHT, 0.85, 0.45));
    if (brink) put(at, `brink ${brink}`, (art) => onSides(art, brink, () => box(art, "rgba(255,226,160,0.8)", 0, 0, 1, 0.06)));
  }
  inTileUnits("source-atop", () => {
    if (!level) shadeHills(pen, floorAt, left, top, CHUNK, feet, 0);
    if (fine) drawContours(pen, floorAt, left, top, CHUNK, feet);
    pen.beginPath();
    for (const { col, row, tile, joined } of tiles) if (tile.shape) traceShadow(pen, tile, joined, col, row);
    pen.fillStyle = "rgba(4,8,22,0.42)";
    pen.fill();
  });
  for (const at of tiles) {
    const { tile, joined } = at, variant = at.variant % 2;
    if (tile.shape) put(at, `${tile.key} ${joined} ${variant}`, (art) => paintThing(art, tile, joined, dice(variant)), tile.shape === "tree" ? 0.3 : 0);
  }
  for (const at of tiles) spill(at, true);
  pen.clearRect((map.picture.width - left) * unit, 0, CHUNK * unit, CHUNK * unit);
  pen.clearRect(0, (map.picture.height - top) * unit, CHUNK * unit, CHUNK * unit);
  for (const at of fine && !level ? own : []) {
    const unknown = sidesWhere(at.col, at.row, (x, y) => inside(x, y) && !tileAt(x, y));
    if (unknown) put(at, `unknown ${unknown}`, (art) => paintFade(art, unknown, NIGHT, 0.9, 0.32));
  }
  return pen.canvas;
}

export function createScenery() {
  const chunks = new Map(), stamp = createStamps();
  let map = null;

  function forgetOldest() {
    let pixels = 0;
    for (const [key, { art }] of [...chunks].reverse()) if ((pixels += (art?.width ?? 0) ** 2) > MOST_PIXELS) chunks.delete(key);
  }

  // Draws one level. False means that some of it is rough or missing, and wants another frame.
  return function draw(pen, picture, level, camera, zooming) {
    if (map?.picture !== picture) {
      if (map?.picture.name !== picture.name) chunks.clear();
      map = read(picture);
    }
    const { unit } = camera, shown = camera.tilesShown(picture), cost = CHUNK ** 2 * (1 + unit ** 2 / 1500);
    let spent = 0, finished = true;
    for (let top = shown.top - (shown.top % CHUNK); top < shown.bottom; top += CHUNK) {
      for (let left = shown.left - (shown.left % CHUNK); left < shown.right; left += CHUNK) {
        const key = `${level} ${left} ${top}`, chunk = chunks.get(key) ?? {};
        if (chunk.map !== map) Object.assign(chunk, { map, wanted: signature(map, level, left, top) });
        chunks.delete(key);
        chunks.set(key, chunk);
        if (!chunk.wanted) continue;
        const changed = chunk.painted !== chunk.wanted;
        if (changed || chunk.unit !== unit) {
          if ((changed || !zooming) && spent < (chunk.art ? TILES_A_FRAME : BLANK_TILES_A_FRAME)) {
            Object.assign(chunk, { art: paintChunk(map, level, left, top, unit, stamp), painted: chunk.wanted, unit });
            spent += cost;
          } else finished = false;
        }
        if (chunk.art) pen.drawImage(chunk.art, camera.x(left), camera.y(top), CHUNK * unit, CHUNK * unit);
      }
    }
    if (spent) forgetOldest();
    return finished;
  };
}
