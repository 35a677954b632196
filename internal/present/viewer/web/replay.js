// Stepping through a game.

import { kept, lastLink, link, remember } from "./address.js";
import { get } from "./api.js";
import { Board, nameOf } from "./board.js";
import { chances } from "./charts.js";
import { button, card, count, facts, fill, html, signed, table } from "./dom.js";
import { fileChooser } from "./files.js";
import { lineValues } from "./line.js";
import { Notice } from "./notice.js";
import { positionFacts, side } from "./pieces.js";
import { SideBoard } from "./sidegames.js";
import { clamp, Stepper } from "./stepper.js";

const chooser = () => [
  html("h1", {}, "Replay"),
  card(null, html("div", { class: "drop" }, html("p", {}, "Drop a record or a board file anywhere on this page."), fileChooser()),
    html("p", { class: "note" }, "Or open a game of one of the ", html("a", { href: link("runs") }, "runs"), ".")),
];

function logFacts({ seconds, figures = {}, pv }) {
  const said = Object.entries(figures).map(([name, figure]) => `${name} ${name === "value" ? signed(figure) : count(figure)}`);
  if (seconds) said.push(`${seconds.toFixed(3)} s`);
  return [["Engine’s log", said.join(", ") || "–"], ["Its line", html("span", { class: "line" }, pv ?? "–")]];
}

const longestList = 6;

function mistakeList(mistakes, goTo) {
  if (mistakes.length === 0) return html("p", { class: "note" }, "The search finds no ply that cost points.");
  const row = (m) => ({
    cells: [button(`${m.ply}. ${m.played}`, () => goTo(m.ply), { class: "plain" }), side(m.side), html("span", { class: "line" }, nameOf(m.better)), m.cost.toFixed(2), m.cause],
  });
  return [
    table(["Ply", "~Side", "Better", "Cost#", "Cause"], mistakes.slice(0, longestList).map(row)),
    html("p", { class: "note" }, `The list of plies marks all ${mistakes.length} with “?”. A cost is in expected points, by a short search that can be wrong.`),
  ];
}

// A display is what differs between the games: the board, the facts beside it, cards below them, and a review that may follow.

function sideGameDisplay({ sideGame, steps }) {
  const board = new SideBoard(sideGame);
  return {
    board: board.element,
    show(now) {
      board.show(steps[now].diagram, steps[now - 1]?.diagram);
      return facts([["To move", now < steps.length - 1 ? side(steps[now].turn) : "–"], ...logFacts(steps[now])]);
    },
  };
}

function chessDisplay(game, plies, goTo, signal) {
  const { steps } = game;
  const board = new Board(signal);
  // A click must not take the arrow keys from the plies.
  board.element.addEventListener("mousedown", (event) => event.preventDefault());
  const analyse = html("a", { class: "button", id: "analyse" }, "Analyse");
  const [plot, moveCursor] = chances(steps, goTo);
  const percent = (share) => `${Math.round(100 * Math.max(0, share))}%`;
  const [reviewing, reviewed] = [new Notice("review-error"), html("div", { id: "mistakes" })];
  let mistakes = [];
  return {
    board: board.element,
    controls: analyse,
    below: plies.length > 0 && [card("Chance of winning, and of a draw between", plot), card("Costliest plies", reviewing.element, reviewed)],
    costly: () => mistakes.map(({ ply }) => ply),
    review: (values, then) => reviewing.attempt(async () => {
      fill(reviewed, html("p", { class: "note" }, "Searching…"));
      mistakes = await get("mistakes", values, signal).finally(() => fill(reviewed));
      fill(reviewed, mistakeList(mistakes, goTo));
      then();
    }, { retry: true }),
    show(now) {
      const step = steps[now];
      const [red, black] = step.wins;
      const mistake = mistakes.find(({ ply }) => ply === now);
      board.show(step, { last: step.ply, arrows: mistake && [{ move: mistake.better, weight: 1, best: true }] });
      moveCursor(now);
      analyse.href = link("analyse", lineValues({ ...game, plies, ply: now }));
      return positionFacts(step, game.quietLimit,
        ["Chances", `red ${percent(red)}, draw ${percent(1 - red - black)}, black ${percent(black)}`], ...logFacts(step),
        ["Better move", html("span", { id: "better", class: "line" }, mistake ? `${nameOf(mistake.better)}, by ${mistake.cost.toFixed(2)} points` : "–")]);
    },
  };
}

export async function replay(main, values, signal) {
  // The chooser also stays if the game cannot be had.
  fill(main, chooser());
  if (!values.game && !values.upload) return;
  main.hidden = true;
  const game = await get("replay", values, signal).finally(() => (main.hidden = false));
  const plies = game.steps.slice(1).map((step) => step.ply);
  const display = game.sideGame ? sideGameDisplay(game) : chessDisplay(game, plies, goTo, signal);
  const [stepper, details, copying] = [new Stepper(signal, goTo), html("div"), new Notice("copy-error")];
  let now;

  function goTo(ply) {
    now = clamp(ply, plies);
    fill(details, display.show(now));
    stepper.show(plies, now, display.costly?.());
    remember("replay", { ...values, ply: now });
  }

  const player = (i) => side(game.colors[i], game.players[i] || game.colors[i]);
  const back = kept("run")?.run === values.run ? lastLink("run") : link("run", { run: values.run });
  fill(main,
    html("h1", {}, player(0), html("small", {}, " against "), player(1)),
    html("p", { class: "note", id: "outcome" }, values.run && [html("a", { href: back, id: "back" }, values.run), `, game ${values.game}: `], game.result),
    html("div", { class: "game" }, display.board, html("div", {},
      card(null, html("div", { class: "controls" }, stepper.controls), details, stepper.list,
        html("div", { class: "controls" }, display.controls,
          button("Copy link", () => copying.attempt(() => navigator.clipboard.writeText(location.href)), { hidden: !navigator.clipboard }), fileChooser()),
        copying.element),
      display.below)));
  goTo(values.ply);
  if (plies.length > 0) display.review?.(values, () => goTo(now));
}
