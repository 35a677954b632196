// The two ways to give Analyse a position: typing it, and placing its pieces.

import { keep, kept } from "./address.js";
import { post } from "./api.js";
import { Board, squares } from "./board.js";
import { button, card, choice, fill, html } from "./dom.js";
import { describe, piece } from "./pieces.js";

// TextBox shows the current position until a person types. Their draft then stays until it is loaded or discarded.
export class TextBox {
  #area = html("textarea", { rows: 10, spellcheck: false, "aria-label": "A board or a record", oninput: () => this.#setDraft(this.#area.value) });
  #state;
  #current = "";
  element;

  // The controls are for a draft. Its notice goes when it does.
  constructor(controls, notice) {
    const discard = button("Discard", () => {
      this.#setDraft(this.#current);
      notice.clear();
    }, { id: "discard" });
    this.#state = html("div", { class: "controls" }, html("span", { class: "note" }, "This text is not loaded yet."), controls, discard);
    this.element = html("div", {}, this.#area, this.#state, notice.element);
  }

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
    if (this.text === text) this.#setDraft(this.#current);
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

// Placer is a board and a palette. What has been placed stays until it is used or cancelled.
export class Placer {
  element = html("div", { class: "game", id: "placer" });
  #board;
  #notice;
  #brush = "K";
  #turn = choice("To move", "turn", [["red", "red"], ["black", "black"]], "red", (turn) => this.#change({ turn }));
  #hidden = html("label", { class: "field" }, html("span", {}, "The face-down pieces, such as KPPc or 帥兵兵包"),
    html("input", { type: "text", name: "hidden", autocapitalize: "off", spellcheck: false, oninput: (event) => this.#change({ hidden: event.target.value }) }));
  #palette = html("div", { class: "palette", role: "group", "aria-label": "The piece to place" }, [..."KGMRNCPXkgmrncp-"].map((letter) =>
    button(piece(letter) || "✕", () => this.#choose(letter), { "data-piece": letter, "aria-label": describe(letter), title: describe(letter) })));

  constructor(signal, controls, notice) {
    this.#board = new Board(signal, null, (square) => this.#place(square));
    this.#notice = notice;
    const clear = button("Clear", () => {
      this.#change({ squares: "-".repeat(squares.length), hidden: "" });
      notice.clear();
    }, { id: "clear" });
    fill(this.element, this.#board.element, card("Place pieces",
      this.#palette, html("p", { class: "note" }, "Choose a piece, then its squares. A second touch takes it off."),
      html("div", { class: "controls" }, this.#turn, this.#hidden, clear), html("div", { class: "controls" }, controls), notice.element));
    this.#choose(this.#brush);
  }

  // file has the server check what is placed, and write it as a board file.
  file(signal) {
    return post("placed", kept("setup"), signal);
  }

  // open goes on with what was placed from the same position, or starts from that position.
  open({ squares, turn, hidden, file }) {
    this.#change(kept("setup")?.from === file ? {} : { squares, hidden, turn: turn === "black" ? turn : "red", from: file });
  }

  focus() {
    this.#palette.querySelector("[aria-pressed=true]").focus({ preventScroll: true });
  }

  discard() {
    keep("setup", null);
    this.#notice.clear();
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
    // Setting it again would break off an input method.
    if (this.#hidden.control.value !== setup.hidden) this.#hidden.control.value = setup.hidden;
    this.#hidden.hidden = !needsHidden(setup);
  }
}
