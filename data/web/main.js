// Each module listens to the link for itself. This one opens it and shows its state.

import "./clicks.js";
import "./clock.js";
import "./conversations.js";
import "./effects.js";
import "./header.js";
import "./keys.js";
import "./log_tools.js";
import "./login.js";
import "./missions.js";
import "./move_list.js";
import "./options.js";
import "./overflow.js";
import "./scene.js";
import "./sheet/dialog.js";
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
