// The side panel: the measures, the lines behind one, and the downloads.

import { inTurn, send } from "./api.js";
import { $, element, fillList } from "./dom.js";
import { act, get, ifCurrent, onChange, session } from "./session.js";
import { showOnly } from "./transcript.js";

const DETAILS = ["name", "age", "task", "dialect"];
let chosen = null;

function button(measure) {
  const detail = [measure.working, measure.rank, measure.concern].filter(Boolean).join(" · ");
  const attributes = { class: measure.concern ? "measure concern" : "measure", "data-name": measure.name, "aria-pressed": String(chosen?.name === measure.name) };
  const choose = () => inTurn(() => filterBy(chosen?.name === measure.name ? null : measure));
  return element("button", { ...attributes, click: choose },
    element("span", {}, measure.label), element("b", {}, measure.value), element("span", { class: "hint" }, detail));
}

export async function filterBy(measure) {
  chosen = measure;
  const lines = chosen && (await get(`measures/${chosen.name}`)).lines;
  showOnly(lines);
  $("#filter").hidden = !chosen;
  $("#filter span").textContent = chosen ? `The ${lines.length} utterances behind “${chosen.label}”, each with its share.` : "";
  for (const each of document.querySelectorAll(".measure")) each.setAttribute("aria-pressed", each.dataset.name === chosen?.name);
}

onChange(async () => {
  const { title, bilingual, main, domains, notes } = session.results;
  const all = domains.flatMap(([, measures]) => measures);
  $("#title").textContent = title;
  for (const name of DETAILS) $(`#${name}-now`).value = session.results[name];
  $("#bilingual-now").checked = bilingual;
  $("#main-measures").replaceChildren(...main.map((name) => button(all.find((each) => each.name === name))));
  $("#all-measures").replaceChildren(...domains.flatMap(([name, measures]) => [element("h3", {}, name), ...measures.map(button)]));
  fillList($("#notes"), notes);
  if (chosen) await filterBy(chosen);
});

$("#show-all").addEventListener("click", () => inTurn(() => filterBy(null)));
for (const name of [...DETAILS, "bilingual"]) {
  $(`#${name}-now`).addEventListener("change", ({ target }) => {
    const facts = { [name]: name === "bilingual" ? target.checked : target.value.trim() || null };
    act(() => ({ kind: "details", facts }));
  });
}
$("#downloads").addEventListener("click", ({ target }) => {
  const { format, suffix } = target.dataset;
  if (!format) return;
  ifCurrent(async (revision) => {
    const file = await (await send("GET", `samples/${session.id}/download/${format}?${revision}`)).blob();
    const href = URL.createObjectURL(file);
    const name = `${session.results.title.replace(/\.\w{3,4}$/, "")} ${new Date().toLocaleDateString("sv")}`;
    element("a", { href, download: `${name}.${suffix}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
});
