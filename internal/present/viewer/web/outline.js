// A search tree as a table whose rows open. A path names a node, as in "a1-a2.b3-b3.K".

import { nameOf } from "./board.js";
import { count, html, signed, update } from "./dom.js";
import { describe } from "./pieces.js";

export const pathTo = (path, move) => (path ? `${path}.${move}` : move);

export const parentOf = (path) => path.split(".").slice(0, -1).join(".");

export const isWithin = (path, top) => `${path}.`.startsWith(`${top}.`);

// moveName also takes the piece that a flip shows, and the root's lack of a move.
export const moveName = (move) => (move.length > 1 ? nameOf(move) : move ? describe(move) : "root");

// marksOf returns the classes and words for what sets a node apart.
export const marksOf = (node) => [
  node.state !== "open" && [node.state, node.state === "proven" ? `proven ${signed(node.value)}` : node.state],
  node.chance && ["chance", "chance"],
  node.transposed && ["transposed", `shared, ${count(node.position_visits)}`],
].filter(Boolean);

// figuresOf has a dash for a number that means nothing at the node.
export function figuresOf(node) {
  const isChosenByRule = node.move && node.visits > 0 && !node.outcome && node.state !== "proven";
  return {
    visits: count(node.visits), mean: node.visits ? signed(node.mean) : "–", prior: node.move ? node.prior.toFixed(3) : "–",
    rave: node.rave_visits ? signed(node.rave_mean) : "–", exploration: isChosenByRule ? signed(node.exploration) : "–",
  };
}

function rowsOf(node, path = "", level = 1) {
  return [{ node, path, level }, ...(node.children ?? []).flatMap((child) => rowsOf(child, pathTo(path, child.move), level + 1))];
}

const columns = ["Move", "Visits", "Mean", "Prior", "RAVE", "Explore"];

// Outline reports which node a person chooses, and which they open or close.
export class Outline {
  element = html("div", { class: "scroll outline", onkeydown: (event) => this.#steer(event), onclick: (event) => this.#click(event) });
  #rows = [];
  #onChoose;
  #onToggle;

  constructor(onChoose, onToggle) {
    [this.#onChoose, this.#onToggle] = [onChoose, onToggle];
  }

  // nearest returns the row of a path, or else of its last ancestor that is shown.
  nearest(path) {
    return this.#rows.find((row) => row.path === path) ?? (path ? this.nearest(parentOf(path)) : undefined);
  }

  // show marks the way to traced, if that is a path.
  show(root, traced) {
    this.#rows = rowsOf(root);
    this.element.style.setProperty("--levels", Math.max(...this.#rows.map(({ level }) => level))); // a deep tree is indented less
    const row = ({ node, path, level }) => {
      const name = html("td", {}, html("span", { class: "move" }, moveName(node.move)), marksOf(node).map(([mark, text]) => [" ", html("span", { class: "tag " + mark }, text)]));
      name.style.setProperty("--level", level - 1);
      return html("tr", {
        class: [node.state, node.chance && "chance", node.outcome && "outcome", traced && (!path || isWithin(traced, path)) && "traced"].filter(Boolean).join(" "),
        "data-path": path, tabindex: -1, "aria-level": level, "aria-expanded": node.opens && String(Boolean(node.children)),
      }, name, Object.values(figuresOf(node)).map((figure) => html("td", { class: "number" }, figure)));
    };
    update(this.element, html("table", { role: "treegrid", "aria-label": "The search tree" },
      html("thead", {}, html("tr", {}, columns.map((title, i) => html("th", { class: i > 0 && "number" }, title)))),
      html("tbody", {}, this.#rows.map(row))));
  }

  // mark makes a row the one that Tab reaches, and if it is on the board the selected one.
  mark(path, isOnBoard) {
    const hasFocus = this.element.contains(document.activeElement);
    for (const row of this.element.querySelectorAll("tbody tr")) {
      const isMarked = row.dataset.path === path;
      row.tabIndex = isMarked ? 0 : -1;
      row.ariaSelected = isMarked && isOnBoard;
      if (isMarked && hasFocus) row.focus({ preventScroll: true });
      if (isMarked) this.#reveal(row);
    }
  }

  // It scrolls the table and leaves the page alone.
  #reveal(row) {
    const { element } = this;
    const [lowest, highest] = [row.offsetTop + row.offsetHeight - element.clientHeight, row.offsetTop - element.querySelector("thead").offsetHeight];
    element.scrollTop = Math.max(lowest, Math.min(element.scrollTop, highest));
  }

  #rowOf(event) {
    return this.#rows.find(({ path }) => path === event.target.closest("tr")?.dataset.path);
  }

  // A first click on an open node only chooses it.
  #click(event) {
    const row = this.#rowOf(event);
    if (!row) return;
    const closes = event.target.closest("tr").ariaSelected === "true";
    this.#onChoose(row.path);
    if (!row.node.children || closes) this.#toggle(row);
  }

  #toggle({ node, path }) {
    if (node.opens && path) this.#onToggle(node, path);
  }

  #steer(event) {
    const row = this.#rowOf(event);
    if (!row || event.altKey || event.metaKey || event.ctrlKey) return;
    const at = this.#rows.indexOf(row);
    const go = (i) => this.#rows[i] && this.#onChoose(this.#rows[i].path);
    const action = {
      ArrowUp: () => go(at - 1), ArrowDown: () => go(at + 1), Home: () => go(0), End: () => go(this.#rows.length - 1),
      ArrowRight: () => (row.node.children ? go(at + 1) : this.#toggle(row)),
      ArrowLeft: () => (row.node.children ? this.#toggle(row) : this.#onChoose(parentOf(row.path))),
      Enter: () => this.#toggle(row), " ": () => this.#toggle(row),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
    this.element.scrollIntoView({ block: "nearest" });
  }
}
