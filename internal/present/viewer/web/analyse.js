// The tree search's view of a position, from which a person can try moves.

import { onward, remember } from "./address.js";
import { get, latest, post } from "./api.js";
import { arrowsOf, Board, nameOf } from "./board.js";
import { button, card, choice, count, facts, fill, html, signed, table, update } from "./dom.js";
import { download, recordButtons } from "./files.js";
import { describeEnding, Line, lineValues, rulesMenu, startChoices, times } from "./line.js";
import { Notice } from "./notice.js";
import { positionFacts } from "./pieces.js";
import { Placer, TextBox } from "./setup.js";
import { Stepper } from "./stepper.js";

// analyseHeading names Analyse's two views, and links to the one that is not shown.
export function analyseHeading(shown, href) {
  const tab = (view, text) => (view === shown ? html("strong", {}, text) : html("a", { href, id: `to-${view}` }, text));
  return html("div", { class: "heading" }, html("h1", {}, "Analyse"), tab("analyse", "Moves"), tab("tree", "Search tree"));
}

function findings({ moves, line, playouts, verdict }, onPoint, onMove) {
  const ifAny = (visits, value) => (visits ? signed(value) : "–");
  const [point, leave] = [(move) => onPoint([{ move, weight: 1, kind: "best" }]), () => onPoint(arrowsOf(moves))];
  const row = (m) => ({
    onpointerenter: () => point(m.move), onpointerleave: leave,
    onfocusin: ({ target }) => target.matches(":focus-visible") && point(m.move), onfocusout: ({ relatedTarget }) => relatedTarget && leave(),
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
  let [milliseconds, isPlacing] = [Number(values.time ?? 1000), Boolean(values.placing)];

  const [moving, searching, starting, typing, placing, saving] = ["move", "search", "start", "text", "place", "save"].map((name) => new Notice(name + "-error"));
  const board = new Board(signal, (move) => change({ move }));
  const stepper = new Stepper(signal, (ply) => change({ ply }));
  const [heading, details, rulesField, results] = [html("div"), html("div"), html("div"), html("div", { id: "analysis" })];
  const playOn = html("a", { class: "button", id: "play" }, "Play from here");
  const [nextSearch, nextLoad] = [latest(signal), latest(signal)];

  const draw = (arrows) => board.show(line.position, { last: line.position.plies.at(-1), moves: line.position.moves, arrows });
  const change = (changes) => moving.attempt(async () => show(await line.change(changes)));
  const note = (undoable) => remember("analyse", { ...lineValues(line), time: milliseconds, placing: isPlacing ? 1 : null }, undoable);

  function show(lostPlies) {
    const { position } = line;
    draw();
    stepper.show(line.plies, line.ply);
    box.follow(position.file);
    update(heading, analyseHeading("analyse", onward("tree", lineValues(line))));
    // A record that was loaded may have brought its own rules.
    update(rulesField, rulesMenu(line.rules, (rules) => change({ rules })));
    fill(details, positionFacts(position, position.quietLimit, position.ending && ["Result", html("span", { id: "result" }, describeEnding(position))]));
    playOn.href = onward("play", { ...lineValues(line.shown), seat: line.ply % 2 ? "second" : "first" });
    playOn.hidden = Boolean(position.ending);
    note(lostPlies);
    searching.clear();
    searching.attempt(search, { retry: true });
  }

  async function search() {
    const thisSearch = nextSearch();
    // The table keeps its room meanwhile, so that nothing below it jumps.
    results.style.minHeight = line.position.ending ? "" : `${results.offsetHeight}px`;
    fill(results, html("p", { class: "note" }, line.position.ending ? "The game is over." : "Searching…"));
    if (line.position.ending) return;
    // Moves in quick succession should not each start a search.
    await new Promise((resolve) => setTimeout(resolve, 200));
    const found = await post("analyse", { ...line.shown, milliseconds }, thisSearch).finally(() => {
      if (!thisSearch.aborted) fill(results).style.minHeight = "";
    });
    fill(results, findings(found, draw, (move) => change({ move })));
    draw(arrowsOf(found.moves));
    if (document.activeElement === results) results.querySelector("button").focus({ preventScroll: true });
  }

  // The position that is shown already keeps the line that led to it.
  async function load(text, loading = nextLoad()) {
    const given = await post("position", { board: text, rules: line.rules }, loading);
    if (given.plies.length > 0 || given.file !== line.position.file) show(await line.change({ board: text, plies: [], ply: 0 }));
  }

  // What is saved is always what the board shows.
  const saveBoard = () => download("board.txt", line.position.file);
  const box = new TextBox([
    button("Load", () => typing.attempt(() => box.submit(load)), { id: "load", class: "primary" }),
    button("Load and save", () => typing.attempt(() => box.submit(load).then(saveBoard)), { id: "save-typed" }),
  ], typing);

  function showPlacer(open) {
    if (open) placer.open(line.position);
    [isPlacing, analysis.hidden, placer.element.hidden] = [open, open, !open];
    note();
  }

  function closePlacer() {
    placer.discard();
    showPlacer(false);
    place.focus({ preventScroll: true });
  }

  async function usePlaced() {
    const file = await placer.file(signal);
    isPlacing = false;
    note(); // Back is to lead to the earlier game, and not to the placer
    await load(file);
    closePlacer();
  }

  const placer = new Placer(signal, [
    button("Analyse this", () => placing.attempt(usePlaced), { class: "primary", id: "placed" }),
    button("Save board", () => placing.attempt(async () => download("board.txt", await placer.file(signal))), { id: "save-placed" }),
    button("Cancel", closePlacer, { id: "cancel" }),
  ], placing);

  const place = button("Place pieces", () => {
    showPlacer(true);
    placer.focus();
    scrollTo(0, 0);
  }, { id: "place" });

  const starts = choice("Start from", "start", [["", "choose…"], ...startChoices], "", (name) => {
    const loading = nextLoad();
    if (name) starting.attempt(async () => load(await get("start", { board: name }, loading), loading));
  });
  // The menu keeps its entry while keys go through it. After that, the same entry can be chosen again.
  for (const event of ["blur", "pointerdown"]) starts.control.addEventListener(event, () => (starts.control.value = ""));

  const analysis = html("div", { class: "game" }, board.element, html("div", {},
    card(null, html("div", { class: "controls" }, stepper.controls), moving.element, details, stepper.list,
      html("div", { class: "controls" }, playOn, button("Save board", saveBoard, { id: "save" }), recordButtons(() => line.whole, saving)), saving.element),
    card("Search",
      html("div", { class: "controls" },
        choice("Time", "time", times, milliseconds, (value) => {
          milliseconds = Number(value);
          show(false);
        }),
        rulesField),
      searching.element, results),
    card("Position", html("div", { class: "controls" }, starts, place), starting.element,
      html("p", { class: "note" }, "Or type or paste a board or a record, and load it:"), box.element)));

  fill(main, heading, analysis, placer.element);
  showPlacer(isPlacing);
  show(false);
}
