// Fetches a replay a page at a time, and turns its changes back into whole scenes.

import { on, send } from "../socket.js";

export const PACKAGE = "Combat.Replay";

// What a change does not touch is shared with the scene before, so every scene can be kept.
function changed(value, [key, ...rest], given) {
  if (key === undefined) return given[0];
  const copy = Array.isArray(value) ? [...value] : { ...value };
  if (rest.length || given.length) copy[key] = changed(value[key], rest, given);
  else delete copy[key];
  return copy;
}

function framesOf(text) {
  let scene = {};
  return JSON.parse(text).map(({ changes = [], ...frame }) => {
    for (const [path, ...given] of changes) scene = changed(scene, path, given);
    return { events: [], lines: [], marks: [], ...frame, ...scene };
  });
}

// Returns a way to give up on the one that is coming, or on one that is still being made.
export function receiveReels({ listed, loading, loaded, refused }) {
  let coming = null;
  let unwanted = false;
  on(PACKAGE, (message) => {
    if (message.fights) return listed(message.fights);
    if (unwanted) return void (unwanted = false);
    if (message.problem) {
      coming = null;
      return refused(message.problem);
    }
    if (message.page === 1) coming = { ...message, text: "", page: 0 };
    if (coming?.fight !== message.fight || message.page !== coming.page + 1) return;
    coming.text += message.text;
    coming.page = message.page;
    if (message.page < message.pages) {
      loading(message.page / message.pages);
      send({ gmcp: PACKAGE, data: { page: message.page + 1 } });
      return;
    }
    const { text, ...about } = coming;
    coming = null;
    loaded({ ...about, frames: framesOf(text) });
  });
  on("closed", () => (unwanted = false));
  return (asked) => {
    unwanted ||= asked;
    coming = null;
  };
}
