// The list of runs, and one run with its table and its games.

import { get, link, poll, remember } from "./api.js";
import { outcomeBar, runningScore, scoreBar } from "./charts.js";
import { button, card, choice, count, fill, html, table } from "./dom.js";

const problem = (text) => text && html("p", { class: "problem" }, text);

const when = (time) => (time.startsWith("0001") ? "" : new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }));

export function runs(main, _, signal) {
  const none = html("p", {}, "There are no runs yet. ", html("code", {}, "bin/experiments match"), " plays one, and it will appear here.");
  const row = (head) => ({
    cells: [
      [html("a", { href: link("run", { run: head.name }) }, head.name), problem(head.problem)],
      head.command, head.engines.join(" · "), count(head.games), html("time", {}, when(head.changed)),
    ],
  });
  poll(() => get("runs", {}, signal), (heads) => fill(main,
    html("h1", {}, "Runs"),
    card(null, heads.length ? table(["Run", "~Kind", "Engines", "Games#", "~Last game"], heads.map(row)) : none)), signal);
}

function results({ table: { by, rows, total }, engines, sideGame, maxScore }) {
  const all = [...rows, ...(total ? [{ ...total, isTotal: true }] : [])];
  if (all.length === 0) return card("Results", html("p", {}, "No pair of games has ended yet."));
  const scored = by !== "engine";
  const cells = ({ label, wdl, score }) => [
    label, count(wdl.wins + wdl.draws + wdl.losses), `${wdl.wins}-${wdl.draws}-${wdl.losses}`, outcomeBar(wdl),
    ...(scored ? [score.mean.toFixed(2), `${score.low.toFixed(1)} to ${score.high.toFixed(1)}`, scoreBar(score, maxScore)] : [2 * wdl.wins + wdl.draws]),
  ];
  const columns = [by[0].toUpperCase() + by.slice(1), "~Games#", "W-D-L#", "~Outcomes", ...(scored ? ["Score#", "95% interval#", `~0 to ${maxScore}`] : ["Points#"])];
  return card("Results",
    html("p", { class: "note" }, scored
      ? `From the side of ${engines[0]}. A score is ${sideGame ? "the wins and half the draws" : "the homework’s points"} per 20 games.`
      : "A win is 2 points and a draw 1. Byes and tie-breaks are in the command’s own table."),
    table(columns, all.map((row) => ({ class: row.isTotal && "total", cells: cells(row) }))));
}

function overview(page) {
  return [
    html("h1", {}, page.name),
    html("p", { class: "note", id: "summary" }, `${page.command}: ${page.engines.join(" · ")}; ${count(page.games)} games${page.sideGame ? " of " + page.sideGame : ""}`),
    problem(page.problem),
    results(page),
    page.table.running?.length > 1 && card("Score so far", runningScore(page.table.running, page.maxScore)),
    page.plots?.map((path) => card(null, html("img", { src: "api/plot?" + new URLSearchParams({ path }), alt: "The study’s plot" }))),
  ];
}

// A run of many deals has too many boards for a menu.
const longestMenu = 200;

function filter(label, name, values, chosen, onchange) {
  if (values.length <= 1) return false;
  if (values.length <= longestMenu) return choice(label, name, [["", "all"], ...values.map((value) => [value, value])], chosen ?? "", onchange);
  return html("label", { class: "field" }, html("span", {}, label),
    html("input", { name, value: chosen, placeholder: values[0], onchange: (event) => onchange(event.target.value.trim()) }));
}

function gameList(page, skip, goTo) {
  if (page.matching === 0) return html("p", {}, "No game matches.");
  const tournament = page.table.by === "engine";
  const row = (game) => ({
    cells: [
      page.sideGame ? game.id : html("a", { href: link("replay", { run: page.name, game: game.id }) }, game.id),
      ...(tournament ? [game.players.join(" · ")] : []),
      game.board, html("span", { class: "tag " + game.result }, game.result), game.ending, game.plies, game.scores[0].toFixed(3),
    ],
  });
  return [
    table(["Game", ...(tournament ? ["Players"] : []), "Board", "Result", "Ending", "~Plies#", "~Points#"], page.page.map(row)),
    html("div", { class: "controls" },
      button("Previous", () => goTo(skip - page.pageSize), { disabled: skip <= 0 }),
      button("Next", () => goTo(skip + page.pageSize), { disabled: skip + page.pageSize >= page.matching }),
      html("span", { class: "note", id: "matching" }, `${count(skip + 1)} to ${count(skip + page.page.length)} of ${count(page.matching)}`)),
  ];
}

export function run(main, values, signal) {
  const [top, filters, games] = [html("div"), html("div", { class: "controls" }), html("div", { id: "games" })];
  const change = (changes) => {
    remember("run", Object.assign(values, changes));
    refresh();
  };
  let choices;
  const refresh = poll(() => get("run", values, signal), (page) => {
    if (!main.hasChildNodes()) fill(main, top, card("Games", filters, games));
    fill(top, overview(page));
    fill(games, gameList(page, Number(values.skip) || 0, (skip) => change({ skip })));
    // Rebuilding a menu would close it under the pointer.
    if (choices === JSON.stringify(page.choices) || filters.contains(document.activeElement)) return;
    choices = JSON.stringify(page.choices);
    fill(filters, Object.entries({ group: "Group", board: "Board", result: "Result", ending: "Ending" }).map(([name, label]) =>
      filter(label, name, page.choices[name] ?? [], values[name], (value) => change({ [name]: value, skip: null }))));
  }, signal);
}
