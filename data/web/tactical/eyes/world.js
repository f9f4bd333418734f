// A picture as space, in feet: x runs east, y up and z south. The boxes are those of docs/play/maps.md.

import { parseTile } from "../tiles.js";

const DEEP = -1e6;
const TIE = 1e-9;

export class World {
  constructor(picture) {
    this.picture = picture;
    this.width = picture.width;
    this.height = picture.height;
    this.size = picture.tile_feet;
    this.levels = picture.levels.length;
    this.surfaces = new Map(Object.entries(picture.surfaces).map(([name, what]) => [this.index(parseTile(name)), what]));
    this.smoke = new Set(picture.smoke.map((name) => this.index(parseTile(name))));
    this.lowest = picture.levels[0].floors.flat().reduce((low, floor) => Math.min(low, floor ?? low), 0);
    this.manned = new Set(picture.fighters.filter((one) => !one.stale).map((one) => this.index(parseTile(one.tile))));
  }

  index({ col, row, level }) {
    return (level * this.height + row) * this.width + col;
  }

  /** What is known of a tile, or null for unknown ground and open air. */
  at(col, row, level) {
    const layer = this.picture.levels[level];
    const glyph = layer?.tiles[row]?.[col];
    const entry = this.picture.legend[glyph];
    if (!entry) return null;
    const floor = layer.floors[row][col];
    const index = this.index({ col, row, level });
    const surface = this.surfaces.get(index);
    return {
      col, row, level, glyph, entry, floor, surface,
      top: floor + (entry.sight ? 0 : entry.feet),
      seen: layer.seen[row][col] === "1",
      fume: this.smoke.has(index) || this.picture.optics.fumes.includes(surface),
      // A thing that one can stand inside does not hide whoever does.
      parted: !entry.sight && entry.walk && this.manned.has(index),
    };
  }

  /** The middle of a tile's floor. */
  centre({ col, row, level }) {
    const floor = this.at(col, row, level)?.floor ?? this.at(col, row, 0)?.floor ?? this.lowest;
    return [(col + 0.5) * this.size, floor, (row + 0.5) * this.size];
  }

  hasSlab({ col, row, level }) {
    return level > 0 && !["stairs", "ladder"].includes(this.at(col, row, level - 1)?.entry.kind);
  }

  boxes(col, row) {
    const { slab_feet: slab, smoke_feet: smoke } = this.picture.optics;
    const boxes = [];
    let ceiling = Infinity;
    for (let level = this.levels - 1; level >= 0; level--) {
      const tile = this.at(col, row, level);
      if (!tile) continue;
      if (tile.fume) boxes.push({ low: tile.floor, high: Math.min(tile.floor + smoke, ceiling), kind: "fume" });
      if (this.hasSlab(tile)) boxes.push({ low: (ceiling = tile.floor - slab), high: tile.floor, kind: "slab" });
      if (!level || tile.top > tile.floor) boxes.push({ low: level ? tile.floor : DEEP, high: tile.top, kind: "thing" });
    }
    return boxes;
  }

  /** The lowest and highest point of an upright line that the eye reaches, or null. */
  showing(eye, [x, soles, z], feet) {
    let spans = [[soles, soles + feet]];
    for (const [boxes, enters, leaves] of this.#crossed(eye[0], eye[2], x, z)) {
      for (const box of boxes) {
        const cast = (height, pick) => eye[1] + pick((height - eye[1]) / Math.max(enters, TIE), (height - eye[1]) / leaves);
        const [low, high] = [cast(box.low, Math.min), cast(box.high, Math.max)];
        spans = spans
          .flatMap(([from, to]) => [[from, Math.min(to, low)], [Math.max(from, high), to]])
          .filter(([from, to]) => to - from > 1e-6);
      }
      if (!spans.length) return null;
    }
    return { low: spans[0][0], high: spans.at(-1)[1] };
  }

  *#crossed(...ends) {
    const [x0, z0, x1, z1] = ends.map((feet) => feet / this.size);
    let [col, row] = [Math.floor(x0), Math.floor(z0)];
    const [east, south] = [x1 >= x0 ? 1 : -1, z1 >= z0 ? 1 : -1];
    const near = Math.abs(Math.floor(x1) - col) <= 1 && Math.abs(Math.floor(z1) - row) <= 1;
    const counts = (box) => box.kind === "slab" || (box.kind === "fume" && !near);
    for (let enters = 0, first = true; enters < 1; first = false) {
      const across = x1 === x0 ? Infinity : (col + (east > 0) - x0) / (x1 - x0);
      const down = z1 === z0 ? Infinity : (row + (south > 0) - z0) / (z1 - z0);
      const leaves = Math.max(TIE, Math.min(across, down, 1));
      const boxes = this.boxes(col, row);
      yield [first || leaves === 1 ? boxes.filter(counts) : boxes, enters, leaves];
      if (leaves < 1 && Math.abs(across - down) < TIE) {
        yield [shared(this.boxes(col + east, row), this.boxes(col, row + south)), leaves, leaves];
      }
      if (across < down + TIE) col += east;
      if (down < across + TIE) row += south;
      enters = leaves;
    }
  }
}

/** A corner is shut only at heights where both its sides are. */
function shared(these, those) {
  return these
    .flatMap((a) => those.map((b) => ({ low: Math.max(a.low, b.low), high: Math.min(a.high, b.high) })))
    .filter(({ low, high }) => low < high);
}
