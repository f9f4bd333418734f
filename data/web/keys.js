// Keys for the maneuvers. In a text field they need a modifier, so that typing is never taken.

import { byId, setText } from "./dom.js";

// On Apple keyboards Option and a number types a character, such as #.
export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "Control" : "Alt";
export const MOVE_KEYS = 9;

function digitOf(event, typing) {
  const held = ["Alt", "Control", "Meta", "AltGraph"].filter((key) => event.getModifierState(key));
  // By position, for layouts whose digits need Shift. Alt and the keypad types character codes.
  if (held.join() === MODIFIER) return event.code.match(/^Digit(\d)$/)?.[1];
  if (held.length || typing || !byId("bare-keys").checked) return undefined;
  return event.key.match(/^\d$/)?.[0];
}

document.addEventListener("keydown", (event) => {
  if (document.body.dataset.screen !== "console" || byId("options").open || event.isComposing) return;
  const typing = event.target === byId("command");
  const digit = digitOf(event, typing);
  if (digit) {
    event.preventDefault();
    if (document.body.classList.contains("replaying")) return;
    if (!event.repeat) (digit === "0" ? byId("cancel") : byId("moves").children[digit - 1])?.click();
  } else if (event.key === "Escape") {
    const controls = byId("tactical").hidden ? "maneuvers" : "field";
    byId(typing ? controls : "command").focus();
  } else if (!typing && /^[^\d\s]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    byId("command").focus();
  }
});

// A click on a button leaves the caret in the command line, and a phone's keyboard up.
document.querySelector("main").addEventListener("mousedown", (event) => {
  if (document.activeElement === byId("command") && event.target.closest(".in-game button")) {
    event.preventDefault();
  }
});

for (const key of document.querySelectorAll(".modifier")) setText(key, MODIFIER);
byId("cancel").ariaKeyShortcuts = `${MODIFIER}+0`;
