// The first screen: the child, the task and what was said, saved as a draft while she types.

import { ask, inTurn } from "./api.js";
import { $, element, fillList, fillSelect, warn } from "./dom.js";

const form = $("#form");
const PAUSE = 300; // milliseconds of stillness before a draft is saved
const RETRY = 3000;
let draft = null;
let home = null;
let timer = null;
let unsaved = false;
let retrying = false;
let chosen = { task: null, speaker: "" }; // null: as the file says
let tasks = [];
let tasksAge = null;

export async function showStart(sample, about) {
  [draft, home, unsaved, tasksAge] = [sample || null, about, false, null];
  const saved = draft?.form ?? {};
  for (const name of ["text", "age", "name", "dialect"]) form.elements[name].value = saved[name] ?? "";
  form.elements.bilingual.checked = Boolean(saved.bilingual);
  chosen = { task: saved.task ?? null, speaker: saved.speaker ?? "" };
  $("#kept-in").textContent = home.kept_in;
  showSaved();
  await showDraft();
}

function showSaved() {
  const rows = home.samples.map((sample) => {
    const title = sample.title || "Untitled";
    const when = new Date(sample.updated * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return element("li", {},
      element("a", { href: `#sample=${sample.id}` }, title),
      element("span", { class: "hint" }, `${sample.coded ? "coded" : "draft"}, ${when}`),
      element("button", { "aria-label": `Delete ${title}`, click: () => remove(sample.id, title) }, "Delete"));
  });
  $("#saved ul").replaceChildren(...(rows.length ? rows : [element("li", { class: "hint" }, "Nothing yet.")]));
}

function remove(id, title) {
  if (!confirm(`Delete “${title}” for good?`)) return;
  inTurn(async () => {
    await ask("DELETE", `samples/${id}`);
    home = await ask("GET", "home");
    if (draft?.id !== id) return showSaved();
    history.replaceState(null, "", "/");
    return showStart(null, home);
  });
}

async function showTasks() {
  const age = form.elements.age.value.trim() || draft?.preview?.age || "";
  if (age !== tasksAge) {
    const found = await ask("GET", `tasks?age=${encodeURIComponent(age)}`);
    [tasks, tasksAge] = [found.tasks, age];
    $("#age-error").textContent = found.age_error ?? "";
    const choice = (name, title, hint) => element("label", {},
      element("input", { type: "radio", name: "task", value: name }), title,
      hint && element("span", { class: "hint" }, hint));
    const peers = (task) => (task.has_peers === null ? "" : task.has_peers ? "✓ Has peers at this age. " : "No peers at this age. ");
    $("#tasks div").replaceChildren(
      choice("none", "Another task: measures only"),
      ...tasks.map((task) => choice(task.name, task.title, `${peers(task)}Ages ${task.ages}`)));
  }
  const name = chosen.task ?? (draft?.preview?.task || "none");
  form.elements.task.value = name;
  const task = tasks.find((each) => each.name === name);
  $("#how").textContent = task ? `How to elicit it: ${task.how}` : "Choose a task to see how to elicit it.";
}

async function showDraft() {
  const preview = draft?.preview;
  form.elements.text.hidden = Boolean(preview?.file);
  $("#uploaded").hidden = !preview?.file;
  $("#uploaded b").textContent = preview?.file ?? "";
  form.elements.age.placeholder = preview?.age ? `${preview.age} (file)` : "e.g. 5;7";
  $("#who").hidden = !(preview?.speakers.length > 1 || preview?.speakers.length && !preview.target);
  const speakers = (preview?.speakers ?? []).map((s) => [s.id, `${s.id}: “${s.says}”`]);
  fillSelect(form.elements.speaker, [["", "Choose"], ...speakers], preview?.target ?? "");
  fillList($("#draft-problems"), preview?.problems ?? []);
  let count = "";
  if (preview?.speakers.length && !preview.target) count = "Choose who the child is.";
  else if (preview) {
    count = `${preview.usable} usable of ${preview.utterances} utterances`;
    count += preview.running ? ", before running text is split." : ".";
  }
  $("#usable").textContent = count;
  await showTasks();
}

async function begin() {
  draft = await ask("POST", "samples");
  home.samples.unshift({ id: draft.id, title: "This sample", updated: Date.now() / 1000 });
  showSaved();
  history.replaceState(null, "", `#sample=${draft.id}`);
}

// If another tab has changed or deleted this draft, this tab's words go on as a draft of their own.
async function change(method, path, body) {
  if (!draft) await begin();
  const attempt = () => ask(method, `samples/${draft.id}/${path}revision=${draft.revision}`, body);
  draft = await attempt().catch(async (error) => {
    if (![404, 409].includes(error.status)) throw error;
    await begin();
    warn("Another tab changed this draft, so yours was saved as a new one.");
    return attempt();
  });
}

async function save() {
  const { text, age, name, dialect, bilingual } = form.elements;
  unsaved = false;
  const values = { text: text.value, age: age.value, name: name.value, dialect: dialect.value };
  await change("PUT", "form?", { ...values, bilingual: bilingual.checked, ...chosen }).catch((error) => {
    unsaved = retrying = true;
    timer = setTimeout(saveDraftNow, RETRY);
    throw error;
  });
  if (retrying) warn("");
  retrying = false;
  await showDraft();
}

export function saveDraftNow() {
  clearTimeout(timer);
  if (unsaved) inTurn(save);
}

function changed() {
  clearTimeout(timer);
  // Choosing a task or an age, only to read about it, leaves no draft behind.
  if (!draft && !form.elements.text.value) return inTurn(showTasks);
  unsaved = true;
  timer = setTimeout(saveDraftNow, PAUSE);
}

function upload(file) {
  if (!file) return;
  if (file.size > home.largest) return warn(home.too_large);
  saveDraftNow();
  inTurn(async () => {
    warn("");
    // What she typed stays a draft of its own, and lends the file neither its name nor its age.
    if (form.elements.text.value.trim()) await showStart(null, await ask("GET", "home"));
    await change("PUT", `file?name=${encodeURIComponent(file.name)}&`, file);
    await save();
  });
}

form.addEventListener("input", ({ target }) => {
  if (target.type === "file") return;
  if (target.name in chosen) chosen[target.name] = target.value;
  changed();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(timer);
  inTurn(async () => {
    if ($("#start").hidden) return;
    warn("");
    if (!draft?.preview?.file && !form.elements.text.value.trim()) throw new Error("Type what the child said, or choose a file.");
    await save();
    $("#code").textContent = "Coding…";
    await ask("POST", `samples/${draft.id}/code?revision=${draft.revision}`).finally(() => {
      $("#code").textContent = "Code the sample";
    });
    $("#start").hidden = true;
    dispatchEvent(new HashChangeEvent("hashchange"));
  });
});
$("#choose-file").addEventListener("click", () => $("#file").click());
$("#file").addEventListener("change", ({ target }) => {
  upload(target.files[0]);
  target.value = "";
});
$("#remove-file").addEventListener("click", () => inTurn(async () => {
  await change("DELETE", "file?");
  await save();
}));
$("#example").addEventListener("click", () => {
  saveDraftNow();
  inTurn(async () => {
    const text = await (await fetch("/static/example.txt")).text();
    await showStart(null, await ask("GET", "home")); // what she had typed stays a draft of its own
    form.elements.text.value = text;
    await save();
  });
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  if (!$("#start").hidden) upload(event.dataTransfer.files[0]);
});
addEventListener("visibilitychange", saveDraftNow);
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
  saveDraftNow();
});
