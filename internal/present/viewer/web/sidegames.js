// A drawing for each of the project's side games, which reads the diagram that the game prints. diagram.js draws any other.

import { drawDiagram } from "./diagram.js";
import { fill, svg } from "./dom.js";

const centre = (x, y) => ({ cx: x + 0.5, cy: y + 0.5 });
const disc = (x, y, name, r = 0.42) => svg("circle", { ...centre(x, y), r, class: name });
const text = (x, y, size, content, name) => svg("text", { x, y, "font-size": size, class: name }, content);
const box = (x, y, width, height, name) => svg("rect", { x, y, width, height, class: name });

// A drawing has the marks that stand for squares in the diagram, a margin for labels, and draws its ground and each square.
const drawings = {
  connect4: {
    marks: ".RB",
    margin: [0, 0.6],
    ground: (width, height) => [box(0, 0, width, height, "frame"), Array.from({ length: width }, (_, x) => text(x + 0.5, height + 0.3, 0.36, x + 1))],
    square: (mark, x, y) => disc(x, y, { ".": "hole", R: "stone red", B: "stone black" }[mark]),
  },
  gomoku: {
    marks: ".XO",
    margin: [1, 1],
    ground: (size) => [box(0, 0, size, size, "wood"), Array.from({ length: size }, (_, i) => [
      svg("path", { class: "grid", d: `M0.5 ${i + 0.5}H${size - 0.5}M${i + 0.5} 0.5V${size - 0.5}` }),
      text(-0.5, i + 0.5, 0.6, size - i), text(i + 0.5, size + 0.45, 0.6, String.fromCharCode(97 + i)),
    ])],
    square: (mark, x, y) => mark !== "." && disc(x, y, mark === "X" ? "stone black" : "stone white", 0.45),
  },
  checkers: {
    marks: ".rbRB",
    margin: [0, 0],
    ground: (size) => box(0, 0, size, size, "wood"),
    // The numbers of a row's dark squares end its line.
    square: (mark, x, y, line) => (x + y) % 2 === 1 && [
      box(x, y, 1, 1, "dark"),
      mark !== "." && disc(x, y, "rR".includes(mark) ? "stone red" : "stone black", 0.38),
      "RB".includes(mark) && svg("path", { class: "crown", transform: `translate(${x + 0.5} ${y + 0.3})`, d: "M-.16 .06V-.1L-.08 -.02L0 -.13L.08 -.02L.16 -.1V.06Z" }),
      text(x + 0.5, y + 0.55, 0.3, line.match(/\d+/g).slice(-4)[x >> 1]),
    ],
  },
};

export class SideBoard {
  element;
  #drawing;
  #colors;

  constructor(game, colors) {
    [this.#drawing, this.#colors] = [Object.hasOwn(drawings, game) && drawings[game], colors];
    this.element = svg("svg", { class: "drawing " + (this.#drawing ? game : "any"), role: "img" });
  }

  // show rings the squares that differ from the diagram before.
  show(diagram, before = diagram) {
    this.element.ariaLabel = diagram;
    if (!this.#drawing || this.#rows(diagram).length === 0) {
      const { width, height, parts } = drawDiagram(diagram, before, this.#colors);
      this.element.setAttribute("viewBox", `0 0 ${width} ${height}`);
      return fill(this.element, parts);
    }
    const { margin: [left, bottom], ground, square } = this.#drawing;
    const [rows, earlier] = [this.#rows(diagram), this.#rows(before)];
    const [width, height] = [rows[0].marks.length, rows.length];
    this.element.setAttribute("viewBox", `${-left} 0 ${width + left} ${height + bottom}`);
    fill(this.element, ground(width, height), rows.map(({ marks, line }, y) => marks.map((mark, x) =>
      [square(mark, x, y, line), mark !== earlier[y].marks[x] && disc(x, y, "changed")])));
  }

  #rows(diagram) {
    const isMark = (word) => word.length === 1 && this.#drawing.marks.includes(word);
    return diagram.split("\n").map((line) => ({ line, marks: line.split(" ").filter(isMark) })).filter(({ marks }) => marks.length > 0);
  }
}
