// The tree search's view of a position, from which a person can try moves.

import { attempt, gameOf, gameValues, get, post, remember } from "./api.js";
import { Board, positionFacts } from "./board.js";
import { button, card, choice, count, download, facts, fill, html, signed, table } from "./dom.js";
import { describeEnding, rulesMenu, times } from "./play.js";

const mostArrows = 6;

function arrowsOf(moves) {
  const most = Math.max(1, ...moves.map((move) => move.visits));
  return moves.slice(0, mostArrows).filter((move) => move.visits > 0)
    .map(({ move, visits }, i) => ({ move, weight: Math.sqrt(visits / most), best: i === 0 }));
}

const nameOf = (move) => (move.startsWith(move.slice(3)) ? `flip ${move.slice(3)}` : move);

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
    table(["Move", "Visits#", "Value#", "Mean#", "RAVE#", "Prior#", "State"], moves.map(row)),
    html("p", { class: "note" }, `${count(playouts)} playouts. Values run from −1 to 1 for the side to move.`),
  ];
}

export async function analyse(main, values, signal) {
  const board = new Board(signal, (move) => change({ move }));
  const [details, results] = [html("div"), html("div", { id: "analysis" })];
  const undo = button("Undo", () => change({ plies: game.plies.slice(0, -1) }), { id: "undo" });
  const text = html("textarea", { rows: 10, spellcheck: false, "aria-label": "A board or a record" });
  let game = gameOf({ ...values, board: values.board ?? (await get("start", { board: "01" }, signal)) });
  let [position, milliseconds, searching] = [undefined, 1000, new AbortController()];
  signal.addEventListener("abort", () => searching.abort());

  const draw = (arrows) => board.show(position, { last: game.plies.at(-1), moves: position.moves, arrows });

  async function load(changes) {
    const asked = { ...game, ...changes };
    position = await post("position", asked, signal);
    game = { board: position.board, plies: position.plies, rules: asked.rules };
    remember("analyse", gameValues(game));
    undo.disabled = game.plies.length === 0;
    text.value = position.file;
    fill(details, positionFacts(position, position.quietLimit, position.ending && ["Result", describeEnding(position)]));
    draw();
  }

  async function search() {
    searching.abort();
    const { signal: thisSearch } = (searching = new AbortController());
    fill(results, html("p", { class: "note" }, position.moves.length ? "Searching…" : "There is no move."));
    if (position.moves.length === 0) return;
    // Moves in quick succession should not each start a search.
    await new Promise((resolve) => setTimeout(resolve, 200));
    const found = await post("analyse", { ...game, milliseconds }, thisSearch);
    fill(results, findings(found, draw, (move) => change({ move })));
    draw(arrowsOf(found.moves));
  }

  const change = (changes) => attempt(() => load(changes).then(search));

  fill(main, html("h1", {}, "Analyse"), html("div", { class: "game" }, board.element, html("div", {},
    card(null,
      html("div", { class: "controls" },
        choice("Time", "time", times, milliseconds, (value) => {
          milliseconds = Number(value);
          attempt(search);
        }),
        rulesMenu(game.rules, (rules) => change({ rules })),
        undo, button("Save board", () => download("board.txt", position.file), { id: "save" })),
      details,
      html("details", {}, html("summary", {}, "Type or paste a position"), text,
        button("Load", () => change({ board: text.value, plies: [] }), { id: "load" }))),
    card("Search", results))));
  await load({});
  await search();
}
