// The open part of a tree as a picture that stands alone, for a report.

import { count, svg } from "./dom.js";
import { figuresOf, marksOf, moveName } from "./outline.js";

const [boxWidth, boxHeight, across, down, margin, lineHeight] = [250, 52, 290, 60, 12, 18];
const fills = { open: "#fff", waiting: "#fff", pruned: "#f6e3da", proven: "#dcf0e6" };

const mostBoxes = 8;

// So that the picture fits a page, only a node's best children and its open ones get a box each. The others share one.
function shownBelow({ children = [] }) {
  const isShown = (child, i) => i < mostBoxes || child.children || children.length === mostBoxes + 1;
  const rest = children.filter((child, i) => !isShown(child, i));
  if (rest.length === 0) return children;
  const states = Object.keys(fills).map((state) => [rest.filter((child) => child.state === state).length, state]).filter(([n]) => n > 0);
  const lines = [`${rest.length} more`, `visits ${count(rest.reduce((sum, { visits }) => sum + visits, 0))}`, states.map((pair) => pair.join(" ")).join(", ")];
  return [...children.filter(isShown), { state: "waiting", lines }];
}

function linesOf(node) {
  if (node.lines) return node.lines;
  const { visits, mean, prior, rave, exploration } = figuresOf(node);
  return [[moveName(node.move), ...marksOf(node).map(([, text]) => text)].join(" · "), `visits ${visits}, mean ${mean}`, `prior ${prior}, RAVE ${rave}, explore ${exploration}`];
}

function box(node, x, y) {
  return svg("g", { transform: `translate(${x} ${y})` },
    svg("rect", {
      width: boxWidth, height: boxHeight, rx: node.chance ? 16 : 0, fill: fills[node.state], stroke: node.transposed ? "#1d5fb8" : "#444",
      "stroke-width": node.transposed ? 3 : 1, "stroke-dasharray": node.state === "waiting" && "3 3",
    }),
    linesOf(node).map((line, i) => svg("text", { x: 10, y: 16 + 15 * i, "font-size": i ? 10 : 12, "font-weight": i ? null : "bold" }, line)));
}

// drawTree returns the text of an SVG file, with some lines of caption above the tree.
export function drawTree(root, caption) {
  const shapes = [];
  const top = 2 * margin + lineHeight * caption.length;
  // free says how far down each column is filled.
  const free = [];
  // place returns how far down it has put a node. One with children goes below those of the node before, so no lines meet.
  function place(node, column, highest) {
    const children = shownBelow(node);
    const [x, y] = [margin + column * across, Math.max(highest, free[column] ?? 0, (children.length > 0 && free[column + 1]) || 0)];
    free[column] = y + down;
    for (const child of children) {
      const d = `M${x + boxWidth} ${y + boxHeight / 2}H${x + (boxWidth + across) / 2}V${place(child, column + 1, y) + boxHeight / 2}H${x + across}`;
      shapes.push(svg("path", { d, fill: "none", stroke: "#777", "stroke-dasharray": node.chance && "4 3" }));
    }
    shapes.push(box(node, x, y));
    return y;
  }
  place(root, 0, top);
  const letterWidth = 7;
  const [right, bottom] = [margin + Math.max(across * free.length, ...caption.map((line) => letterWidth * line.length)), Math.max(...free)];
  return new XMLSerializer().serializeToString(svg("svg", { width: right, height: bottom, viewBox: `0 0 ${right} ${bottom}`, "font-family": "sans-serif" },
    svg("rect", { width: right, height: bottom, fill: "#fff" }),
    caption.map((line, i) => svg("text", { x: margin, y: margin + lineHeight * (i + 0.7), "font-size": 12 }, line)), shapes));
}
