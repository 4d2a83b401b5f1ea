// The list of utterances. Only the lines that change are drawn again.

import { $, element } from "./dom.js";
import { openEditor } from "./editor.js";
import { onChange, session } from "./session.js";
import { speech } from "./speech.js";

const list = $("#lines");
let rows = []; // one for each of session.lines
let current = null;
let shares = null; // while a measure is chosen: the share of each line behind it
let tabStop = null;
let changed = [];

function draw(row, line, asked) {
  if (!line) return;
  const text = $("#as-salt").checked ? element("span", { class: "speech salt" }, line.salt) : speech(line, asked);
  row.replaceChildren(element("span", { class: "speaker" }, line.speaker), text, row.lastChild ?? element("span", { class: "hint" }));
  row.classList.toggle("partner", line.speaker !== session.results.target);
}

function annotateRows() {
  rows.forEach((row, place) => {
    const hidden = !session.lines[place] || Boolean(shares && !shares.has(place));
    if (row.hidden !== hidden) row.hidden = hidden;
    const reason = session.results.left_out[place];
    const note = shares?.get(place) ?? (reason ? `left out: ${reason}` : "");
    if (row.lastChild && row.lastChild.textContent !== note) row.lastChild.textContent = note;
  });
  if (!tabStop?.isConnected || tabStop.hidden) makeTabStop(rows.find((row) => !row.hidden));
}

function makeTabStop(row) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = row;
  if (row) row.tabIndex = 0;
}

export function focusLine(place) {
  makeTabStop(rows[place]);
  rows[place]?.focus();
}

// After an undo, bring the line that it changed into view.
export function showChange() {
  if (changed.length > 2) return;
  changed[0]?.scrollIntoView({ block: "nearest" });
  for (const row of changed) row.animate({ backgroundColor: ["#ffe08a", "transparent"] }, 1200);
}

export function showOnly(lines) {
  shares = lines && new Map(lines);
  annotateRows();
}

export function highlight(asked, scroll) {
  const old = rows.indexOf(current?.row);
  current?.row.classList.remove("current");
  if (old >= 0) draw(current.row, session.lines[old]);
  current = asked && { row: rows[asked.place], asked };
  if (!current) return;
  current.row.classList.add("current");
  draw(current.row, session.lines[asked.place], asked);
  if (scroll) current.row.scrollIntoView({ block: "center" });
}

onChange((start, removed, added) => {
  const fresh = session.lines.slice(start, start + added).map((line) => {
    const row = element("li", { tabindex: -1 });
    draw(row, line);
    return row;
  });
  changed = fresh;
  const batch = document.createDocumentFragment();
  fresh.forEach((row) => batch.append(row));
  list.insertBefore(batch, rows[start + removed] ?? null);
  rows.slice(start, start + removed).forEach((row) => row.remove());
  rows = [...rows.slice(0, start), ...fresh, ...rows.slice(start + removed)];
  annotateRows();
});

$("#as-salt").addEventListener("change", () => {
  rows.forEach((row, place) => draw(row, session.lines[place], row === current?.row ? current.asked : null));
});
list.addEventListener("click", ({ target }) => {
  const place = rows.indexOf(target.closest("li"));
  if (place >= 0) openEditor(place, Number(target.closest("[data-word]")?.dataset.word ?? 0), focusLine);
});
list.addEventListener("keydown", (event) => {
  const shown = rows.filter((row) => !row.hidden);
  const at = shown.indexOf(event.target);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: shown.length - 1 }[event.key];
  if (event.key === "Enter") openEditor(rows.indexOf(event.target), 0, focusLine);
  else if (shown[to]) focusLine(rows.indexOf(shown[to]));
  else return;
  event.preventDefault();
});
