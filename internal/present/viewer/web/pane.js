// One setting of the search, and the tree that it grows.

import { latest, post } from "./api.js";
import { rootHistory } from "./charts.js";
import { button, count, fill, html, plural } from "./dom.js";
import { drawTree } from "./drawing.js";
import { download } from "./files.js";
import { Notice } from "./notice.js";
import { isWithin, moveName, Outline, parentOf } from "./outline.js";
import { Settings } from "./settings.js";
import { explanation } from "./step.js";

function summaryOf({ iterations, nodes, root }, asked) {
  const reason = root.state === "proven" ? "the root is proven" : "the move is forced";
  return [
    `${plural(iterations, "iteration")}, ${plural(nodes, "node")}. Best: `, html("strong", {}, moveName(root.children[0].move)), ".",
    iterations < asked && ` The search has stopped, since ${reason}.`,
  ];
}

export class Pane {
  element;
  settings;
  // open has the paths of the nodes that a person has opened, and cursor that of the node last chosen here.
  open;
  cursor;
  #explorer;
  #signals;
  #request;
  #tree;
  #treeSignal;
  #searching = new Notice();
  #opening = new Notice();
  #outline = new Outline((path) => this.#choose(path), (node, path) => this.#toggle(node, path));
  #summary = html("p", { class: "summary", role: "status" });
  #step = html("div", { class: "iteration" });
  #plots = html("div");
  #command = html("code");
  #results = html("div", { class: "results", hidden: true },
    html("div", {}, this.#outline.element, this.#opening.element,
      html("div", { class: "controls" }, button("Save as SVG", () => this.#save(), { class: "save-tree" }))),
    html("div", {}, this.#step, this.#plots, html("p", { class: "note" }, "The same search of the saved game: ", this.#command)));

  // The explorer gives the game and what all panes ask for, and is told of each choice and change.
  constructor(name, { settings, open = "", cursor = "" }, explorer, signal) {
    [this.#explorer, this.#signals, this.open, this.cursor] = [explorer, latest(signal), open.split(" ").filter(Boolean), cursor];
    this.settings = new Settings(settings, explorer.game, () => {
      explorer.changed();
      this.search();
    }, signal);
    this.element = html("section", { class: "card pane", id: `pane-${name}`, "aria-label": `Setting ${name.toUpperCase()}` },
      html("div", {}, html("h2", {}, `Setting ${name.toUpperCase()}`), this.settings.element),
      html("div", {}, this.#searching.element, this.#summary), this.#results);
  }

  // chosen is the row of the cursor, if there is a tree.
  get chosen() {
    return this.#tree && this.#outline.nearest(this.cursor);
  }

  // reached is below what was asked for if the search has stopped by itself.
  get reached() {
    return this.#tree && !this.#results.ariaBusy ? this.#tree.iterations : this.#explorer.request().iterations;
  }

  mark(isOnBoard) {
    if (this.chosen) this.#outline.mark(this.chosen.path, isOnBoard);
  }

  // The old tree stays, greyed, until the new one comes, so that nothing on the page jumps.
  // With toLeaf, the cursor goes to the leaf of an iteration that is explained.
  search(toLeaf = false) {
    const signal = (this.#treeSignal = this.#signals());
    const request = { ...this.#explorer.game, ...this.#explorer.request(), settings: this.settings.values };
    this.#opening.clear();
    this.#searching.clear();
    this.#searching.attempt(async () => {
      fill(this.#summary, "Searching…");
      this.#results.ariaBusy = true;
      try {
        [this.#tree, this.#request] = [await post("tree", { ...request, open: this.open }, signal), request];
      } catch (error) {
        if (!signal.aborted) this.#show(undefined);
        throw error;
      }
      if (toLeaf && this.#tree.step) this.cursor = this.#tree.step.path.join(".");
      this.#show(this.#tree);
    }, { retry: true });
  }

  #show(tree) {
    [this.#tree, this.#results.hidden, this.#results.ariaBusy] = [tree, !tree, null];
    fill(this.#summary, tree && summaryOf(tree, this.#request.iterations));
    if (tree) {
      const { rules, seed, iterations, settings } = this.#request;
      const flags = Object.entries({ rules, seed, iterations, memory: tree.megabytes, ...settings }).map(([name, value]) => `--${name} ${value}`);
      this.#drawOutline();
      fill(this.#step, tree.step && [
        html("h3", {}, `Iteration ${count(tree.iterations)}`), explanation(tree.step, this.#outline.nearest(tree.step.path.join(".")).node.side),
      ]);
      fill(this.#plots, rootHistory(tree.history));
      fill(this.#command, `bin/experiments analyze ${flags.join(" ")} game.txt`);
    }
    this.#explorer.changed();
  }

  #drawOutline() {
    this.#outline.show(this.#tree.root, this.#tree.step?.path.join("."));
  }

  #choose(path) {
    this.cursor = path;
    this.#explorer.changed(this);
  }

  #toggle(node, path) {
    if (this.#results.ariaBusy) return;
    this.#opening.attempt(async () => {
      const children = node.children ? undefined : (await post("branch", { ...this.#request, open: this.open, path }, this.#treeSignal)).children;
      // A path keeps its ancestors open, so only the deepest are listed.
      const deepest = children ? path : parentOf(path);
      const others = this.open.filter((other) => (children || !isWithin(other, path)) && !isWithin(deepest, other));
      this.open = !deepest || others.some((other) => isWithin(other, deepest)) ? others : [...others, deepest];
      node.children = children;
      this.#drawOutline();
      this.#explorer.changed();
    });
  }

  #save() {
    const [{ root, iterations }, { rules, seed, settings }] = [this.#tree, this.#request];
    download("tree.svg", drawTree(root, [
      `${root.board.squares.match(/..../g).join("/")}, ${root.board.turn} to move, rules ${rules}`,
      `${Object.entries(settings).map((pair) => pair.join("=")).join(" ")}, seed ${seed}, ${plural(iterations, "iteration")}`,
    ]));
  }
}
