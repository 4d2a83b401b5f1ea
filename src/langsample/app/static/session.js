// The sample under review, as the server last described it.

import { ask, inTurn } from "./api.js";
import { warn } from "./dom.js";

export const session = { id: null, revision: 0, lines: [], results: null, can_undo: false, can_redo: false };
const listeners = [];

export const onChange = (listener) => listeners.push(listener);
export const get = (path) => ask("GET", `samples/${session.id}/${path}`);

// `lines` replace those named by `splice`. A line that is not speech is null.
export async function receive({ splice, lines, ...rest }) {
  const [start, removed] = rest.id ? [0, session.lines.length] : splice;
  session.lines = [...session.lines.slice(0, start), ...lines, ...session.lines.slice(start + removed)];
  Object.assign(session, rest);
  for (const listener of listeners) await listener(start, removed, lines.length);
}

// Run a request that names the revision shown. If that is out of date, catch up instead.
export function ifCurrent(job) {
  return inTurn(() => job(`revision=${session.revision}`).catch(async (error) => {
    if (error.status !== 409) throw error;
    document.querySelector("#editor").close();
    await receive(await ask("GET", `samples/${session.id}`));
    warn("This sample was changed in another tab. It is now up to date here; please try again.");
  }));
}

// `describe` is called when the action's turn comes, so that quick keys act on what is then shown.
export function act(describe, then = () => {}) {
  return ifCurrent(async (revision) => {
    const action = describe();
    if (!action) return;
    warn("");
    const update = await ask("POST", `samples/${session.id}/actions?${revision}`, action);
    then();
    await receive(update);
  });
}
