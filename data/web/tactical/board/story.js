// Several turns can arrive at once. They are told one event at a time, on a copy of the last picture,
// which gives way to the newest when the telling ends.

const BEAT = { attack: 620, mended: 520, acted: 420, reaction: 380, afflicted: 240, died: 380, initiative: 120, encounter: 900 };
export const LANDS = 0.6; // How far through its beat an event takes effect.
const UNHURRIED = 6; // More events waiting than this, and the telling speeds up.
const MOST_WAITING = 60;
const HARMS = ["surface", "overheated", "harmed"];
const HEALS = ["healed", "revived"];

export const slotsIn = (text) => text.match(/\b[A-Z]-\d+\b/g) ?? [];

// What an event says over a fighter, and the health that they gain by it.
function upshot(event) {
  const { type, outcome, amount, damage } = event;
  if (type === "attack" && !event.hit) return { text: "Miss", tone: "plain" };
  if (type === "attack") return { text: `-${damage}${outcome === "critical" ? " Critical!" : ""}`, tone: "harm", gain: -damage };
  if (type === "mended" || HEALS.includes(outcome)) return { text: `+${amount}`, tone: "heal", gain: amount };
  if (HARMS.includes(outcome)) return { text: `-${amount}`, tone: "harm", gain: -amount };
  const text = { stunned: "Stunned", lost_turn: "Loses a turn", shielded: "Shield", passed: "Waits", ready: "Ready", camped: "Camp" }[outcome];
  return text ? { text, tone: "plain" } : null;
}

// `announce(slot, {text, tone})` is called as each event takes effect.
export function createStory(announce) {
  let [scene, source, beat, waiting] = [null, null, null, []];
  const fighter = (id) => scene.fighters.find((one) => one.id === id);

  function begin(event, now) {
    const [actor, target] = [fighter(event.who_id), fighter(event.target_id)];
    const length = BEAT[event.type] / Math.max(1, waiting.length / UNHURRIED);
    const turn = scene.order.indexOf(event.who_id);
    if (event.type === "initiative" && turn > 0) scene.order.push(...scene.order.splice(0, turn));
    const element = waiting[0]?.type === "reaction" ? waiting[0].surface : null;
    return { event, actor, target, element, from: actor?.tile, to: target?.tile ?? event.tile, start: now, length, progress: 0, flight: 0 };
  }

  function land({ event, actor, target }) {
    const [subject, said] = [target ?? actor, upshot(event)];
    if (subject && said) {
      subject.health = Math.min(Math.max(subject.health + (said.gain ?? 0), 0), subject.maxhealth);
      announce(subject.tile, said);
    }
    if (actor && event.outcome === "moved") actor.tile = event.tile;
    if (event.type === "reaction" && event.outcome !== "struck") {
      for (const slot of slotsIn(event.tiles)) {
        if (event.now) scene.surfaces[slot] = event.now;
        else delete scene.surfaces[slot];
      }
    }
    if (isFall(event)) scene.fighters = scene.fighters.filter((one) => one !== actor);
  }

  return {
    add(event) {
      if (event.type === "encounter" && event.outcome === "began") [scene, source, beat, waiting] = [null, null, null, []];
      const told = event.type === "encounter" ? event.outcome === "won" : event.type in BEAT;
      if (scene && told) waiting.push(event);
      if (waiting.length > MOST_WAITING) [waiting, source] = [[], null];
    },

    // The scene to draw now, and the beat being told, if any. A player who is already aiming skips the rest.
    at(now, picture, aiming = false) {
      if (aiming && (beat || waiting.length)) [source, beat, waiting] = [null, null, []];
      while (beat || waiting.length) {
        beat ??= begin(waiting.shift(), now);
        beat.progress = Math.min(Math.max(now - beat.start, 0) / beat.length, 1);
        beat.flight = Math.min(beat.progress / LANDS, 1);
        if (beat.flight === 1 && !beat.landed) {
          beat.landed = true;
          land(beat);
        }
        if (beat.progress < 1) return { scene, beat };
        [beat, source] = [null, null];
      }
      if (source !== picture) [scene, source] = [structuredClone(picture), picture];
      return { scene, beat: null };
    },
  };
}

export const isFall = (event) => event.type === "died" || event.outcome === "down";
