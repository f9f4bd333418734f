// The login form, and the switch between it and the console.

import { plain } from "./ansi.js";
import { byId } from "./dom.js";
import { takeFarewell } from "./session.js";
import { canResume, on, sendOnceOpen } from "./socket.js";

const NOTE_HINT = "type: note <text>"; // In the answer to a request for a character.
const TERMS_HINT = "To accept these terms and go on, type: agree";
const hasKeyboard = matchMedia("(pointer: fine)");
const message = byId("login-message");
let awaiting = null; // "connect" or "create", until the game answers.

function show(playing) {
  if (document.body.dataset.screen === (playing ? "console" : "login")) return;
  document.body.dataset.screen = playing ? "console" : "login";
  if (hasKeyboard.matches) byId(playing ? "command" : "name").focus();
}

function answer(text) {
  awaiting = null;
  byId("agreeing").hidden = true;
  message.textContent = text;
}

byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  const account = byId("name").value.trim();
  const password = byId("password").value;
  const creating = event.submitter === byId("create");
  // On a line, the rest of such a name would be taken for the password.
  if (creating && !/^[^\s"]+$/.test(account)) return answer("A new name is one word, without quotes.");
  if (!password.trim()) return answer("A password needs more than spaces.");
  byId("password").value = "";
  answer("");
  awaiting = creating ? "create" : "connect";
  if (creating) sendOnceOpen({ line: `create ${account} ${password}` });
  else sendOnceOpen({ gmcp: "Char.Login.Credentials", data: { account, password } });
});

byId("guest").addEventListener("click", () => {
  answer("");
  awaiting = "connect";
  sendOnceOpen({ gmcp: "Char.Login.Credentials", data: { account: "guest", password: "" } });
});

byId("agree").addEventListener("click", () => {
  answer("");
  awaiting = "create";
  sendOnceOpen({ line: "agree" });
});

function showTerms(terms) {
  answer("Read the terms first.");
  byId("terms").textContent = terms;
  byId("agreeing").hidden = false;
  byId("terms").focus();
  byId("agreeing").scrollIntoView({ block: "nearest" });
}

function sendNote() {
  awaiting = "create";
  sendOnceOpen({ line: `note ${byId("note").value}` });
}
byId("send-note").addEventListener("click", sendNote);
byId("note").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  sendNote();
});

// `create` is refused in one plain line. A new link's greeting, which may come first, has several.
on("text", (text) => {
  const reply = plain(text).trim();
  if (awaiting === "create" && reply.endsWith(TERMS_HINT)) showTerms(reply.slice(0, -TERMS_HINT.length).trim());
  if (awaiting !== "create" || reply.includes("\n")) return;
  if (reply.includes(NOTE_HINT)) byId("applying").hidden = false;
  answer(reply.replace(NOTE_HINT, "send a note."));
});
on("Char.Login.Result", (result) => {
  if (result.success) return;
  answer(result.message);
  byId("password").focus();
});
on("Char.Name", ({ name }) => {
  answer("");
  byId("password").value = "";
  document.title = `${name} - ${byId("game-name").textContent}`;
  show(true);
});
on("closed", () => {
  byId("agreeing").hidden = true;
  byId("applying").hidden = true;
  if (awaiting) answer("The game cannot be reached. Try again in a moment.");
});
show(canResume());
answer(takeFarewell());
