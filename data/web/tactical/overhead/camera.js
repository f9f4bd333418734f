// Where the map lies on the canvas, in device pixels. A tile is a whole number of them, and so is
// the map's corner, which keeps every edge sharp.

import { clamp } from "./brush.js";

export const RULER = 18; // CSS pixels, for the row and column labels.
const SMALLEST = 2, LARGEST = 96, LARGEST_FIT = 64;

export function createCamera(canvas) {
  let scale = 32, left = 0, top = 0;
  const camera = {
    ratio: 1,
    get unit() {
      return Math.round(scale);
    },
    x: (col) => Math.round(left) + col * camera.unit,
    y: (row) => Math.round(top) + row * camera.unit,
    middle: ({ col, row }) => [camera.x(col + 0.5), camera.y(row + 0.5)],
    pointAt: (x, y) => ({ col: (x - camera.x(0)) / camera.unit, row: (y - camera.y(0)) / camera.unit }),

    tilesShown({ width, height }, [x, y, across, down] = [0, 0, canvas.width, canvas.height]) {
      const first = camera.pointAt(x, y), last = camera.pointAt(x + across, y + down);
      return {
        left: Math.max(0, Math.floor(first.col)), right: Math.min(width, Math.ceil(last.col)),
        top: Math.max(0, Math.floor(first.row)), bottom: Math.min(height, Math.ceil(last.row)),
      };
    },

    // The map's edge stops at the middle of the canvas, so that it cannot be lost.
    pan({ width, height }, dx, dy) {
      left = clamp(left + dx, canvas.width / 2 - width * camera.unit, canvas.width / 2);
      top = clamp(top + dy, canvas.height / 2 - height * camera.unit, canvas.height / 2);
    },

    zoom(picture, factor, x, y) {
      const { col, row } = camera.pointAt(x, y), least = Math.min(camera.fitting(picture), 16 * camera.ratio);
      scale = clamp(scale * factor, least, LARGEST * camera.ratio);
      camera.pan(picture, x - col * camera.unit - left, y - row * camera.unit - top);
    },

    fitting({ width, height }) {
      const spare = (RULER + 4) * camera.ratio, most = Math.min((canvas.width - spare) / width, (canvas.height - spare) / height);
      return clamp(Math.floor(most), SMALLEST, LARGEST_FIT * camera.ratio);
    },

    // Shows the whole map, or if its tiles would be under `least`, as much as fits around `tile`.
    fit(picture, least = 0, tile = { col: 0, row: 0 }) {
      scale = Math.max(camera.fitting(picture), Math.round(least));
      const ruler = RULER * camera.ratio;
      const place = (room, tiles, at) => {
        const size = tiles * camera.unit, centre = (room + ruler) / 2;
        return size <= room - ruler ? centre - size / 2 : clamp(centre - (at + 0.5) * camera.unit, room - size, ruler);
      };
      left = place(canvas.width, picture.width, tile.col);
      top = place(canvas.height, picture.height, tile.row);
    },

    reveal({ width, height }, { col, row }) {
      const { unit } = camera, ruler = RULER * camera.ratio;
      const shift = (corner, at, tiles, room) => {
        const spare = clamp(Math.floor((room / unit - 3) / 2), 0, 2);
        const from = corner + Math.max(0, at - spare) * unit, to = corner + Math.min(tiles, at + 1 + spare) * unit;
        return from < ruler ? ruler - from : Math.min(0, room - to);
      };
      left += shift(left, col, width, canvas.width);
      top += shift(top, row, height, canvas.height);
    },
  };
  return camera;
}
