// The plots. Bars are HTML, so that their labels stay legible at any width.

import { nameOf } from "./board.js";
import { count, html, plural, signed, svg } from "./dom.js";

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

const mostLines = 5;

// rootHistory plots the visits and values of the root's chief moves, and marks where another became the best.
export function rootHistory(samples) {
  if (samples.length < 2) return false;
  const end = samples.at(-1);
  const turns = samples.filter(({ best }, i) => i > 0 && best !== samples[i - 1].best);
  const byVisits = Object.keys(end.moves).sort((a, b) => end.moves[b][0] - end.moves[a][0]);
  const chief = [...new Set([end.best, ...samples.toReversed().map(({ best }) => best).filter((move) => byVisits.indexOf(move) < 2 * mostLines), ...byVisits])].slice(0, mostLines);

  function lines(title, column, format, floor = []) {
    const series = chief.map((move) => samples.filter(({ moves }) => moves[move]).map(({ iterations, moves }) => [iterations, moves[move][column]]));
    const heights = [...floor, ...series.flat().map(([, y]) => y)];
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const shapes = [
      turns.map(({ iterations }) => svg("line", { class: "turn", x1: iterations, x2: iterations, y1: 0, y2: 1 })),
      series.map((points, i) => svg("polyline", { class: `series-${i}`, points: points.map(([x, y]) => [x, (high - y) / (high - low || 1)]).join(" ") })).toReversed(),
    ];
    return [html("h3", {}, title), plot(`${title}, by iteration`, end.iterations, shapes, [format(high), format(low)], [0, plural(end.iterations, "iteration")])];
  }

  const last = turns.at(-1);
  const before = last && samples[samples.indexOf(last) - 1];
  const when = last && (last.iterations - before.iterations > 1 ? `between iterations ${count(before.iterations)} and` : "at iteration");
  return html("div", { class: "history" },
    lines("Visits of the root’s moves", 0, count, [0]), lines("Their values", 1, signed),
    html("p", { class: "keys" }, chief.map((move, i) => html("span", { class: `series-${i}` }, nameOf(move)))),
    html("p", { class: "note turns" }, last
      ? `A dotted line marks a change of mind. The last was from ${nameOf(before.best)} to ${nameOf(last.best)}, ${when} ${count(last.iterations)}.`
      : `${nameOf(end.best)} is the best move at every point of the plot.`));
}
