// The plots. Bars are HTML, so that their labels stay legible at any width.

import { count, html, svg } from "./dom.js";

function placed(element, from, to) {
  element.style.left = `${100 * from}%`;
  element.style.width = `${100 * (to - from)}%`;
  return element;
}

// outcomeBar takes wins, draws and losses, as in "12-3-5".
export function outcomeBar(text) {
  const [wins, draws, losses] = text.split("-").map(Number);
  const games = wins + draws + losses;
  if (!(games > 0)) return false;
  return html("span", { class: "bar", "aria-hidden": true },
    placed(html("i", { class: "win" }), 0, wins / games),
    placed(html("i", { class: "draw" }), wins / games, (wins + draws) / games),
    placed(html("i", { class: "loss" }), (wins + draws) / games, 1));
}

// plot stretches shapes over a box of some width, and of height 1 downwards.
function plot(label, width, shapes, [top, bottom], [left, right], attributes = {}) {
  return html("figure", { class: "plot" },
    html("div", { class: "axis y" }, html("span", {}, top), html("span", {}, bottom)),
    svg("svg", { viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none", role: "img", "aria-label": label, ...attributes }, shapes),
    html("div", { class: "axis x" }, html("span", {}, left), html("span", {}, right)));
}

export function runningScore(points, maxScore) {
  const games = points.at(-1)[0];
  const line = svg("polyline", { points: points.map(([x, y]) => [x, 1 - y / maxScore]).join(" ") });
  return plot("The mean score so far, by games played", games, line, [maxScore, 0], [0, `${count(games)} games`]);
}

// chances shows red's chance of winning from below and black's from above. It
// returns the plot, and the function that moves its cursor.
export function chances(steps, onPick) {
  const last = Math.max(1, steps.length - 1);
  const area = (colour, edge, heightOf) => svg("polygon", {
    class: colour, points: [[0, edge], ...steps.map((step, i) => [i, heightOf(step.wins)]), [steps.length - 1, edge]].join(" "),
  });
  const cursor = svg("line", { class: "cursor", y1: 0, y2: 1 });
  const pick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    if (event.buttons) onPick(Math.round(((event.clientX - box.left) / box.width) * last));
  };
  const shapes = [area("red", 1, (wins) => 1 - wins[0]), area("black", 0, (wins) => wins[1]), cursor];
  const figure = plot("Each side’s chance of winning, by ply", last, shapes, ["black", "red"], [0, `ply ${steps.length - 1}`],
    { class: "pickable", onpointerdown: pick, onpointermove: pick });
  return [figure, (ply) => ["x1", "x2"].forEach((end) => cursor.setAttribute(end, ply))];
}
