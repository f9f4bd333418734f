// An onlooker has neither friends nor foes, so each side gets a look of its own.

/**
 * @typedef {{id: string, side?: string | null, friend?: boolean, hue?: string}} Fighter
 * @typedef {{you?: string | null, fighters: Fighter[]}} Picture
 */

// The first side is drawn as friends are, the second as foes, and the rest in these colours.
const HUES = ["#5fdc9a", "#ffb547", "#d79bff", "#f2f2f2"];

/** @type {WeakMap<Picture, Picture>} */
const made = new WeakMap();

/** @param {Picture | null} picture */
export function withSides(picture) {
  if (!picture || picture.you || picture.fighters.some(({ friend }) => friend)) return picture;
  if (!made.has(picture)) {
    const sides = [...new Set(picture.fighters.map(({ id, side }) => side ?? id))].sort();
    const fighters = picture.fighters.map((fighter) => {
      const at = sides.indexOf(fighter.side ?? fighter.id);
      return { ...fighter, friend: at % 2 === 0, hue: at < 2 ? undefined : HUES[(at - 2) % HUES.length] };
    });
    made.set(picture, { ...picture, fighters });
  }
  return made.get(picture);
}
