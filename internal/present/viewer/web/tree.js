// The tree explorer: one or two searches of Analyse's position, node by node and iteration by iteration.

import { onward, remember } from "./address.js";
import { analyseHeading } from "./analyse.js";
import { get, post } from "./api.js";
import { arrowsOf, Board } from "./board.js";
import { button, card, facts, fill, html } from "./dom.js";
import { download } from "./files.js";
import { Line, lineValues } from "./line.js";
import { Notice } from "./notice.js";
import { moveName } from "./outline.js";
import { Pane } from "./pane.js";
import { side } from "./pieces.js";

const legend = () => card("Reading the tree", facts([
  ["Visits", "The playouts or evaluations below the move."],
  ["Mean", "Their mean value, from −1 to 1, for the side that makes the move."],
  ["Prior", "The policy’s chance that the move is best. For a piece that a flip shows, its probability."],
  ["RAVE", "The mean of the playouts in which that side made the move at any later time."],
  ["Explore", "What the selection rule adds to the mean, blended with RAVE’s. It prefers the move with the highest sum."],
  [html("span", { class: "tag waiting" }, "waiting"), "Not admitted to the search yet."],
  [html("span", { class: "tag pruned" }, "pruned"), "Left out for now, as clearly worse than another move."],
  [html("span", { class: "tag proven" }, "proven"), "Its exact value is known."],
  [html("span", { class: "tag chance" }, "chance"), "A flip. Its children are the pieces that it may show."],
  [html("span", { class: "tag transposed" }, "shared"), "A transposition: other moves lead to this position too. The number counts all its visits."],
  ["Burst", "Several iterations in a row below one move, which are backed up together. They make the plots rise in steps."],
  ["Keys", "↑ and ↓ choose a node, → opens it and ← closes it."],
]));

function captionOf({ node, path }) {
  const { turn } = node.board;
  return [
    node.chance ? "A piece is drawn" : turn === "unknown" ? "The first flip is due" : [side(turn), " to move"],
    path && ` after ${path.split(".").map(moveName).join(", ")}`,
  ];
}

const textField = (label, name, onchange) => html("label", { class: "field" }, html("span", {}, label),
  html("input", { type: "text", inputmode: "numeric", name, onchange: ({ target }) => onchange(target.value.normalize("NFKC").trim()) }));

export async function tree(main, values, signal) {
  const line = new Line({ ...values, board: values.board ?? (await get("start", { board: "01" }, signal)) }, signal);
  await line.change();
  const asked = { iterations: 1000, seed: values.seed ?? "1", explain: Boolean(values.step) };

  const board = new Board(signal);
  const [caption, sideBySide] = [html("p", { id: "node", class: "line" }), html("div", { class: "panes" })];
  const [counting, comparing, saving] = [new Notice("count-error"), new Notice("compare-error"), new Notice("save-error")];
  const panes = new Map();
  let onBoard = values.in ?? "a";

  function changed(chooser) {
    onBoard = [...panes.keys()].find((name) => panes.get(name) === chooser) ?? (panes.has(onBoard) ? onBoard : "a");
    const { chosen = { node: { board: line.position }, path: "" }, cursor } = panes.get(onBoard);
    board.show(chosen.node.board, {
      last: chosen.path.split(".").findLast((move) => move.length > 1) ?? line.position.plies.at(-1), arrows: chosen.node.chance ? [] : arrowsOf(chosen.node.children ?? []),
    });
    fill(caption, captionOf(chosen));
    for (const [name, pane] of panes) pane.mark(name === onBoard);
    const ofPanes = [...panes].flatMap(([name, pane]) => [[name, pane.settings.text], [`open-${name}`, pane.open.join(" ")]]);
    remember("tree", {
      n: asked.iterations, seed: asked.seed, step: asked.explain ? 1 : null, ...Object.fromEntries(ofPanes),
      node: cursor, in: onBoard === "a" ? null : onBoard, ...lineValues(line),
    });
  }

  let leaveB;
  async function addPane(name, settings, paneSignal, state = {}) {
    const pane = new Pane(name, { settings, ...state }, { game: line.shown, request: () => asked, changed }, paneSignal);
    await pane.settings.load();
    panes.set(name, pane);
    sideBySide.append(pane.element);
    return pane;
  }

  function addB(settings, state) {
    leaveB = new AbortController();
    return addPane("b", settings, AbortSignal.any([signal, leaveB.signal]), state);
  }

  const compare = html("input", { type: "checkbox", id: "compare", checked: Boolean(values.b) });
  compare.addEventListener("change", () => comparing.attempt(async () => {
    leaveB?.abort();
    panes.get("b")?.element.remove();
    panes.delete("b");
    if (compare.checked) (await addB(panes.get("a").settings.text)).search();
    changed();
  }));

  function ask(changes, toLeaf = true) {
    Object.assign(asked, changes);
    [iterations.control.value, seed.control.value, explain.checked] = [asked.iterations, asked.seed, asked.explain];
    for (const pane of panes.values()) pane.search(toLeaf);
    changed();
  }

  function countOf(text) {
    if (!/^(\d{1,15}|\d{1,3}([, ]\d{3}){1,4})$/.test(text)) throw new Error(`The iterations cannot be “${text}”: want a whole number.`);
    return Number(text.replace(/\D/g, ""));
  }

  const iterations = textField("Iterations", "iterations", (text) => counting.attempt(() => ask({ iterations: countOf(text) })));
  const seed = textField("Seed", "seed", (text) => ask({ seed: text }));
  const explain = html("input", { type: "checkbox", id: "explain", onchange: () => ask({ explain: explain.checked }) });
  const stepButton = (text, label, id, by) => button(text, () => {
    counting.clear();
    const from = by < 0 ? Math.max(...[...panes.values()].map((pane) => pane.reached)) : asked.iterations;
    ask({ iterations: Math.max(1, from + by), explain: by <= 1 });
  }, { id, "aria-label": label, title: label });

  const stateOf = (name) => ({ open: values[`open-${name}`], cursor: name === onBoard ? values.node : "" });
  await addPane("a", values.a ?? "", signal, stateOf("a"));
  if (values.b) await addB(values.b, stateOf("b"));

  fill(main, analyseHeading("tree", onward("analyse", lineValues(line))), html("div", { class: "game explorer" }, board.element, html("div", {},
    html("div", { class: "toolbar" },
      html("div", { class: "controls" },
        stepButton("«", "Back to the first iteration", "restart", -Infinity), stepButton("−1", "One iteration back", "back-1", -1),
        stepButton("+1", "One iteration more", "step-1", 1), stepButton("+10", "Ten iterations more", "step-10", 10),
        stepButton("+1000", "A thousand iterations more", "step-1000", 1000)),
      caption),
    html("div", { class: "controls" }, iterations, seed,
      html("label", { class: "switch" }, explain, "Explain the last iteration"), html("label", { class: "switch" }, compare, "Compare two settings"),
      button("Save game", () => saving.attempt(async () => download("game.txt", await post("record", line.shown, signal))), { id: "save-game" })),
    counting.element, comparing.element, saving.element, sideBySide, legend())));
  if (values.n) await counting.attempt(() => (asked.iterations = countOf(values.n)));
  ask({}, false);
}
