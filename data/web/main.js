// Each module listens to the link for itself. This one opens it and shows its state.

import "./clock.js";
import "./effects.js";
import "./login.js";
import "./moves.js";
import "./options.js";
import "./scene.js";
import "./tactical/controls.js";
import "./tactical/replay.js";
import "./viewport.js";
import { byId, setText } from "./dom.js";
import { notice } from "./log.js";
import { connect, on } from "./socket.js";

function showLink(state) {
  document.body.dataset.link = state.toLowerCase();
  setText(byId("link"), state);
}

on("open", () => showLink("Connected"));
on("closed", (retrying) => {
  if (document.body.dataset.link === "connected") {
    notice(retrying ? "The link was lost. Reconnecting." : "Disconnected. Log in to play again.");
  }
  showLink(retrying ? "Reconnecting" : "Disconnected");
});
connect();
