// The room: its name, its exits, and the other fighters in it.

import { byId, element, setText, syncButtons } from "./dom.js";
import { order } from "./input.js";
import { on } from "./socket.js";
import { STATES, stanceOf } from "./vitals.js";

let fighters = [];
let targetId = null;

function fillCard(card, fighter) {
  if (!card.firstChild) card.append(element("b"), " ", element("span", "tag"), " ", element("small"));
  const [name, state, detail] = card.children;
  const engaged = fighter.state === "ok" && fighter.fighting;
  setText(name, fighter.name);
  setText(state, engaged ? "Fighting" : STATES[fighter.state]);
  setText(detail, [fighter.side && `Side ${fighter.side}`, stanceOf(fighter)].filter(Boolean).join(", "));
  state.dataset.state = fighter.state;
  card.ariaPressed = fighter.id === targetId;
  card.ariaLabel = [`Target ${fighter.name}`, state.textContent, detail.textContent].filter(Boolean).join(", ");
  // By number, since two fighters can share a name.
  card.onclick = () => order(`target ${fighter.id}`);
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
  syncButtons(byId("exits"), Object.keys(room.exits), String, (button, name) => {
    setText(button, name);
    // An exit named like a command must not run that command.
    button.onclick = () => order(`goto ${name}`);
  });
});
