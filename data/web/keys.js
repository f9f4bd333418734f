// Keys for the maneuvers. In a text field they need a modifier, so that typing is never taken.

import { byId, setText } from "./dom.js";
import { MODIFIER, useKey } from "./moves.js";
import { backOut } from "./tactical/menu.js";

function keyOf(event, typing) {
  const held = ["Alt", "Control", "Meta", "AltGraph"].filter((key) => event.getModifierState(key));
  // By position, for layouts whose digits need Shift. Alt and the keypad types character codes.
  if (held.join() === MODIFIER) return (event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.match(/^[a-z]$/i)?.[0])?.toLowerCase();
  if (held.length || typing || !byId("bare-keys").checked) return undefined;
  return event.key.match(/^\d$/)?.[0];
}

document.addEventListener("keydown", (event) => {
  if (document.body.dataset.screen !== "console" || document.querySelector("dialog[open]") || event.isComposing) return;
  const typing = event.target.matches("textarea, input:not([type=range])");
  const key = keyOf(event, typing);
  if (key) {
    const still = event.repeat || document.body.classList.contains("replaying");
    if (key === "0" && !still) byId("cancel").click();
    if ((!still && useKey(key)) || /\d/.test(key)) event.preventDefault();
  } else if (event.key === "Escape") {
    const controls = byId("tactical").hidden ? "maneuvers" : "field";
    if (!backOut()) byId(event.target === byId("command") ? controls : "command").focus();
  } else if (!typing && /^[^\d\s]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    byId("command").focus();
  }
});

// A click on a button leaves the caret in the command line, and a phone's keyboard up.
document.querySelector("main").addEventListener("mousedown", (event) => {
  if (document.activeElement === byId("command") && event.target.closest(".in-game button, #new-line, #send")) {
    event.preventDefault();
  }
});

for (const key of document.querySelectorAll(".modifier")) setText(key, MODIFIER);
byId("cancel").ariaKeyShortcuts = `${MODIFIER}+0`;
