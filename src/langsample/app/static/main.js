// Show the screen that the address names: #sample=ID, or else a new sample.

import { ask, inTurn, takeKey } from "./api.js";
import { $, warn } from "./dom.js";
import { showReview } from "./review.js";
import { saveDraftNow, showStart } from "./start.js";

async function route() {
  takeKey();
  $("#editor").close();
  warn("");
  const home = await ask("GET", "home");
  const id = new URLSearchParams(location.hash.slice(1)).get("sample");
  const sample = id && (await ask("GET", `samples/${encodeURIComponent(id)}`).catch((e) => warn(e.message)));
  $("#review").hidden = !sample?.coded;
  $("#start").hidden = Boolean(sample?.coded);
  await (sample?.coded ? showReview(sample, home) : showStart(sample, home));
}

addEventListener("hashchange", () => {
  takeKey();
  saveDraftNow();
  inTurn(route);
});
inTurn(route);
