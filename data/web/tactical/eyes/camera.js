// Where the eye is and which way it looks. A heading is in radians, clockwise from north.

const WIDEST = Math.tan((46 * Math.PI) / 180);
const TALLEST = Math.tan((30 * Math.PI) / 180);
const NARROWEST = Math.tan((30 * Math.PI) / 180);
const NEAREST = 0.3;

export const headingTo = (from, to) => Math.atan2(to[0] - from[0], from[2] - to[2]);
export const shortest = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
export const between = (from, to, share) => from.map((value, axis) => value + (to[axis] - value) * share);

export class Camera {
  constructor(eye, heading, pitch, width, height) {
    const [sin, cos, rise, level] = [Math.sin(heading), Math.cos(heading), Math.sin(pitch), Math.cos(pitch)];
    const half = Math.max(NARROWEST, Math.min(WIDEST, (TALLEST * width) / height));
    Object.assign(this, { eye, heading, pitch, width, height, inSmoke: false });
    this.forward = [sin * level, rise, -cos * level];
    this.right = [cos, 0, sin];
    this.up = [-sin * rise, level, cos * rise];
    this.lens = [1 / half, width / height / half];
  }

  #along(axis, point) {
    return axis.reduce((sum, part, i) => sum + part * (point[i] - this.eye[i]), 0);
  }

  /** A point on the screen, with the pixels to a foot there; null behind the eye. */
  project(point) {
    const depth = this.#along(this.forward, point);
    if (depth < NEAREST) return null;
    const scale = (this.lens[0] * this.width) / 2 / depth;
    return { x: this.width / 2 + this.#along(this.right, point) * scale, y: this.height / 2 - this.#along(this.up, point) * scale, scale };
  }
}
