// Feeds the state from the link, and asks the game about tiles and orders.

import { byId } from "../dom.js";
import { on, send } from "../socket.js";
import { canShow } from "./screen.js";
import { withSides } from "./sides.js";
import { emit, set, state, watch } from "./state.js";

const ASK_EVERY_MS = 150; // Questions count against the command rate, which orders need.
const live = { picture: null, moves: [] };

function feed(changes) {
  Object.assign(live, changes);
  if (!state.replaying) set(changes);
}

// Only the latest question is worth asking, so a held key sends few.
function asker(gmcp) {
  let timer;
  return (data, atOnce = false) => {
    clearTimeout(timer);
    if (!data || state.replaying) return;
    if (atOnce) send({ gmcp, data });
    else timer = setTimeout(() => send({ gmcp, data }), ASK_EVERY_MS);
  };
}

export const askAboutTile = asker("Combat.Ask");
export const tryOrder = asker("Combat.Try");

// A mission's last picture stays until the player closes it, goes elsewhere or starts another.
let behind = null;
let room = null;

function closeEnding() {
  if (live.picture?.over) feed({ picture: behind });
}

on("Combat.Picture", (sent) => {
  const picture = canShow(sent) ? withSides(sent) : null;
  behind = picture?.over ? null : picture;
  if (!live.picture?.over || picture?.over) feed({ picture });
});
on("Combat.Fighters", (fighters) => fighters.some(({ yours, fighting, you }) => yours || (you && fighting)) && closeEnding());
on("Room.Info", ({ id }) => {
  if (id !== room) closeEnding();
  room = id;
});
byId("map-close").addEventListener("click", closeEnding);
watch("picture", (picture) => {
  byId("map-over").hidden = !picture?.over;
  document.body.classList.toggle("over", Boolean(picture?.over));
});
on("Combat.Moves", (moves) => feed({ moves }));
on("Combat.Event", (event) => state.replaying || emit("event", event));
// A new login is sent a picture only if there is one.
on("Char.Login.Result", () => feed({ picture: null }));
watch("replaying", (replaying) => replaying || set({ ...live, preview: null }));
