// Draw one coded utterance for someone who has forgotten SALT.

import { element } from "./dom.js";

const unseen = (text) => element("span", { class: "visually-hidden" }, text);
const style = (name, automatic) => (automatic ? `${name} automatic` : name);

function mark({ error, correction, reason, automatic }, prefix = "→") {
  const kind = style(error ? "mark" : "mark neutral", automatic);
  if (!error || !correction) return element("span", { class: kind }, correction ? `${reason}: “${correction}”` : reason);
  return element("span", { class: kind }, `${prefix} ${correction} `, element("small", {}, reason));
}

function word(piece, before, after) {
  if (piece.kind === "omitted") return [mark({ ...piece.marks[0], correction: piece.stem }, "+")];
  if (piece.kind === "comment") return [element("span", { class: "comment" }, `[${piece.stem}]`)];
  if (piece.maze) {
    const text = `${before?.maze ? "" : "("}${piece.stem}${piece.ending}${after?.maze ? "" : ")"}`;
    const label = after?.maze !== piece.maze && unseen(` (${piece.maze})`);
    return [element("span", { class: style("maze", piece.automatic_maze), title: piece.maze }, text, label)];
  }
  const ending = piece.ending && element("span", { class: style("ending", piece.automatic_slash), title: piece.slashes }, piece.ending);
  return [piece.stem, ending, ...piece.marks.flatMap((each) => [" ", mark(each)])];
}

function isAsked(piece, asked) {
  if (!asked || asked.start === null || ["comment", "punctuation"].includes(piece.kind)) return false;
  if (asked.start === asked.stop) return piece.index === asked.start && (piece.kind === "omitted" || !asked.is_error || asked.offered);
  return piece.kind !== "omitted" && asked.start <= piece.index && piece.index < asked.stop;
}

// `asked` is the suggestion under review, whose words are outlined.
export function speech(line, asked) {
  const words = line.pieces.flatMap((piece, i) => [
    i && piece.stem !== "," ? " " : "",
    element("span", { "data-word": piece.index, class: isAsked(piece, asked) && "asked" },
      ...word(piece, line.pieces[i - 1], line.pieces[i + 1])),
  ]);
  return element("span", { class: "speech" }, ...words, line.end, ...line.marks.flatMap((each) => [" ", mark(each)]));
}
