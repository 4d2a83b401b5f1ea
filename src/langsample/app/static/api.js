// Talking to the local server. Requests go one at a time, so each builds on the last revision.

import { warn } from "./dom.js";

const KEY = "langsample-key";
const STOPPED = "langsample is not running, so that was not saved. Keep this tab open, and start it again.";
let queue = Promise.resolve();

// The key arrives once, in the address, and then serves every tab of this browser.
export function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    localStorage.setItem(KEY, key);
    history.replaceState(null, "", "/");
  }
}

export async function send(method, path, body) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(KEY)}` };
  if (body && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`/api/${path}`, { method, headers, body }).catch(() => {
    throw new Error(STOPPED);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(error), { status: response.status });
}

export async function ask(method, path, body) {
  return (await send(method, path, body)).json();
}

// Run a job after all those before it, and show its error if it fails.
export function inTurn(job) {
  queue = queue.then(job).catch((error) => warn(error.message));
  return queue;
}
