// The meshes of one square of the map. What stops a ray is `solid`, and never leaves its box. What
// does not is `trim`. Far squares have no trim to speak of, and like tiles in a row are one box.

import { MATERIAL as M, Mesh, scatter } from "./mesh.js";

export const CHUNK = 8;

const TINTS = { white: 0xa39d92, red: 0xa8503c, green: 0x5a8440, yellow: 0xa87f48, blue: 0x3f6494, magenta: 0x92749c, cyan: 0x6f97a3 };
const GROUNDS = [
  [/deep water/, M.WATER, 0x123a5c], [/shallows/, M.WATER, 0x2a6f80], [/grass|brush|tree/, M.GRASS, 0x587c3a],
  [/sand/, M.SOIL, 0xc9ad76], [/mud/, M.SOIL, 0x5e4630], [/rubble/, M.SOIL, 0x7d766c], [/gantry/, M.GRATING, 0x66808e],
];
const SURFACES = {
  water: [M.WATER, 0x2a6f80], oil: [M.OIL, 0x14121a], ice: [M.ICE, 0xb4dcec],
  fire: [M.EMBERS, 0x241a16], electricity: [M.SPARKS, 0x1c3c5c],
};
const STEEL = 0x59636e;

const isTree = ({ entry }) => !entry.sight && entry.kind === "cover" && entry.colour === "green";

function groundLook({ entry, level, surface }) {
  const named = SURFACES[surface] ?? GROUNDS.find(([name]) => name.test(entry.name))?.slice(1);
  if (named) return named;
  if (entry.kind === "terrain" && entry.colour !== "white") return [M.SOIL, TINTS[entry.colour]];
  return [level ? M.WOOD : M.PAVING, 0x8c877e];
}

function thingLook(tile) {
  const { kind, name, colour } = tile.entry;
  if (isTree(tile)) return [M.LEAF, 0x3c6c38];
  const byKind = { door: M.DOOR, tank: M.TANK, furniture: M.WOOD, fence: M.WOOD }[kind];
  const material = byKind ?? (/rock|cliff|boulder/.test(name) ? M.ROCK : kind === "cover" && colour === "yellow" ? M.CRATE : M.BRICK);
  return [material, kind === "window" ? TINTS.white : TINTS[colour]];
}

export function tilesOf(world, chunkCol, chunkRow) {
  const tiles = [];
  for (let level = 0; level < world.levels; level++) {
    for (let row = chunkRow * CHUNK; row < (chunkRow + 1) * CHUNK; row++) {
      for (let col = chunkCol * CHUNK; col < (chunkCol + 1) * CHUNK; col++) {
        const tile = world.at(col, row, level);
        if (tile) tiles.push({ ...tile, slab: world.hasSlab(tile), upright: runsSouth(world, tile), rise: rise(world, tile) });
      }
    }
  }
  return tiles;
}

/** Whether a door, window or fence is set in a line that runs north and south. */
function runsSouth(world, { col, row, level, entry }) {
  if (!["door", "window", "fence"].includes(entry.kind)) return false;
  const built = (east, south) => Number(["wall", "door", "window", "fence"].includes(world.at(col + east, row + south, level)?.entry.kind));
  return built(0, -1) + built(0, 1) > built(-1, 0) + built(1, 0);
}

function rise(world, { col, row, level, entry, floor }) {
  if (!["stairs", "ladder"].includes(entry.kind)) return 0;
  return (world.at(col, row, level + 1)?.floor ?? floor + 10) - floor;
}

/** All that a tile's meshes depend on. Being in view is not part of it: the shader dims the rest. */
export const likeness = (tile) =>
  [tile.row, tile.level, tile.entry.name, tile.glyph, tile.floor, tile.top, tile.surface, tile.fume, tile.parted, tile.slab, tile.upright, tile.rise].join();

export function buildChunk(world, tiles, near) {
  const meshes = { solid: new Mesh(), trim: new Mesh(), air: new Mesh() };
  const { size } = world;
  for (let i = 0; i < tiles.length; i++) {
    const tile = tiles[i];
    if (!near && !isTree(tile)) {
      while (tiles[i + 1]?.col === tiles[i].col + 1 && likeness(tiles[i + 1]) === likeness(tile)) i++;
    }
    const plan = [tile.col * size, tile.row * size, (tiles[i].col + 1) * size, (tile.row + 1) * size];
    addFloor(meshes, world, tile, plan);
    if (tile.top > tile.floor) addThing(meshes, tile, plan, near);
    if (near) TRIM[tile.entry.kind]?.(meshes.trim, tile, plan);
  }
  for (const tile of tiles) addAir(meshes.air, world, tile, near);
  return meshes;
}

function addFloor({ solid, trim }, world, tile, plan) {
  const { floor, level } = tile;
  const [material, colour] = groundLook(tile);
  const under = floor - world.picture.optics.slab_feet;
  if (!level) {
    solid.paint(material, colour).lid(...plan, floor);
    solid.paint(M.ROCK, 0x7a6852, 0, world.lowest, floor).sides(...plan, world.lowest - 1, floor);
  } else if (tile.slab) {
    solid.paint(material, colour, level, under, floor).box(...plan, under, floor);
  } else {
    const [x0, z0, x1, z1] = plan;
    trim.paint(M.PLAIN, STEEL, level).box(x0, z0, x1, z0 + 0.4, under, floor).box(x0, z1 - 0.4, x1, z1, under, floor);
    trim.box(x0, z0, x0 + 0.4, z1, under, floor).box(x1 - 0.4, z0, x1, z1, under, floor);
  }
}

function addThing({ solid, trim }, tile, plan, near) {
  const { floor, top, level, col, row } = tile;
  const mesh = (tile.parted ? trim : solid).paint(...thingLook(tile), level, floor, top);
  if (!isTree(tile)) return mesh.box(...plan, floor, top);
  const [x, z, radius] = [(plan[0] + plan[2]) / 2, (plan[1] + plan[3]) / 2, (plan[2] - plan[0]) / 2];
  // A tree screens its whole tile, so it is a cypress with boughs down to the ground.
  const outline = near
    ? [[0, 0.3], [0.05, 1], [0.24, 0.78], [0.22, 1], [0.44, 0.72], [0.42, 0.98], [0.63, 0.62], [0.61, 0.88], [0.8, 0.46], [0.78, 0.66], [1, 0]]
    : [[0, 1], [0.65, 0.85], [1, 0]];
  const rings = outline.map(([up, out]) => [floor + up * (top - floor), out * radius]);
  return mesh.lathe(x, z, rings, { sides: near ? 11 : 5, twist: scatter(col, row), rough: 0.16 });
}

/** Adds boxes to a line across the tile: `from` and `to` are shares of its length. */
function across(mesh, tile, [x0, z0, x1, z1]) {
  const [x, z, size] = [(x0 + x1) / 2, (z0 + z1) / 2, x1 - x0];
  return (from, to, half, low, high) => {
    const heights = [tile.floor + low, tile.floor + high];
    if (tile.upright) mesh.box(x - half, z0 + from * size, x + half, z0 + to * size, ...heights);
    else mesh.box(x0 + from * size, z - half, x0 + to * size, z + half, ...heights);
  };
}

const wooden = (mesh, { entry, level }) => mesh.paint(M.WOOD, TINTS[entry.colour], level);

const TRIM = {
  terrain(mesh, { entry, col, row, level, floor, surface }, [x0, z0, x1]) {
    const spot = (n) => [x0 + (0.1 + 0.8 * scatter(col, row, n)) * (x1 - x0), z0 + (0.1 + 0.8 * scatter(row, col, n + 0.5)) * (x1 - x0), scatter(n, col, row)];
    const strew = (count, add) => Array.from({ length: count }, (_, n) => add(...spot(n)));
    if (/rubble/.test(entry.name)) {
      mesh.paint(M.ROCK, 0x9a9388, level, floor - 2, floor + 9);
      strew(9, (x, z, big) => mesh.lathe(x, z, [[floor, 0.4 + big * 0.7], [floor + 0.2 + big * 0.5, 0.3 + big * 0.5], [floor + 0.3 + big * 0.7, 0]], { sides: 5, twist: big, rough: 0.4 }));
    } else if (/brush/.test(entry.name)) {
      mesh.paint(M.LEAF, 0x587f38, level, floor, floor + 3);
      strew(6, (x, z, big) => mesh.lathe(x, z, [[floor, 0.7], [floor + 0.8, 1.3 + big / 2], [floor + 1.6 + big, 0.9], [floor + 2 + big, 0]], { sides: 7, twist: big, rough: 0.35 }));
    } else if (/grass/.test(entry.name) && !surface) {
      mesh.paint(M.PLAIN, 0x6e9444, level);
      strew(14, (x, z, big) => {
        for (const lean of [-0.2, 0.03, 0.22]) {
          const [dx, dz] = [Math.cos(big * 40), Math.sin(big * 40)];
          const blade = [[x - dx * 0.06, floor, z - dz * 0.06], [x + dx * 0.06, floor, z + dz * 0.06], [x + dx * lean, floor + 0.35 + big * 0.4, z + dz * lean]];
          mesh.face(...blade).face(...blade.reverse());
        }
      });
    }
  },
  fence(mesh, tile, plan) {
    const [bar, { feet }] = [across(wooden(mesh, tile), tile, plan), tile.entry];
    for (let n = 0; n < 6; n++) bar((n + 0.4) / 6, (n + 0.6) / 6, 0.1, 0, feet);
    for (const share of [0.3, 0.8]) bar(0, 1, 0.06, feet * share - 0.15, feet * share + 0.15);
  },
  window(mesh, tile, plan) {
    const [bar, { feet }] = [across(mesh.paint(M.PLAIN, 0x3c4650, tile.level), tile, plan), tile.entry];
    for (const from of [0, 0.32, 0.66, 0.98]) bar(from, from + 0.02, 0.12, feet, feet + 6.6);
    for (const low of [feet, feet + 4.8, feet + 6.6]) bar(0, 1, 0.14, low, low + 0.25);
  },
  door(mesh, tile, plan) {
    if (!tile.entry.sight) return;
    const [bar, { feet }] = [across(wooden(mesh, tile), tile, plan), tile.entry];
    bar(0, 0.06, 0.4, 0, feet);
    bar(0.94, 1, 0.4, 0, feet);
    bar(0.06, 0.94, 0.4, feet - 0.7, feet);
    bar(0.06, 0.085, (plan[2] - plan[0]) * 0.3, 0.2, feet - 0.8);
  },
  furniture(mesh, tile, [x0, z0, x1, z1]) {
    const [x, z, top] = [(x0 + x1) / 2, (z0 + z1) / 2, tile.floor + tile.entry.feet];
    const half = Math.min(tile.entry.feet ** 2 * 0.4, (x1 - x0) * 0.4);
    wooden(mesh, tile).post(x, z, half, top - 0.25, top);
    for (const east of [-0.8, 0.8]) for (const south of [-0.8, 0.8]) mesh.post(x + east * half, z + south * half, 0.12, tile.floor, top - 0.25);
  },
  stairs(mesh, { floor, level, rise: height }, [x0, z0, x1, z1]) {
    const [steps, width] = [12, (x1 - x0) * 0.36];
    for (let n = 0; n < steps; n++) {
      const [z, y, tread] = [z1 - ((n + 1) / steps) * (z1 - z0), floor + ((n + 1) / steps) * height, (z1 - z0) / steps];
      mesh.paint(M.GRATING, 0x8794a0, level).box(x0 + 0.2, z, x0 + width, z + tread, y - 0.25, y);
      mesh.paint(M.PLAIN, 0xd0a038, level).post(x0 + width, z + tread / 2, 0.06, y - height / steps, y + 2.6);
    }
  },
  ladder(mesh, { floor, level, rise: height }, [x0, z0, x1]) {
    const [x, z] = [(x0 + x1) / 2, z0 + 0.6];
    mesh.paint(M.PLAIN, 0xd0a038, level).post(x - 1, z, 0.1, floor, floor + height + 2).post(x + 1, z, 0.1, floor, floor + height + 2);
    const rungs = Math.min(40, Math.round(height));
    for (let n = 1; n <= rungs; n++) mesh.box(x - 1, z - 0.06, x + 1, z + 0.06, floor + (n * height) / rungs - 0.12, floor + (n * height) / rungs);
  },
};

function addAir(mesh, world, tile, near) {
  const { col, row, level, floor, surface } = tile;
  if (!tile.fume && surface !== "fire") return;
  const [x, , z] = world.centre(tile);
  const aside = (n, spread) => (scatter(col, row, n) - 0.5) * world.size * spread;
  if (surface === "fire") {
    mesh.paint(M.FLAME, 0xff7a1c, level);
    for (let n = 0; n < (near ? 9 : 3); n++) {
      const half = 1.4 + scatter(row, col, n) * 1.3;
      mesh.sprite([x + aside(n, 0.8), floor + half * 0.9, z + aside(n + 20, 0.8)], near ? 1.5 : 2.6, half, scatter(n, col, row));
    }
  }
  if (!tile.fume) return;
  const { high } = world.boxes(col, row).find((box) => box.kind === "fume" && box.low === floor);
  const puffs = near ? 8 : 4;
  mesh.paint(M.PUFF, surface === "steam" ? 0xdfe6ea : 0x9a9ca2, level);
  for (let n = 0; n < puffs; n++) {
    const y = floor + (0.12 + (0.62 * n) / (puffs - 1)) * (high - floor);
    mesh.sprite([x + aside(n, 0.45), y, z + aside(n + 20, 0.45)], world.size * 0.72, (high - floor) * 0.42, scatter(n, col, row));
  }
}
