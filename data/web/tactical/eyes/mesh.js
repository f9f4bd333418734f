// Triangles in the making. A vertex is a place, a normal, a colour, and four numbers for its material.

export const FLOATS = 13;

const NAMES = "PLAIN PAVING GRASS SOIL GRATING BRICK ROCK WOOD CRATE DOOR LEAF TANK WATER OIL ICE EMBERS SPARKS ARMOUR GLOW SHADOW PUFF FLAME";
export const MATERIAL = Object.fromEntries(NAMES.split(" ").map((name, number) => [name, number]));

export const rgb = (hex) => [hex >> 16, (hex >> 8) & 255, hex & 255].map((part) => part / 255);

/** The same number from 0 to 1 for the same arguments, so that scenery stays put. */
export function scatter(a, b, c = 0) {
  const wave = Math.sin(a * 127.1 + b * 311.7 + c * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}

export class Mesh {
  data = [];
  #paint = [];

  /** `base` and `top` are the heights between which the material's pattern is laid out. */
  paint(material, colour, level = 0, base = 0, top = 0) {
    this.#paint = [...rgb(colour), material, level, base, top];
    return this;
  }

  /** A flat convex face, anticlockwise from outside. */
  face(...points) {
    const [a, b, c] = points;
    const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    for (let i = 2; i < points.length; i++) {
      for (const point of [a, points[i - 1], points[i]]) this.data.push(...point, ...normal, ...this.#paint);
    }
    return this;
  }

  lid(x0, z0, x1, z1, y) {
    return this.face([x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]);
  }

  sides(x0, z0, x1, z1, low, high) {
    const corners = [[x0, z0], [x0, z1], [x1, z1], [x1, z0]];
    corners.forEach(([x, z], i) => {
      const [nextX, nextZ] = corners[(i + 1) % 4];
      this.face([x, low, z], [nextX, low, nextZ], [nextX, high, nextZ], [x, high, z]);
    });
    return this;
  }

  box(x0, z0, x1, z1, low, high) {
    this.face([x0, low, z0], [x1, low, z0], [x1, low, z1], [x0, low, z1]);
    return this.sides(x0, z0, x1, z1, low, high).lid(x0, z0, x1, z1, high);
  }

  post(x, z, radius, low, high) {
    return this.box(x - radius, z - radius, x + radius, z + radius, low, high);
  }

  /** A turned shape, from rings of [height, radius] going up. `depth` flattens it front to back. */
  lathe(x, z, rings, { sides = 8, depth = 1, twist = 0.5, rough = 0 } = {}) {
    const point = (ring, side) => {
      const angle = ((side + twist) / sides) * 2 * Math.PI;
      const [y, radius] = rings[ring];
      const reach = radius * (1 - rough * scatter(x + ring, z, side % sides));
      return [x + Math.sin(angle) * reach, y, z + Math.cos(angle) * reach * depth];
    };
    for (let ring = 1; ring < rings.length; ring++) {
      for (let side = 0; side < sides; side++) {
        const [a, b, c, d] = [point(ring - 1, side), point(ring - 1, side + 1), point(ring, side + 1), point(ring, side)];
        if (rings[ring - 1][1]) this.face(a, b, c);
        if (rings[ring][1]) this.face(a, c, d);
      }
    }
    return this;
  }

  /** A card that faces the eye. Its normal carries the corner and a seed. */
  sprite(centre, halfWidth, halfHeight, seed) {
    for (const corner of [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]]) {
      this.data.push(...centre, ...corner, seed, ...this.#paint.slice(0, 5), halfWidth, halfHeight);
    }
    return this;
  }
}
