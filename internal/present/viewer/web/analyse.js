// The tree search's view of a position, from which a person can try moves.

import { link, remember } from "./address.js";
import { get, latest, post } from "./api.js";
import { Board, nameOf } from "./board.js";
import { button, card, choice, count, facts, fill, html, signed, table } from "./dom.js";
import { download, recordButtons } from "./files.js";
import { describeEnding, Line, lineValues, rulesMenu, startChoices, times } from "./line.js";
import { Notice } from "./notice.js";
import { positionFacts } from "./pieces.js";
import { Placer, TextBox } from "./setup.js";
import { Stepper } from "./stepper.js";

const mostArrows = 6;

function arrowsOf(moves) {
  const most = Math.max(1, ...moves.map((move) => move.visits));
  return moves.slice(0, mostArrows).filter((move) => move.visits > 0)
    .map(({ move, visits }, i) => ({ move, weight: Math.sqrt(visits / most), best: i === 0 }));
}

function findings({ moves, line, playouts, verdict }, onPoint, onMove) {
  const ifAny = (visits, value) => (visits ? signed(value) : "–");
  const row = (m) => ({
    onpointerenter: () => onPoint([{ move: m.move, weight: 1, best: true }]),
    onpointerleave: () => onPoint(arrowsOf(moves)),
    cells: [
      button(nameOf(m.move), () => onMove(m.move), { class: "plain" }), count(m.visits), signed(m.value), ifAny(m.visits, m.mean),
      ifAny(m.raveVisits, m.rave), m.prior.toFixed(3), html("span", { class: "tag " + m.state }, m.state),
    ],
  });
  return [
    facts([["Principal line", html("span", { id: "line" }, line.map(nameOf).join(" "))], ["Endgame table", html("span", { id: "verdict" }, verdict)]]),
    table(["Move", "Visits#", "Value#", "Mean#", "RAVE#", "~Prior#", "State"], moves.map(row)),
    html("p", { class: "note" }, `${count(playouts)} playouts. Values run from −1 to 1 for the side to move.`),
  ];
}

export async function analyse(main, values, signal) {
  const line = new Line({ ...values, board: values.board ?? (await get("start", { board: "01" }, signal)) }, signal);
  await line.change();
  let milliseconds = Number(values.time ?? 1000);

  const [moving, searching, typing, placing, saving] = ["move", "search", "text", "place", "save"].map((name) => new Notice(name + "-error"));
  const board = new Board(signal, (move) => change({ move }));
  const stepper = new Stepper(signal, (ply) => change({ ply }));
  const [details, results, box] = [html("div"), html("div", { id: "analysis" }), new TextBox()];
  const playOn = html("a", { class: "button", id: "play" }, "Play from here");
  const nextSearch = latest(signal);

  const draw = (arrows) => board.show(line.position, { last: line.position.plies.at(-1), moves: line.position.moves, arrows });
  const change = (changes) => moving.attempt(async () => show(await line.change(changes)));
  const newRulesField = () => rulesMenu(line.rules, (rules) => change({ rules }));
  let rulesField = newRulesField();

  function show(lostPlies) {
    // A record that was loaded may have brought its own rules.
    if (rulesField.control.value !== line.rules) rulesField.replaceWith((rulesField = newRulesField()));
    const { position } = line;
    draw();
    stepper.show(line.plies, line.ply);
    box.follow(position.file);
    fill(details, positionFacts(position, position.quietLimit, position.ending && ["Result", html("span", { id: "result" }, describeEnding(position))]));
    playOn.href = link("play", { ...lineValues(line.shown), seat: line.ply % 2 ? "second" : "first" });
    playOn.hidden = Boolean(position.ending);
    remember("analyse", { ...lineValues(line), time: milliseconds }, lostPlies);
    searching.clear();
    searching.attempt(search, { retry: true });
  }

  async function search() {
    const thisSearch = nextSearch();
    fill(results, html("p", { class: "note" }, line.position.ending ? "The game is over." : "Searching…"));
    if (line.position.ending) return;
    // Moves in quick succession should not each start a search.
    await new Promise((resolve) => setTimeout(resolve, 200));
    const found = await post("analyse", { ...line.shown, milliseconds }, thisSearch).catch((error) => {
      if (!thisSearch.aborted) fill(results);
      throw error;
    });
    fill(results, findings(found, draw, (move) => change({ move })));
    draw(arrowsOf(found.moves));
  }

  const read = (text) => post("position", { board: text, rules: line.rules }, signal);

  // The position that is shown already keeps the line that led to it.
  async function load(text) {
    const given = await read(text);
    if (given.plies.length > 0 || given.file !== line.position.file) show(await line.change({ board: text, plies: [], ply: 0 }));
  }

  const saveButton = (source, notice, id) =>
    button("Save board", () => notice.attempt(async () => download("board.txt", (await read(source().text)).file)), { id });

  function showPlacer(open) {
    if (!open) placer.close();
    [analysis.hidden, placer.element.hidden] = [open, !open];
    placing.clear();
  }

  const placer = new Placer(signal, [
    button("Analyse this", () => placing.attempt(() => load(placer.text).then(() => showPlacer(false))), { class: "primary", id: "placed" }),
    saveButton(() => placer, placing, "save-placed"), button("Cancel", () => showPlacer(false)),
  ], placing);

  const starts = choice("Start from", "start", [["", "choose…"], ...startChoices], "", (name) => {
    starts.control.value = "";
    typing.attempt(async () => load(await get("start", { board: name }, signal)));
  });

  const analysis = html("div", { class: "game" }, board.element, html("div", {},
    card(null, html("div", { class: "controls" }, stepper.controls), moving.element, details, stepper.list,
      html("div", { class: "controls" }, playOn, recordButtons(() => line.whole, saving)), saving.element),
    card("Search",
      html("div", { class: "controls" },
        choice("Time", "time", times, milliseconds, (value) => {
          milliseconds = Number(value);
          show(false);
        }),
        rulesField),
      searching.element, results),
    card("Position",
      html("div", { class: "controls" }, starts, button("Place pieces", () => {
        placer.open(line.position);
        showPlacer(true);
        scrollTo(0, 0);
      }, { id: "place" })),
      html("p", { class: "note" }, "Or type or paste a board or a record:"), box.element,
      html("div", { class: "controls" },
        button("Load", () => typing.attempt(() => box.submit(load)), { id: "load" }), saveButton(() => box, typing, "save")),
      typing.element)));

  fill(main, html("h1", {}, "Analyse"), analysis, placer.element);
  showPlacer(placer.isOpen);
  show(false);
}
