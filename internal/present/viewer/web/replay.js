// Stepping through a game.

import { kept, lastLink, link, onward, remember } from "./address.js";
import { get, latest } from "./api.js";
import { Board, nameOf } from "./board.js";
import { chances } from "./charts.js";
import { button, card, count, facts, fill, html, signed, table } from "./dom.js";
import { fileChooser } from "./files.js";
import { describeScores, lineValues, reasonFor, rulesMenu } from "./line.js";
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

// moveOf turns a flip such as b2(n) into its move, b2-b2.
const moveOf = (ply) => ply.replace(/^(..)\(.\)$/, "$1-$1");

function mistakeList(mistakes, goTo) {
  if (mistakes.length === 0) return html("p", { class: "note" }, "The search finds no ply that cost points.");
  const row = (m) => ({
    cells: [button(`${m.ply}. ${m.played}`, () => goTo(m.ply - 1), { class: "plain" }), side(m.side), html("span", { class: "line" }, nameOf(m.better)), m.cost.toFixed(2), m.cause],
  });
  return [
    table(["Ply", "~Side", "Better", "Cost#", "Cause"], mistakes.slice(0, longestList).map(row)),
    html("p", { class: "note" }, `The list of plies marks all ${mistakes.length} with “?”. Choose one here to see the position before it. A cost is in expected points, by a short search that can be wrong.`),
  ];
}

// A display is what differs between the games: the board, the facts beside it, cards below them, and a review that may follow.

function sideGameDisplay({ sideGame, colors, steps }) {
  const board = new SideBoard(sideGame, colors);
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
      // Arrows belong to the position in which the choice was made.
      const [made, coming] = [now, now + 1].map((number) => mistakes.find(({ ply }) => ply === number));
      const arrows = coming && [{ move: coming.better, weight: 1, kind: "best" }, { move: moveOf(coming.played), weight: 0.6, kind: "played" }];
      const advice = (id, m) => html("span", { id }, m ? `${nameOf(m.better)} beats ${m.played} by ${m.cost.toFixed(2)} points` : "–");
      board.show(step, { last: step.ply, arrows });
      moveCursor(now);
      analyse.href = onward("analyse", lineValues({ ...game, plies, ply: now }));
      return positionFacts(step, game.quietLimit,
        ["Chances", `red ${percent(red)}, draw ${percent(1 - red - black)}, black ${percent(black)}`], ...logFacts(step),
        ["Last ply", advice("last-mistake", made)], ["Next ply", advice("better", coming)]);
    },
  };
}

function inWords({ winner, ending, detail, ply, scores }, { colors, players }) {
  const i = colors.includes(winner) ? colors.indexOf(winner) : players.indexOf(winner);
  const who = i < 0 ? winner : players[i] ? `${players[i]} (${colors[i]})` : colors[i];
  const words = [winner ? `${who} wins` : "A draw", reasonFor(ending), ply && `at ply ${ply}`].filter(Boolean).join(", ");
  return [words, detail && ` (${detail})`, ". ", scores && describeScores(scores)];
}

// The file's own line is given only where it says more than the rules do.
function resultOf(game, isFile) {
  const { outcome, claim, result, sideGame } = game;
  if (!claim && !result) return outcome ? inWords(outcome, game) : "The game is not over.";
  if (outcome && (!isFile || claim?.ending === outcome.ending)) return inWords(outcome, game);
  if (sideGame && claim) return inWords(claim, game);
  return [outcome ? inWords(outcome, game) : !sideGame && "These rules do not end the game.", " By the file: ", claim ? inWords(claim, game) : `“${result}”`];
}

// showGame lasts until its signal ends.
function showGame(element, game, values, signal) {
  const plies = game.steps.slice(1).map((step) => step.ply);
  const display = game.sideGame ? sideGameDisplay(game) : chessDisplay(game, plies, goTo, signal);
  const [stepper, details, copying] = [new Stepper(signal, goTo), html("div"), new Notice("copy-error")];

  function goTo(ply) {
    values.ply = clamp(ply, plies);
    fill(details, display.show(values.ply));
    stepper.show(plies, values.ply, display.costly?.());
    remember("replay", values);
  }

  fill(element, display.board, html("div", {},
    card(null, html("div", { class: "controls" }, stepper.controls), details, stepper.list,
      html("div", { class: "controls" }, display.controls,
        button("Copy link", () => copying.attempt(() => navigator.clipboard.writeText(location.href)), { hidden: !navigator.clipboard }), fileChooser()),
      copying.element),
    display.below));
  goTo(values.ply);
  if (plies.length > 0) display.review?.(values, () => goTo(values.ply));
}

export async function replay(main, values, signal) {
  // The chooser also stays if the game cannot be had.
  fill(main, chooser());
  if (!values.game && !values.upload) return;
  main.hidden = true;
  const first = await get("replay", values, signal).finally(() => (main.hidden = false));
  const [outcome, origin, element] = [html("p", { class: "note", id: "outcome" }), html("span", { class: "note", id: "rules-origin" }), html("div", { class: "game" })];
  const [nextRequest, nextGame, ruling] = [latest(signal), latest(signal), new Notice("rules-error")];
  const back = kept("run")?.run === values.run ? lastLink("run") : link("run", { run: values.run });
  const hasMenu = Boolean(values.upload) && !first.sideGame;

  function show(game) {
    fill(outcome, values.run ? [html("a", { href: back, id: "back" }, values.run), `, game ${values.game}, under ${game.rules}: `] : game.file && [html("strong", {}, game.file), ": "],
      resultOf(game, Boolean(values.upload)));
    fill(origin, game.namesRules ? "as the file says" : values.rules ? "as you chose" : "a guess: the file names none");
    showGame(element, game, values, nextGame());
  }

  const menu = rulesMenu(first.rules, (rules) => ruling.attempt(async () => {
    const game = await get("replay", { ...values, rules }, nextRequest());
    values.rules = rules;
    show(game);
  }));
  const player = (i) => side(first.colors[i], first.players[i] || first.colors[i]);
  fill(main, html("div", { class: "about" },
    html("div", {}, html("h1", {}, player(0), html("small", {}, " against "), player(1)), outcome),
    hasMenu && html("div", { class: "controls" }, menu, origin)), ruling.element, element);
  show(first);
}
