// The board of dark chess, and the arrows over it.

import { fill, html, svg } from "./dom.js";
import { describe, piece } from "./pieces.js";

// The squares, in the order of the server's letters.
export const squares = [..."87654321"].flatMap((rank) => [..."abcd"].map((file) => file + rank));

// endsOf takes a move such as b2-b3, or a flip such as b2(n).
const endsOf = (move) => [move.slice(0, 2), move[2] === "-" ? move.slice(3) : move.slice(0, 2)];

// A phone, held either way, shows the board on its side, with rank 1 on the left. board.css has the same query.
const sideways = matchMedia("(width <= 760px), (height <= 560px)");

function placeOf(square) {
  const [file, rank] = [square.charCodeAt(0) - 97, square[1] - 1];
  return sideways.matches ? [rank, file] : [file, 7 - rank];
}

const mostArrows = 6;

// arrowsOf takes a search's moves, best first.
export function arrowsOf(moves) {
  const most = Math.max(1, ...moves.map((move) => move.visits));
  return moves.slice(0, mostArrows).filter((move) => move.visits > 0)
    .map(({ move, visits }, i) => ({ move, weight: Math.sqrt(visits / most), kind: i === 0 ? "best" : "" }));
}

function arrow({ move, weight, kind }) {
  const [[x1, y1], [x2, y2]] = endsOf(move).map(placeOf);
  const length = Math.hypot(x2 - x1, y2 - y1);
  const attributes = { class: `arrow ${kind}`, opacity: 0.45 + 0.45 * weight };
  if (length === 0) return svg("circle", { ...attributes, cx: x1 + 0.5, cy: y1 + 0.5, r: 0.08 + 0.14 * weight });
  const [shaft, head, tip] = [0.025 + 0.045 * weight, 0.1 + 0.07 * weight, length - 0.2];
  const outline = [[0.25, shaft], [tip - 0.24, shaft], [tip - 0.24, head], [tip, 0]];
  return svg("polygon", {
    ...attributes,
    points: [...outline, ...outline.toReversed().map(([x, y]) => [x, -y])].join(" "),
    transform: `translate(${x1 + 0.5} ${y1 + 0.5}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
  });
}

const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Board shows a position. Given its legal moves, it lets a person choose one. With onSquare it reports every touch instead.
export class Board {
  element = html("div", { class: "board", role: "group", "aria-label": "Board", onkeydown: (event) => this.#steer(event) });
  #cells = new Map(squares.map((square) =>
    [square, html("button", { type: "button", "data-square": square, tabindex: -1, onfocus: () => this.#makeTabStop(square) })]));
  #overlay = svg("svg", { "aria-hidden": true });
  #labels = [html("div", { class: "labels rows", "aria-hidden": true }), html("div", { class: "labels columns", "aria-hidden": true })];
  #shown;
  #selected;
  #onMove;

  constructor(signal, onMove, onSquare = (square) => this.#touch(square)) {
    this.#onMove = onMove;
    fill(this.element, this.#labels[0], html("div", { class: "squares" }, [...this.#cells.values()], this.#overlay), this.#labels[1]);
    for (const [square, cell] of this.#cells) cell.addEventListener("click", () => onSquare(square));
    this.#makeTabStop(squares[0]);
    sideways.addEventListener("change", () => this.#shown && this.#draw(), { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && this.#selected && this.#select(undefined), { signal });
  }

  show(position, { last, moves = [], arrows = [] } = {}) {
    if (position !== this.#shown?.position) this.#selected = undefined;
    this.#shown = { position, last, moves, arrows };
    this.#draw();
  }

  #makeTabStop(stop) {
    for (const [square, cell] of this.#cells) cell.tabIndex = square === stop ? 0 : -1;
  }

  // The arrow keys move the focus as the board lies on the screen.
  #steer(event) {
    if (!directions[event.key] || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    const [[x, y], [dx, dy]] = [placeOf(event.target.dataset.square), directions[event.key]];
    this.#cells.get(squares.find((square) => String(placeOf(square)) === String([x + dx, y + dy])))?.focus();
  }

  #touch(square) {
    const { moves } = this.#shown;
    const move = [`${this.#selected}-${square}`, !this.#selected && `${square}-${square}`].find((candidate) => moves.includes(candidate));
    const movable = moves.some((legal) => legal.startsWith(square) && !legal.endsWith(square));
    this.#select(!move && movable && square !== this.#selected ? square : undefined);
    if (move) this.#onMove(move);
  }

  #select(square) {
    this.#selected = square;
    this.#draw();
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
      cell.ariaLabel = `${square}, ${describe(letter)}`;
      cell.ariaPressed = marks.selected || null;
      fill(cell, piece(letter));
    });
    (sideways.matches ? ["abcd", "12345678"] : ["87654321", "abcd"]).forEach((names, i) => fill(this.#labels[i], [...names].map((name) => html("span", {}, name))));
    this.#overlay.setAttribute("viewBox", sideways.matches ? "0 0 8 4" : "0 0 4 8");
    fill(this.#overlay, arrows.toReversed().map(arrow)); // the best on top
    this.element.classList.toggle("annotated", arrows.length > 0);
  }
}

export const nameOf = (move) => (move.startsWith(move.slice(3)) ? `flip ${move.slice(3)}` : move);
