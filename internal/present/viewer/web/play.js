// A person against an engine, or against another person.

import { link, onward, remember } from "./address.js";
import { get, latest, post } from "./api.js";
import { Board } from "./board.js";
import { button, card, choice, fill, html } from "./dom.js";
import { recordButtons } from "./files.js";
import { describeEnding, Line, lineValues, rulesMenu, startChoices, times } from "./line.js";
import { Notice } from "./notice.js";
import { positionFacts, side } from "./pieces.js";
import { Stepper } from "./stepper.js";

function newGameForm({ opponent, seat, start, time }, line) {
  const form = html("form", { class: "controls" },
    choice("Opponent", "opponent", [["agent", "the agent"], ["baseline", "the baseline"], ["person", "a person"]], opponent),
    choice("You move", "seat", [["first", "first"], ["second", "second"]], seat),
    choice("Start", "start", [...startChoices, ["same", "as this game"], ["shown", "the position shown"]], start),
    choice("Its time", "time", times, time), rulesMenu(line.rules),
    html("button", { class: "primary", id: "new" }, "New game"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = Object.fromEntries(new FormData(form));
    const board = { same: line.board, shown: line.position.file }[chosen.start];
    // The time makes the address new even if the settings are not.
    location.hash = link("play", { ...chosen, ...(board && { board, start: "same" }), game: Date.now() });
  });
  return [form, html("p", { class: "note" }, "To start from a position of your own, set it up in Analyse and choose “Play from here”.")];
}

export async function play(main, values, signal) {
  const { opponent = "agent", seat = "first", start = values.board ? "same" : "face-down", time = 1000 } = values;
  const settings = { opponent, seat, start, time };
  const line = new Line({ ...values, board: values.board ?? (await get("start", { board: start }, signal)) }, signal);
  await line.change();

  const [moving, replying, saving] = [new Notice("move-error"), new Notice("reply-error"), new Notice("save-error")];
  const board = new Board(signal, (move) => change({ move }));
  const stepper = new Stepper(signal, (ply) => change({ ply }));
  const [status, details] = [html("p", { id: "status", role: "status" }), html("div")];
  const analyse = html("a", { class: "button", id: "analyse" }, "Analyse");
  const undo = button("Undo", takeBack, { id: "undo" });
  const nextReply = latest(signal);

  const isOwn = (ply) => opponent === "person" || ply % 2 === (seat === "first" ? 0 : 1);
  const lastOwnPly = () => line.shown.plies.findLastIndex((_, ply) => isOwn(ply));
  const players = [0, 1].map((ply) => (isOwn(ply) ? "person" : opponent));

  // At an earlier ply it only steps back, and the later plies stay until a move replaces them.
  function takeBack() {
    const ply = lastOwnPly();
    change({ ply, plies: line.ply < line.plies.length ? line.plies : line.plies.slice(0, ply) });
  }

  function ownColour() {
    const { first } = line.position;
    return first === "unknown" || seat === "first" ? first : { red: "black", black: "red" }[first];
  }

  function state() {
    if (line.position.ending) return "over";
    if (isOwn(line.ply)) return "yours";
    return line.ply < line.plies.length ? "earlier" : "thinking";
  }

  function describe(state) {
    const { position } = line;
    const who = opponent !== "person" && (position.winner === ownColour() ? "You win" : `The ${opponent} wins`);
    return {
      over: () => describeEnding(position, who),
      yours: () => [opponent === "person" ? "Choose a piece to move or flip." : "Your move.", line.ply < line.plies.length && " It replaces the later plies."],
      earlier: () => "An earlier position. Step forward to go on.",
      thinking: () => `The ${opponent} is thinking…`,
      failed: () => `The ${opponent} has not moved.`,
    }[state]();
  }

  function showStatus(state) {
    Object.assign(status.dataset, { state, plies: line.ply });
    fill(status, describe(state));
  }

  function show(lostPlies) {
    const { position } = line;
    const own = html("span", { id: "own" }, ownColour() === "unknown" ? "not decided yet" : side(ownColour()));
    board.show(position, { last: position.plies.at(-1), moves: state() === "yours" ? position.moves : [] });
    stepper.show(line.plies, line.ply);
    fill(details, positionFacts(position, position.quietLimit, opponent !== "person" && ["Your colour", own]));
    showStatus(state());
    undo.ariaDisabled = lastOwnPly() < 0;
    analyse.href = onward("analyse", lineValues(line));
    remember("play", { ...settings, ...lineValues(line) }, lostPlies);
    if (state() === "thinking") replying.attempt(reply, { retry: true });
  }

  async function reply() {
    showStatus("thinking");
    const { plies } = await post("reply", { ...line.whole, engine: opponent, milliseconds: Number(time) }, nextReply()).catch((error) => {
      if (error.name !== "AbortError") showStatus("failed");
      throw error;
    });
    await change({ plies, ply: plies.length });
  }

  // A change drops the engine's search, so Undo also works while it thinks.
  function change(changes) {
    nextReply();
    replying.clear();
    return moving.attempt(async () => show(await line.change(changes)), { retry: true });
  }

  fill(main, html("h1", {}, "Play"), html("div", { class: "game" }, board.element, html("div", {},
    card(null, status, moving.element, replying.element, details, html("div", { class: "controls" }, stepper.controls), stepper.list,
      html("div", { class: "controls" }, undo, analyse, recordButtons(() => ({ ...line.whole, players }), saving)), saving.element),
    card("Another game", newGameForm(settings, line)))));
  show(false);
}
