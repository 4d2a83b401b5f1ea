// The dialog in which one utterance is changed. Each control takes effect at once.

import { inTurn } from "./api.js";
import { $, element, fillSelect, warn } from "./dom.js";
import { act, get, onChange, session } from "./session.js";
import { speech } from "./speech.js";

const dialog = $("#editor");
const SHOWN_WITH_TARGET = ["EW", "EO", "EP", "D"];
let place = 0;
let word = 0;
let state = null;
let choices = null;
let returnTo = () => {};

export function setChoices(home) {
  choices = home;
}

export function openEditor(at, index, whenClosed) {
  inTurn(async () => {
    [place, word, returnTo] = [at, index, whenClosed];
    state = await get(`lines/${place}`);
    show();
    dialog.showModal();
    warn("");
    ($("#words :checked") ?? $("#retype")).focus();
  });
}

function showWord() {
  const chosen = state.words[word];
  $("#word-fields").hidden = !chosen;
  if (!chosen) return;
  set("#said", chosen.text);
  set("#target", chosen.target);
  set("#omitted", state.omitted[word]);
  $("#in-maze").checked = chosen.maze;
  fillSelect($("#slash"), [["", "None"], ...chosen.slashes], chosen.slash);
  fillSelect($("#word-code"), [["", "None"], ...choices.word_codes], chosen.code);
  $("#target").readOnly = Boolean(chosen.code) && !SHOWN_WITH_TARGET.includes(chosen.code);
  $("#split").disabled = word === 0;
}

// An answer to an earlier change must not wipe out what she is typing now.
function set(selector, value) {
  const input = $(selector);
  if (input !== document.activeElement || !input.dataset.typing) input.value = value;
}

function show() {
  const line = session.lines[place];
  const hadFocus = $("#words").contains(document.activeElement);
  word = Math.max(0, Math.min(word, state.words.length - 1));
  $("#editor-line").replaceChildren(speech(line));
  $("#retype-field").hidden = !state.malformed && state.words.length > 0;
  $("#editor-controls").hidden = state.malformed;
  set("#retype", state.malformed ? line.salt : "");
  $("#words div").replaceChildren(...state.words.map(({ text }, i) => element("label", {},
    element("input", { type: "radio", name: "word", value: i, checked: i === word && "" }), text)));
  if (hadFocus) $("#words :checked")?.focus();
  for (const own of dialog.querySelectorAll(".own")) own.hidden = line.speaker !== session.results.target;
  fillSelect($("#speaker"), session.results.speakers.map((id) => [id, id]), line.speaker);
  fillSelect($("#utterance-code"), [["", "None"], ...choices.utterance_codes], state.code);
  set("#omitted-last", state.omitted.at(-1));
  $("#end").value = state.end;
  $("#clauses").value = state.clauses;
  $("#out").checked = state.out;
  showWord();
}

function edit(kind, details, then) {
  const action = { kind, place, word, ...details };
  return act(() => action, then);
}

const edits = {
  "#said": ({ value }) => edit("correct", { text: value }),
  "#retype": ({ value }) => edit("retype", { text: value }),
  "#slash": ({ value }) => edit("slash", { code: value }),
  "#word-code": ({ value }) => edit("word_error", { code: value, target: $("#target").value }),
  "#target": ({ value }) => edit("word_error", { code: $("#word-code").value || "EW", target: value }),
  "#omitted": ({ value }) => edit("omission", { text: value }),
  "#omitted-last": ({ value }) => edit("omission", { word: state.words.length, text: value }),
  "#in-maze": ({ checked }) => edit("maze", { on: checked }),
  "#speaker": ({ value }) => edit("speaker", { code: value }),
  "#end": ({ value }) => edit("end", { code: value }),
  "#utterance-code": ({ value }) => edit("utterance_error", { code: value }),
  "#clauses": ({ value }) => edit("clauses", { code: value }),
  "#out": ({ checked }) => edit("leave_out", { on: checked }),
};
for (const [selector, handle] of Object.entries(edits)) {
  $(selector).addEventListener("input", ({ target }) => (target.dataset.typing = "yes"));
  $(selector).addEventListener("change", ({ target }) => {
    delete target.dataset.typing;
    handle(target).then(() => dialog.open && show()); // a refused edit puts the control back
  });
}
$("#words").addEventListener("change", ({ target }) => {
  word = Number(target.value);
  showWord();
});
$("#split").addEventListener("click", () => edit("split", {}, () => dialog.close()));
$("#join").addEventListener("click", () => edit("join", {}, () => {
  place = session.lines.findLastIndex((line, i) => line && i < place);
}));
$("#close-editor").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => inTurn(() => returnTo(place)));

onChange(async () => {
  if (!dialog.open) return;
  state = await get(`lines/${place}`);
  show();
});
