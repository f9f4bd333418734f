// Height: hill shading, contour lines and the edges of steep drops, for one square of tiles.

import { SIDES, clamp, noise, sheet, stroke } from "./brush.js";

const CONTOURS_A_TILE = 3; // In a rise of one tile's width.
const MOST_CONTOURS = 4;

// One pixel a tile, stretched smooth. `floorAt` gives null where there is no known floor.
export function shadeHills(pen, floorAt, left, top, size, tileFeet, base) {
  const span = size + 2, small = sheet(span).getContext("2d", { willReadFrequently: true });
  const image = small.createImageData(span, span);
  for (let at = 0; at < span * span; at++) {
    const col = left - 1 + (at % span), row = top - 1 + Math.floor(at / span), here = floorAt(col, row);
    if (here === null) continue;
    const near = (dx, dy) => floorAt(col + dx, row + dy) ?? here;
    const slope = (near(1, 0) - near(-1, 0) + near(0, 1) - near(0, -1)) / tileFeet;
    const mottle = (noise(col >> 1, row >> 1) - 0.5) * 0.07;
    const light = clamp(slope * 0.26, -0.45, 0.2) + clamp((here - base) / tileFeet * 0.08, -0.2, 0.13) + mottle;
    image.data.set(light > 0 ? [255, 244, 200, light * 210] : [4, 10, 30, -light * 300], at * 4);
  }
  small.putImageData(image, 0, 0);
  pen.drawImage(small.canvas, left - 1, top - 1, span, span);
}

const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]];

// Marching squares, over the middles of the tiles.
export function drawContours(pen, floorAt, left, top, size, tileFeet) {
  const interval = tileFeet / CONTOURS_A_TILE;
  pen.beginPath();
  for (let row = top - 1; row < top + size; row++) {
    for (let col = left - 1; col < left + size; col++) {
      const feet = CORNERS.map(([dx, dy]) => floorAt(col + dx, row + dy));
      const low = Math.min(...feet), high = Math.max(...feet);
      if (low === high || feet.includes(null) || high - low > interval * MOST_CONTOURS) continue;
      for (let height = (Math.ceil(low / interval - 0.5) + 0.5) * interval; height < high; height += interval) {
        let crossings = 0;
        CORNERS.forEach(([x, y], from) => {
          const to = (from + 1) % 4;
          if (feet[from] > height === feet[to] > height) return;
          const share = (height - feet[from]) / (feet[to] - feet[from]), [toX, toY] = CORNERS[to];
          pen[crossings++ % 2 ? "lineTo" : "moveTo"](col + 0.5 + x + (toX - x) * share, row + 0.5 + y + (toY - y) * share);
        });
      }
    }
  }
  stroke(pen, "rgba(255,238,190,0.36)", 0.03);
}

// The sides on which a tile lies far below its neighbour, and far above it.
export function ledges(floorAt, col, row, tileFeet) {
  const here = floorAt(col, row);
  let under = 0, over = 0;
  SIDES.forEach(([dx, dy], side) => {
    const rise = (floorAt(col + dx, row + dy) ?? here) - here;
    if (rise > tileFeet) under |= 1 << side;
    if (-rise > tileFeet) over |= 1 << side;
  });
  return { under, over };
}
