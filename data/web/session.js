// Ends a player's session by loading the page anew, so that no module keeps anything of theirs.

import { plain } from "./ansi.js";
import { byId } from "./dom.js";
import { canResume, on } from "./socket.js";
import { forTab } from "./storage.js";

const RETRY_MS = 2000;
const SYSTEM_MARK = "[Game] ";

let begun = canResume();
let ended = false;
let parting = false; // Between a null token and the close, when the game says its last words.

// Why the last session ended. It is shown once.
export function takeFarewell() {
  const farewell = forTab.get("farewell");
  forTab.set("farewell", null);
  return farewell ?? "";
}

function end(farewell) {
  if (ended) return;
  ended = true;
  forTab.set("farewell", farewell);
  for (const key of ["log", "draft", "history", "briefed", "unread"]) forTab.set(key, null);
  document.title = byId("game-name").textContent;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("ended").hidden = false;
}

// Loading while the game is down would leave the browser's own error page.
async function reload() {
  const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  // Not location.reload(), after which a browser may put back what was typed.
  if (answer?.ok) location.replace(location.pathname + location.search);
  else setTimeout(reload, RETRY_MS);
}

// With no link to say QUIT on, the page at least forgets its player.
export function abandonSession() {
  forTab.set("token", null);
  end("You are logged out.");
  reload();
}

on("Char.Name", () => (begun = true));
on("Char.Resume.Token", (data) => {
  parting = !data?.token;
  if (parting) end("You are logged out.");
});
on("text", (text) => {
  if (!parting) return;
  const last = plain(text).trimEnd().split("\n").at(-1);
  if (last.startsWith(SYSTEM_MARK)) forTab.set("farewell", last.slice(SYSTEM_MARK.length));
});
on("Char.Login.Result", ({ success, message }) => {
  if (success || !begun) return;
  end(message);
  reload();
});
on("closed", () => {
  if (!begun || canResume()) return;
  begun = parting = false;
  end("The link was lost. Log in again.");
  reload();
});
