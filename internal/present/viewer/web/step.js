// One iteration of the search, in words.

import { count, facts, html, plural, signed, table } from "./dom.js";
import { moveName } from "./outline.js";

function selection({ path, kept }) {
  const names = path.map(moveName);
  return [names.join(" → "), kept > 0 && html("span", { class: "note" }, ` A burst went on below ${names[kept - 1]}, so the way there was not chosen anew.`)];
}

function admission(updates) {
  const i = updates.findIndex(({ before, after }) => after.move && before.visits === 0);
  if (i < 0) return "No move: all on the path had visits.";
  const [parent, name] = [updates[i - 1], moveName(updates[i].after.move)];
  return parent.expanded ? `${name}, the first child of ${moveName(parent.after.move)}, which was expanded.` : `${name}, which was waiting.`;
}

function source({ source, playouts }) {
  return {
    playouts: playouts > 1 ? `the mean of ${count(playouts)} playouts` : "from one playout", evaluation: "from the evaluation", ending: "as the game is over there",
    proof: "which was proven earlier", transposition: "which another path to that position had found",
  }[source];
}

function updateRow({ before, after, credited, pruned, restored }) {
  const also = [
    after.state === "proven" && before.state !== "proven" && "proven",
    credited > 0 && `RAVE of ${plural(credited, "child", "children")}`,
    pruned && `pruned ${pruned.map(moveName).join(", ")}`, restored && `let ${restored.map(moveName).join(", ")} back in`,
  ];
  return {
    cells: [
      moveName(after.move), `${count(before.visits)} → ${count(after.visits)}`, `${before.visits ? signed(before.mean) : "–"} → ${signed(after.mean)}`,
      also.filter(Boolean).join("; "),
    ],
  };
}

// explanation takes the side whose value the leaf holds.
export function explanation(step, leafSide) {
  const isComparable = step.updates.length > 0;
  return [
    facts([
      ["Selected", html("span", { class: "selected-path" }, selection(step))],
      isComparable && ["Admitted", html("span", { class: "admitted" }, admission(step.updates))],
      ["Value", html("span", { class: "found" }, `${signed(step.value)} for ${leafSide === "unknown" ? "the first player" : leafSide}, ${source(step)}.`)],
    ]),
    isComparable ? table(["Updated", "Visits#", "Mean#", "Also"], step.updates.map(updateRow))
      : html("p", { class: "note" }, "This budget solves an endgame table that a smaller one does not, so the search differs from its start."),
  ];
}
