// The review screen: put each waiting suggestion to the clinician, the least certain first.

import { ask, inTurn } from "./api.js";
import { $, fillList, fillSelect } from "./dom.js";
import { openEditor, setChoices } from "./editor.js";
import { filterBy } from "./measures.js";
import { act, onChange, receive, session } from "./session.js";
import { highlight, showChange } from "./transcript.js";

const SURE = 0.95;
let waiting = [];
let at = 0;
let follow = true; // scroll to the next question, unless she is editing elsewhere

export async function showReview(sample, home) {
  const { tasks } = await ask("GET", "tasks");
  fillSelect($("#task-now"), [["none", "None"], ...tasks.map((task) => [task.name, task.title])], "none");
  setChoices(home);
  [at, follow] = [0, true];
  await filterBy(null);
  await receive(sample);
  fillList($("#problems ul"), sample.problems);
  $("#problems").hidden = !sample.problems.length;
  $("#problems").open = true;
  $("#card").focus();
}

function question(asked) {
  if (!asked && session.results.signed_off) return "Nothing is waiting, and the review is finished.";
  if (!asked) return "Nothing is waiting. Read the transcript for anything missed, then finish the review.";
  return asked.offered ? `Not coded, but possible: ${asked.text}` : asked.text;
}

function showCard() {
  at = waiting.length ? (at + waiting.length) % waiting.length : 0;
  const asked = waiting[at];
  const doubtful = waiting.filter((each) => each.certainty < SURE).length;
  const sureness = asked && `This one: ${Math.min(99, Math.round(100 * asked.confidence))}% likely.`;
  $("#progress").textContent = asked ? `${sureness} Waiting: ${doubtful} doubtful, ${waiting.length - doubtful} near certain.` : "";
  $("#question").textContent = question(asked);
  const pieces = asked ? session.lines[asked.place].pieces.filter((piece) => !["omitted", "punctuation"].includes(piece.kind)) : [];
  $("#context").textContent = asked ? `In: ${pieces.map((piece) => piece.stem + piece.ending).join(" ")}` : "";
  const usable = { dialect: asked?.is_error, undo: session.can_undo, redo: session.can_redo, "accept-rest": asked || !session.results.signed_off };
  $("#accept-rest").textContent = asked ? "Accept all the rest" : "Finish the review";
  // Not `disabled`, which would drop the keyboard's focus when the last one is answered.
  for (const button of document.querySelectorAll("#card button")) {
    button.setAttribute("aria-disabled", !(button.id in usable ? usable[button.id] : asked));
  }
  highlight(asked, follow);
  follow = false;
}

onChange(() => {
  waiting = session.lines.flatMap((line, place) => line?.suggestions.map((each) => ({ ...each, place })) ?? []);
  waiting.sort((a, b) => a.certainty - b.certainty);
  showCard();
});

const isUsable = (id) => $(`#${id}`).getAttribute("aria-disabled") === "false";
const send = (id, details = () => ({})) => () =>
  act(() => isUsable(id) && { kind: id.replace("-", "_"), ...details() }, () => (follow = true));
const asked = () => ({ place: waiting[at].place, suggestion: waiting[at].number });
const move = (by) => () => inTurn(() => {
  [at, follow] = [at + by, true];
  showCard();
});
const commands = {
  accept: send("accept", asked),
  reject: send("reject", asked),
  dialect: send("dialect", asked),
  change: () => inTurn(() => {
    if (waiting[at]) openEditor(waiting[at].place, waiting[at].start ?? 0, () => $("#card").focus());
  }),
  previous: move(-1),
  next: move(1),
  "accept-rest": send("accept-rest"),
  undo: () => send("undo")().then(showChange),
  redo: () => send("redo")().then(showChange),
};
const KEYS = { a: "accept", r: "reject", d: "dialect", c: "change", p: "previous", n: "next", u: "undo", y: "redo" };

for (const [id, command] of Object.entries(commands)) $(`#${id}`).addEventListener("click", command);
addEventListener("keydown", (event) => {
  const typing = event.target.matches("select, textarea, input:not([type=checkbox])");
  if ($("#review").hidden || $("#editor").open || typing || event.altKey) return;
  const key = event.key.toLowerCase();
  const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const id = (event.ctrlKey || event.metaKey ? withControl : KEYS)[key];
  if (!id) return;
  event.preventDefault();
  commands[id]();
});
