// Where each fighter is drawn: on their tile, or gliding along the way to it.

import { parseTile } from "../tiles.js";
import { between, headingTo } from "./camera.js";

const STEP_MS = 220;
const LONGEST_MS = 1100;
const LYING = ["out", "dead"];

export class Walkers {
  #walkers = new Map();
  #paths = new Map();

  /** The tiles of a move. It may be told before the picture that shows its end, or after. */
  tell(id, path) {
    this.#paths.set(id, path);
  }

  /** Only those in sight in both pictures glide: nobody slides in from where they were last seen. */
  update(world, now, still) {
    const before = this.#walkers;
    this.#walkers = new Map();
    for (const fighter of world.picture.fighters.filter((one) => !one.stale)) {
      const goal = world.centre(parseTile(fighter.tile));
      goal[1] += fighter.raised ?? 0;
      const walker = before.get(fighter.id) ?? { route: [goal], start: now, ms: 0 };
      if (String(walker.route.at(-1)) !== String(goal)) {
        Object.assign(walker, { route: [locate(walker, now).place, goal], start: now, ms: still ? 0 : STEP_MS * 2 });
      }
      const path = this.#paths.get(fighter.id);
      if (path?.at(-1) === fighter.tile && now - walker.start < Math.min(walker.ms, STEP_MS)) {
        const steps = path.slice(0, -1).map((name) => world.centre(parseTile(name)));
        walker.route = [walker.route[0], ...steps.filter((step) => String(step) !== String(walker.route[0])), goal];
        walker.ms = Math.min(LONGEST_MS, STEP_MS * walker.route.length);
        this.#paths.delete(fighter.id);
      }
      this.#walkers.set(fighter.id, Object.assign(walker, { fighter }));
    }
  }

  /** Pictures do not say which way anyone faces, so the still face their nearest enemy. */
  figures(now) {
    const figures = [...this.#walkers.values()].map((walker) => ({
      fighter: walker.fighter,
      lying: LYING.includes(walker.fighter.state),
      ...locate(walker, now),
    }));
    for (const figure of figures) {
      const away = ({ place }) => Math.hypot(place[0] - figure.place[0], place[2] - figure.place[2]);
      const enemies = figures.filter((other) => other.fighter.side !== figure.fighter.side && !other.lying);
      figure.enemy = enemies.sort((a, b) => away(a) - away(b))[0];
      figure.heading ??= figure.enemy && !figure.lying ? headingTo(figure.place, figure.enemy.place) : 2;
    }
    return figures;
  }
}

function locate({ route, start, ms }, now) {
  if (!ms || now - start >= ms) return { place: route.at(-1), stride: 0, moving: false };
  const share = Math.max(0, now - start) / ms;
  const steps = share * share * (3 - 2 * share) * (route.length - 1);
  const leg = Math.min(Math.floor(steps), route.length - 2);
  const [from, to] = route.slice(leg);
  return { place: between(from, to, steps - leg), heading: headingTo(from, to), stride: Math.sin(steps * 2 * Math.PI) * 0.45, moving: true };
}
