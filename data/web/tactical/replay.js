// Plays a finished fight through the tactical screen's state, while the live game carries on.

import { byId, element, setText } from "../dom.js";
import { notice } from "../log.js";
import { on, send } from "../socket.js";
import { closeList, isListing, showList, tellList } from "./replay_list.js";
import { receiveReels } from "./replay_reel.js";
import { showStory } from "./replay_story.js";
import { withSides } from "./sides.js";
import { emit, set, state } from "./state.js";

const [QUIET_MS, FIRST_LINE_MS, NEXT_LINE_MS, LONGEST_MS] = [250, 900, 250, 2500];
const LONG_STEP = 10;
const [deck, scrubber, playButton, viewChoice, speed] = ["", "-at", "-play", "-view", "-speed"].map((end) => byId(`replay${end}`));

let reel = null;
let at = 0;
let switching = false; // To another view, which takes up at the same step.
let timer = null; // Set while it plays.

const stampOf = ({ turn, segment }) => (reel.rounds ? `${turn}` : `${turn}.${segment}`);
const timeOf = ({ turn, segment }) => (reel.rounds ? `Round ${turn}` : `Turn ${turn}, segment ${segment}`);
const last = () => reel.frames.length - 1;
const announce = (text) => setText(byId("replay-words"), text);

function report(text) {
  if (isListing()) tellList(text);
  else if (reel) setText(byId("replay-notes"), text);
}

export function openReplay(fight, view = "") {
  // The line is evaluated as softcode, and a side may be called anything.
  const sent = send({ line: `+combat/replay ${fight} ${view.replace(/[^\p{L}\p{N} ]/gu, "\\$&")}`.trim() });
  report(sent ? `Making the replay of fight ${fight}…` : "There is no link to the game just now.");
  return sent;
}

function show(index, onward = false) {
  at = Math.max(0, Math.min(index, last()));
  const frame = reel.frames[at];
  // In the order of the live game: what happens, and then the ground that it leaves.
  if (onward) for (const event of frame.events) emit("event", event);
  if (withSides(frame.picture) !== state.picture) set({ picture: withSides(frame.picture) });
  showStory(reel.frames, at, stampOf);
  setText(byId("replay-time"), timeOf(frame));
  scrubber.value = at;
  scrubber.ariaValueText = [timeOf(frame), ...frame.marks].join(". ");
  scrubber.style.setProperty("--share", at / (last() || 1));
  byId("replay-back").ariaDisabled = at === 0;
  byId("replay-on").ariaDisabled = at === last();
  announce(frame.lines.join(" "));
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = null;
  if (playing) {
    const { lines } = reel.frames[at];
    const wait = lines.length ? Math.min(FIRST_LINE_MS + NEXT_LINE_MS * (lines.length - 1), LONGEST_MS) : QUIET_MS;
    timer = setTimeout(() => {
      show(at + 1, true);
      setPlaying(at < last());
    }, wait / speed.value);
  }
  setText(playButton, playing ? "Pause" : reel && at === last() ? "Again" : "Play");
}

function toggle() {
  if (timer === null && at === last()) show(0);
  setPlaying(timer === null && at < last());
}

function goTo(index) {
  show(index, index === at + 1 && index <= last());
  setPlaying(false);
}

function toMark(way) {
  const marked = reel.frames.flatMap((frame, index) => (frame.marks.length && (index - at) * way > 0 ? [index] : []));
  goTo(way > 0 ? (marked[0] ?? last()) : (marked.at(-1) ?? 0));
}

function markButtons() {
  return reel.frames.flatMap(({ marks }, index) => {
    if (!marks.length) return [];
    const label = `${marks.join(", ")}. ${timeOf(reel.frames[index])}`;
    const button = Object.assign(element("button", "", "✕"), { title: label, ariaLabel: label });
    button.style.setProperty("--share", index / (last() || 1));
    button.addEventListener("click", () => goTo(index));
    return [button];
  });
}

function begin(loaded) {
  const fresh = reel?.fight !== loaded.fight;
  // Arrow keys pass through views on their way to the one that is wanted.
  if (!fresh && switching && viewChoice.value !== loaded.view) return openReplay(reel.fight, viewChoice.value);
  const resumeAt = fresh || !switching ? -1 : (reel.frames[at].step ?? -1);
  switching = false;
  reel = loaded;
  closeList();
  deck.hidden = byId("story").hidden = false;
  set({ replaying: true, moves: [], preview: null, picture: null });
  setText(byId("replay-name"), `Fight ${reel.fight}: ${reel.room}`);
  setText(byId("replay-notes"), reel.notes.join(" "));
  viewChoice.replaceChildren(...reel.views.map(({ view, label }) => new Option(label, view)));
  viewChoice.value = reel.view;
  scrubber.max = last();
  byId("replay-marks").replaceChildren(...markButtons());
  show(reel.frames.findLastIndex(({ step }) => step <= resumeAt));
  setPlaying(false);
  if (fresh) playButton.focus();
  announce(`Replay of fight ${reel.fight}, paused. ${reel.notes.join(" ")}`);
}

function close(why) {
  abandon(switching);
  switching = false;
  if (why) closeList();
  if (!reel) return;
  reel = null;
  setPlaying(false);
  deck.hidden = byId("story").hidden = true;
  set({ replaying: false });
  byId("command").focus();
  if (why) notice(why);
}

const abandon = receiveReels({
  listed: (fights) => showList(fights, openReplay),
  loading: (share) => report(`Fetching the replay: ${Math.round(share * 100)}%`),
  loaded: begin,
  refused(problem) {
    switching = false;
    report(problem);
    if (reel) viewChoice.value = reel.view;
  },
});

playButton.addEventListener("click", toggle);
byId("replay-back").addEventListener("click", () => goTo(at - 1));
byId("replay-on").addEventListener("click", () => goTo(at + 1));
byId("replay-close").addEventListener("click", () => close());
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
speed.addEventListener("change", () => setPlaying(timer !== null));
viewChoice.addEventListener("change", () => {
  setPlaying(false);
  if (!switching) switching = openReplay(reel.fight, viewChoice.value);
});

const ANYWHERE = { p: toggle, ",": () => goTo(at - 1), ".": () => goTo(at + 1), "[": () => toMark(-1), "]": () => toMark(1) };
const ON_DECK = {
  escape: () => close(),
  arrowleft: (far) => goTo(at - (far ? LONG_STEP : 1)),
  arrowright: (far) => goTo(at + (far ? LONG_STEP : 1)),
  home: () => goTo(0),
  end: () => goTo(last()),
};

function actionFor({ key, target }) {
  if (target.closest("dialog")) return null;
  if (key === "Escape" && byId("map-key").hidden) return ON_DECK.escape;
  if (target.matches("select, textarea, input:not([type=range])")) return null;
  if (key === " " && target === scrubber) return toggle;
  return ANYWHERE[key.toLowerCase()] ?? (deck.contains(target) && key !== "Escape" ? ON_DECK[key.toLowerCase()] : null);
}

function takeKey(event) {
  const action = reel && !(event.ctrlKey || event.altKey || event.metaKey) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action(event.shiftKey);
}

document.addEventListener("keydown", takeKey, { capture: true });
// A letter picks from a list, and must not carry the focus off to the command line.
for (const choice of [viewChoice, speed]) choice.addEventListener("keydown", (event) => event.stopPropagation());

// It gives way when the player's own fight comes to need them.
const own = { name: null, status: {}, clock: {}, needed: false };
const NEEDED = "The replay has closed, because your own fight needs you.";

function note(news) {
  const { name, status, clock, needed } = Object.assign(own, news);
  own.needed = Boolean(clock.timed === false ? clock.waiting_for.includes(name) : status.fighting);
  if (own.needed && !needed) close(NEEDED);
}

on("Char.Name", ({ name }) => note({ name }));
// A shared scene links to /?replay=7, which opens once its reader has logged in.
let linked = /^[0-9]{1,15}$/.exec(new URLSearchParams(location.search).get("replay") ?? "")?.[0];
on("Char.Name", () => {
  if (linked) openReplay(linked);
  linked = undefined;
});
on("Combat.Status", (status) => note({ status }));
on("Combat.Clock", (clock) => note({ clock }));
on("Combat.Event", ({ type, target_id }) => type === "attack" && target_id === own.status.id && close(NEEDED));
on("closed", () => (switching = false));
