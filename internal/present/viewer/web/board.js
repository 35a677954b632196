// The board, its pieces, and the arrows over it.

import { facts, fill, html, svg } from "./dom.js";

const letters = "KGMRNCPkgmrncp";
const characters = "帥仕相俥傌炮兵將士象車馬包卒";
const kinds = ["king", "guard", "minister", "rook", "knight", "cannon", "pawn"];

// Without a font both characters are drawn as a box, with about the same ink.
function hasChineseFont() {
  const context = html("canvas", { width: 32, height: 32 }).getContext("2d", { willReadFrequently: true });
  context.font = "28px serif";
  const ink = (character) => {
    context.clearRect(0, 0, 32, 32);
    context.fillText(character, 2, 26);
    return context.getImageData(0, 0, 32, 32).data.reduce((sum, value) => sum + value, 0);
  };
  return ink("馬") > 2 * ink("一");
}

export function setUpLetters(box) {
  box.disabled = !hasChineseFont();
  box.checked = box.disabled || localStorage.getItem("letters") === "on";
  if (box.disabled) box.parentElement.title = "No font here has the Chinese characters.";
  const apply = () => document.body.classList.toggle("letters", box.checked);
  box.addEventListener("change", () => {
    localStorage.setItem("letters", box.checked ? "on" : "off");
    apply();
  });
  apply();
}

const colourOf = (letter) => (letters.indexOf(letter) < kinds.length ? "red" : "black");

function describe(letter) {
  if (letter === "-") return "empty";
  return letter === "X" ? "face down" : `${colourOf(letter)} ${kinds[letters.indexOf(letter) % kinds.length]}`;
}

function piece(letter) {
  if (letter === "X") return html("span", { class: "piece covered" });
  return letter !== "-" && html("span", { class: "piece " + colourOf(letter), title: describe(letter) },
    html("span", { class: "character", lang: "zh-Hant" }, characters[letters.indexOf(letter)]), html("span", { class: "letter" }, letter));
}

// The squares, in the order of the server's letters.
const squares = [..."87654321"].flatMap((rank) => [..."abcd"].map((file) => file + rank));

// endsOf takes a move such as b2-b3, or a flip such as b2(n).
const endsOf = (move) => [move.slice(0, 2), move[2] === "-" ? move.slice(3) : move.slice(0, 2)];

// A phone shows the board on its side, with rank 1 on the left.
const sideways = matchMedia("(max-width: 760px)");

function placeOf(square) {
  const [file, rank] = [square.charCodeAt(0) - 97, square[1] - 1];
  return sideways.matches ? [rank, file] : [file, 7 - rank];
}

function arrow({ move, weight, best }) {
  const [[x1, y1], [x2, y2]] = endsOf(move).map(placeOf);
  const length = Math.hypot(x2 - x1, y2 - y1);
  const attributes = { class: best ? "arrow best" : "arrow", opacity: 0.45 + 0.45 * weight };
  if (length === 0) return svg("circle", { ...attributes, cx: x1 + 0.5, cy: y1 + 0.5, r: 0.08 + 0.14 * weight });
  const [shaft, head, tip] = [0.025 + 0.045 * weight, 0.1 + 0.07 * weight, length - 0.2];
  const outline = [[0.25, shaft], [tip - 0.24, shaft], [tip - 0.24, head], [tip, 0]];
  return svg("polygon", {
    ...attributes,
    points: [...outline, ...outline.toReversed().map(([x, y]) => [x, -y])].join(" "),
    transform: `translate(${x1 + 0.5} ${y1 + 0.5}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
  });
}

// Board shows a position. Given its legal moves, it lets a person choose one.
export class Board {
  element = html("div", { class: "board", role: "group", "aria-label": "Board" });
  #cells = new Map(squares.map((square) => [square, html("button", { type: "button", "data-square": square, onclick: () => this.#touch(square) })]));
  #overlay = svg("svg", { "aria-hidden": true });
  #shown;
  #selected;
  #onMove;

  constructor(signal, onMove) {
    this.#onMove = onMove;
    fill(this.element, [...this.#cells.values()], this.#overlay);
    sideways.addEventListener("change", () => this.#shown && this.#draw(), { signal });
  }

  show(position, { last, moves = [], arrows = [] } = {}) {
    if (position !== this.#shown?.position) this.#selected = undefined;
    this.#shown = { position, last, moves, arrows };
    this.#draw();
  }

  #touch(square) {
    const { moves } = this.#shown;
    const move = [`${this.#selected}-${square}`, !this.#selected && `${square}-${square}`].find((candidate) => moves.includes(candidate));
    const movable = moves.some((legal) => legal.startsWith(square) && !legal.endsWith(square));
    this.#selected = !move && movable && square !== this.#selected ? square : undefined;
    this.#draw();
    if (move) this.#onMove(move);
  }

  #draw() {
    const { position, last, moves, arrows } = this.#shown;
    squares.forEach((square, i) => {
      const [cell, letter, [x, y]] = [this.#cells.get(square), position.squares[i], placeOf(square)];
      const marks = {
        last: last && endsOf(last).includes(square),
        movable: !this.#selected && moves.some((move) => move.startsWith(square)),
        selected: square === this.#selected,
        target: moves.includes(`${this.#selected}-${square}`),
      };
      cell.className = Object.keys(marks).filter((mark) => marks[mark]).join(" ");
      cell.style.gridArea = `${y + 1} / ${x + 1}`;
      cell.tabIndex = marks.movable || marks.selected || marks.target ? 0 : -1;
      cell.ariaLabel = `${square}, ${describe(letter)}`;
      fill(cell, html("span", { class: "name" }, square), piece(letter));
    });
    this.#overlay.setAttribute("viewBox", sideways.matches ? "0 0 8 4" : "0 0 4 8");
    fill(this.#overlay, arrows.toReversed().map(arrow)); // the best on top
    this.element.classList.toggle("annotated", arrows.length > 0);
  }
}

export const side = (colour, text = colour) => html("span", { class: "side " + colour }, text);

// positionFacts lists what the squares do not show, and then any more.
export function positionFacts(position, quietLimit, ...more) {
  const taken = (colour) => [...position.captured].filter((letter) => colourOf(letter) === colour).map(piece);
  const tray = (colour) => html("span", { class: "tray" }, taken(colour).length ? taken(colour) : "nothing");
  return facts([
    ["To move", position.turn === "unknown" ? "the first flip decides the colours" : side(position.turn)],
    ["Quiet plies", html("span", { id: "quiet" }, `${position.quiet} of ${quietLimit}`)],
    ["Red has lost", tray("red")],
    ["Black has lost", tray("black")],
    ...more,
  ]);
}
