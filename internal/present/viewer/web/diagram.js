// A drawing of any game, from the words of its diagram.

import { svg } from "./dom.js";

// wordsOf gives each word of a line with the column at which it ends. A line with no space has a square for each letter.
const wordsOf = (line) => [...line.matchAll(/\s/.test(line.trim()) ? /\S+/g : /\S/gu)].map((found) => ({ word: found[0], end: found.index + found[0].length }));

// layOut takes the most lines of one length for the board. Of the others, those that keep to its columns are labels, and the rest are notes.
function layOut(diagram) {
  const lines = diagram.split("\n").filter((line) => line.trim()).map((line) => ({ line, words: wordsOf(line) }));
  const board = Object.values(Object.groupBy(lines, ({ words }) => words.length)).reduce((most, rows) => (rows.length >= most.length ? rows : most), []);
  const ends = board[0]?.words.map(({ end }) => end) ?? [];
  const isDrawn = (row) => board.includes(row) || row.words.every(({ end }) => ends.includes(end));
  const rows = lines.filter(isDrawn);
  const cells = rows.flatMap((row, y) => row.words.map(({ word, end }, i) => (board.includes(row) ? { word, x: i, y } : { word, x: ends.indexOf(end), y, label: true })));
  return { cells, width: Math.max(1, ends.length), height: rows.length, notes: lines.filter((row) => !isDrawn(row)).map(({ line }) => line.trim()) };
}

// drawCell makes a stone of a word such as "R" or "R3", which begins with the capital of a side's name.
function drawCell({ word, x, y, label }, colors) {
  const at = { x: x + 0.5, y: y + 0.5 };
  const disc = (r, more) => svg("circle", { cx: at.x, cy: at.y, r, ...more });
  const side = label ? -1 : colors.findIndex((name) => name[0].toUpperCase() === word.replace(/\d+$/, ""));
  if (word === ".") return disc(0.06, { class: "dark" });
  if (side < 0 || colors[0][0] === colors[1][0]) return svg("text", { ...at, class: "ink", "font-size": Math.min(0.5, 1.4 / word.length) }, word);
  return [
    disc(0.42, { class: "stone", fill: CSS.supports("color", colors[side]) ? colors[side] : ["black", "white"][side] }),
    svg("text", { ...at, class: "number", "font-size": 0.45 }, word.slice(1)),
  ];
}

// drawDiagram returns the size and the parts of a drawing, which rings the squares that differ from the diagram before.
export function drawDiagram(diagram, before, colors) {
  const { cells, width, height, notes } = layOut(diagram);
  const earlier = new Map(layOut(before).cells.map(({ word, x, y }) => [`${x} ${y}`, word]));
  const lineHeight = width / 12;
  return {
    width,
    height: height + lineHeight * notes.length,
    parts: [
      svg("rect", { width, height, class: "wood" }),
      cells.map((cell) => [drawCell(cell, colors), earlier.get(`${cell.x} ${cell.y}`) !== cell.word && svg("circle", { cx: cell.x + 0.5, cy: cell.y + 0.5, r: 0.42, class: "changed" })]),
      notes.map((note, i) => svg("text", { x: width / 2, y: height + lineHeight * (i + 0.5), "font-size": Math.min(0.6 * lineHeight, 1.6 * width / note.length) }, note)),
    ],
  };
}
