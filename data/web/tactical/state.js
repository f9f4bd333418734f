// What the tactical screen shows. The live link and the replay player feed it; views read it.

export const state = {
  picture: null,
  cursor: { col: 0, row: 0, level: 0 },
  preview: null,
  moves: [],
  replaying: false,
};

const watchers = new Map();

// Topics are the keys of the state, and "event" for a Combat.Event.
export function watch(topic, watcher) {
  watchers.set(topic, [...(watchers.get(topic) ?? []), watcher]);
}

export function emit(topic, value) {
  for (const watcher of watchers.get(topic) ?? []) watcher(value);
}

// Every change is in place before any watcher runs.
export function set(changes) {
  Object.assign(state, changes);
  for (const [topic, value] of Object.entries(changes)) emit(topic, value);
}
