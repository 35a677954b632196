// A person against an engine, or against another person.

import { attempt, gameOf, gameValues, get, link, post, remember } from "./api.js";
import { Board, positionFacts, side } from "./board.js";
import { button, card, choice, fill, html } from "./dom.js";

export const times = [[10, "10 ms"], [100, "0.1 s"], [1000, "1 s"], [3000, "3 s"], [10000, "10 s"]];

export const rulesMenu = (chosen, onchange) =>
  choice("Rules", "rules", [...new Set(["hw2", "server2021", "final2016", chosen])].map((name) => [name, name]), chosen, onchange);

export function describeEnding({ ending, winner, scores }) {
  const reason = { "quiet-limit": "too long with no capture", repetition: "by repetition" }[ending];
  return [reason ? `A draw, ${reason}.` : [side(winner), " wins."], ` Red scores ${scores[0].toFixed(2)}, black ${scores[1].toFixed(2)}.`];
}

const tenBoards = Array.from({ length: 10 }, (_, i) => [String(i + 1).padStart(2, "0"), `board ${i + 1}`]);

function newGameForm({ opponent = "agent", seat = "first", start = "face-down", time = 1000, rules = "hw2" }) {
  const form = html("form", { class: "controls" },
    choice("Opponent", "opponent", [["agent", "the agent"], ["baseline", "the baseline"], ["person", "a person"]], opponent),
    choice("You move", "seat", [["first", "first"], ["second", "second"]], seat),
    choice("Start", "start", [["face-down", "face down"], ["deal", "face up, random"], ...tenBoards], start),
    choice("Its time", "time", times, time), rulesMenu(rules),
    html("button", { class: "primary", id: "new" }, "New game"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // The time makes the address new even if the settings are not.
    location.hash = link("play", { ...Object.fromEntries(new FormData(form)), game: Date.now() });
  });
  return form;
}

export async function play(main, values, signal) {
  const { opponent = "agent", seat = "first", start = "face-down", time = 1000 } = values;
  const board = new Board(signal, (move) => advance("position", { move }));
  const [status, details] = [html("p", { id: "status", role: "status" }), html("div")];
  const analyse = html("a", { class: "button" }, "Analyse");
  const undo = button("Undo", () => advance("position", { plies: game.plies.slice(0, lastOwnPly()) }), { id: "undo" });
  let game = gameOf({ ...values, board: values.board ?? (await get("start", { board: start }, signal)) });
  let waiting = new AbortController();
  signal.addEventListener("abort", () => waiting.abort());

  const isOwn = (ply) => opponent === "person" || ply % 2 === (seat === "first" ? 0 : 1);
  const lastOwnPly = () => game.plies.findLastIndex((_, ply) => isOwn(ply));

  function show(position) {
    const ownTurn = !position.ending && isOwn(game.plies.length);
    const prompt = opponent === "person" ? "Choose a piece to move or flip." : "Your move.";
    board.show(position, { last: game.plies.at(-1), moves: ownTurn ? position.moves : [] });
    status.dataset.state = position.ending ? "over" : ownTurn ? "yours" : "thinking";
    status.dataset.plies = game.plies.length;
    fill(status, position.ending ? describeEnding(position) : ownTurn ? prompt : `The ${opponent} is thinking…`);
    fill(details, positionFacts(position, position.quietLimit, ["Last ply", game.plies.at(-1) ?? "–"]));
    undo.disabled = lastOwnPly() < 0;
    analyse.href = link("analyse", gameValues(game));
    remember("play", { opponent, seat, start, time, ...gameValues(game) });
  }

  // A new request drops the one under way, so Undo also works while the engine thinks.
  function advance(path, changes) {
    waiting.abort();
    waiting = new AbortController();
    return attempt(async () => {
      const position = await post(path, { ...game, ...changes }, waiting.signal).catch((error) => {
        if (error.name !== "AbortError") fill(status, button("Try again", () => advance(path, changes)));
        throw error;
      });
      game = { ...game, board: position.board, plies: position.plies };
      show(position);
      if (!position.ending && !isOwn(game.plies.length)) advance("reply", { engine: opponent, milliseconds: Number(time) });
    });
  }

  fill(main, html("h1", {}, "Play"), html("div", { class: "game" }, board.element, html("div", {},
    card(null, html("div", { class: "controls" }, status, html("span", { class: "spacer" }), undo, analyse), details),
    card("Another game", newGameForm(values)))));
  advance("position", {});
}
