// The room: its name, its exits, and the other fighters in it.

import { byId, element, setText, syncButtons } from "./dom.js";
import { order } from "./input.js";
import { on } from "./socket.js";
import { STATES, stanceOf } from "./vitals.js";

let fighters = [];
let targetId = null;

// Only a mission's fighters say whether they are friends.
function purposeOf({ friend, yours }) {
  if (friend === undefined) return { label: "Target", command: "target" };
  if (yours) return { label: "Choose", command: "+select" };
  return friend ? { label: "Status of", command: "+status" } : { label: "Odds against", command: "+odds" };
}

function fillCard(card, fighter) {
  if (!card.firstChild) card.append(element("b"), " ", element("span", "tag"), " ", element("small"));
  const [name, state, detail] = card.children;
  const engaged = fighter.state === "ok" && fighter.fighting;
  setText(name, fighter.name);
  setText(state, engaged ? "Fighting" : STATES[fighter.state]);
  setText(detail, [fighter.side && `Side: ${fighter.side}`, fighter.tile, fighter.ready && "can act", stanceOf(fighter)].filter(Boolean).join(" · "));
  state.dataset.state = fighter.state;
  card.ariaPressed = fighter.id === targetId;
  card.ariaLabel = [`${purposeOf(fighter).label} ${fighter.name}`, state.textContent, detail.textContent].filter(Boolean).join(", ");
  // By number, since two fighters can share a name.
  card.onclick = () => order(`${purposeOf(fighter).command} ${fighter.id}`);
}

function drawFighters() {
  syncButtons(byId("fighters"), fighters.filter(({ you }) => !you), ({ id }) => id, fillCard);
}

on("Combat.Fighters", (data) => {
  fighters = data;
  drawFighters();
});
on("Combat.Status", (status) => {
  targetId = status.target_id;
  drawFighters();
});
on("Room.Info", (room) => {
  setText(byId("room"), room.name);
  setText(byId("room-kind"), room.combat ?? "");
  document.body.dataset.combat = room.combat;
  syncButtons(byId("exits"), Object.keys(room.exits), String, (button, name) => {
    setText(button, name);
    // An exit named like a command must not run that command.
    button.onclick = () => order(`goto ${name}`);
  });
});
