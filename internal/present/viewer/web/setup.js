// The two ways to give Analyse a position: typing it, and placing its pieces.

import { keep, kept } from "./address.js";
import { Board, squares } from "./board.js";
import { button, card, choice, fill, html } from "./dom.js";
import { describe, letters, piece } from "./pieces.js";

// TextBox shows the current position until a person types. Their draft then stays until it is loaded or discarded.
export class TextBox {
  #area = html("textarea", { rows: 10, spellcheck: false, "aria-label": "A board or a record", oninput: () => this.#setDraft(this.#area.value) });
  #state = html("div", { class: "controls" },
    html("span", { class: "note" }, "This text is not loaded yet."), button("Discard", () => this.discard(), { id: "discard" }));
  #current = "";
  element = html("div", {}, this.#area, this.#state);

  get text() {
    return kept("draft") ?? this.#current;
  }

  follow(file) {
    this.#current = file;
    this.#render();
  }

  // What is typed while the text loads is a new draft, and stays.
  async submit(load) {
    const { text } = this;
    await load(text);
    if (this.text === text) this.discard();
  }

  discard() {
    this.#setDraft(this.#current);
  }

  #setDraft(text) {
    keep("draft", text === this.#current ? null : text);
    this.#render();
  }

  #render() {
    if (this.#area.value !== this.text) this.#area.value = this.text;
    this.#state.hidden = kept("draft") === null;
  }
}

// With both empty and face-down squares, the board does not tell which pieces are hidden.
const needsHidden = (setup) => setup.squares.includes("X") && setup.squares.includes("-");

function boardFile(setup) {
  const stranger = [...setup.hidden].find((letter) => !(letters + " ,").includes(letter));
  if (needsHidden(setup) && stranger) throw new Error(`“${stranger}” is no piece: the face-down pieces are among ${letters}.`);
  const rows = setup.squares.match(/..../g).map((row, i) => `${8 - i} ${[...row].join(" ")}`);
  const counts = [...letters].map((letter) => setup.hidden.split(letter).length - 1);
  return [...rows, `${setup.turn} to move`, needsHidden(setup) ? counts.join(" ") : ""].join("\n");
}

// Placer is a board and a palette. What has been placed stays until it is used or cancelled.
export class Placer {
  element = html("div", { class: "game", id: "placer" });
  #board;
  #brush = "K";
  #turn = choice("To move", "turn", [["red", "red"], ["black", "black"]], "red", (turn) => this.#change({ turn }));
  #hidden = html("label", { class: "field" }, html("span", {}, "The face-down pieces, such as KPPcc"),
    html("input", { type: "text", name: "hidden", autocapitalize: "off", spellcheck: false, oninput: (event) => this.#change({ hidden: event.target.value }) }));
  #palette = html("div", { class: "palette", role: "group", "aria-label": "The piece to place" }, [..."KGMRNCPXkgmrncp-"].map((letter) =>
    button(piece(letter) || "✕", () => this.#choose(letter), { "data-piece": letter, "aria-label": describe(letter), title: describe(letter) })));

  constructor(signal, controls, notice) {
    this.#board = new Board(signal, null, (square) => this.#place(square));
    const clear = button("Clear", () => this.#change({ squares: "-".repeat(squares.length) }), { id: "clear" });
    fill(this.element, this.#board.element, card("Place pieces",
      this.#palette, html("p", { class: "note" }, "Choose a piece, then its squares. A second touch takes it off."),
      html("div", { class: "controls" }, this.#turn, this.#hidden, clear), html("div", { class: "controls" }, controls), notice.element));
    this.#choose(this.#brush);
    if (this.isOpen) this.#change({});
  }

  get isOpen() {
    return kept("setup") !== null;
  }

  get text() {
    return boardFile(kept("setup"));
  }

  open({ squares, turn, hidden }) {
    this.#change({ squares, hidden, turn: turn === "black" ? turn : "red" });
  }

  close() {
    keep("setup", null);
  }

  #choose(letter) {
    this.#brush = letter;
    for (const item of this.#palette.children) item.ariaPressed = item.dataset.piece === letter;
  }

  #place(square) {
    const [placed, i] = [[...kept("setup").squares], squares.indexOf(square)];
    this.#change({ squares: placed.with(i, placed[i] === this.#brush ? "-" : this.#brush).join("") });
  }

  #change(changes) {
    const setup = { ...kept("setup"), ...changes };
    keep("setup", setup);
    this.#board.show(setup);
    this.#turn.control.value = setup.turn;
    this.#hidden.control.value = setup.hidden;
    this.#hidden.hidden = !needsHidden(setup);
  }
}
