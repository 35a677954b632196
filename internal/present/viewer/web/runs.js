// The list of runs, and one run with its table and its games.

import { link, remember } from "./address.js";
import { get, poll } from "./api.js";
import { outcomeBar, runningScore } from "./charts.js";
import { button, card, choice, count, fill, html, plainTable, table, update } from "./dom.js";
import { Notice } from "./notice.js";

const problem = (text) => text && html("p", { class: "problem" }, text);

const when = (time) => (time.startsWith("0001") ? "" : new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }));

export async function runs(main, _, signal) {
  const none = html("p", {}, "There are no runs yet. ", html("code", {}, "bin/experiments match"), " plays one, and it will appear here.");
  const row = (head) => ({
    cells: [
      [html("a", { href: link("run", { run: head.name }) }, head.name), " ", html("span", { class: "tag " + head.state }, head.state), problem(head.problem)],
      head.command, head.engines.join(" · "), count(head.games), html("time", {}, when(head.changed)),
    ],
  });
  const [notice, list] = [new Notice("poll-error"), html("div")];
  fill(main, html("h1", {}, "Runs"), notice.element, list);
  await poll((asking) => get("runs", {}, asking),
    (heads) => update(list, card(null, heads.length ? table(["Run", "~Kind", "Engines", "Games#", "~Last game"], heads.map(row)) : none)), notice, signal);
}

// sheetTable shows a table of the command's cell for cell, with a bar beside each W-D-L.
function sheetTable({ title, columns, rows = [], notes = [], alignLeft }) {
  const cell = (text, i) => (columns[i] === "W-D-L" ? html("span", { class: "outcomes" }, text, outcomeBar(text)) : text);
  return [
    title && html("h2", {}, title),
    columns && plainTable(columns, rows.map((row) => ({ cells: row.map(cell) })), (i) => (i > 0 && !alignLeft ? "number" : "")),
    notes.map((note) => html("p", { class: columns && "note" }, note)),
  ];
}

function progress({ state, sheet: { played, planned } }) {
  if (state === "finished") return `Finished, after ${count(played)} games.`;
  const games = `${count(played)}${planned ? " of at most " + count(planned) : ""} games`;
  if (state !== "running") return [html("span", { class: "tag stopped" }, "Stopped"), ` after ${games}. The same command resumes it.`];
  return [html("span", { class: "tag running" }, "Running"), `: ${games} played. `, planned > 0 && html("progress", { value: played, max: planned })];
}

function overview(page) {
  const { conditions, tables } = page.sheet;
  const hasRunningScore = page.table.by === "board" && page.table.running?.length > 1;
  return [
    html("p", { class: "note", id: "summary" }, `${page.command}: ${page.engines.join(" · ")}; ${count(page.games)} games${page.sideGame ? " of " + page.sideGame : ""}`),
    html("div", {}, problem(page.problem), conditions && html("p", { id: "progress" }, progress(page), " Last game: ", when(page.changed), ".")),
    html("div", { id: "sheet" },
      conditions && card(null, conditions.map((line) => html("p", { class: "condition" }, line))),
      tables?.map((each) => card(null, sheetTable(each)))),
    html("div", {},
      hasRunningScore && card("Score so far", runningScore(page.table.running, page.maxScore)),
      page.plots?.map((path) => card(null, html("img", { src: "api/plot?" + new URLSearchParams({ path }), alt: "The study’s plot" })))),
  ];
}

// A run of many deals has too many boards for a menu.
const longestMenu = 200;

// Every filter has a place, so that one which appears later moves no other.
function filter(label, name, values, chosen, onchange) {
  const field = values.length <= longestMenu
    ? choice(label, name, [...new Set(["", ...values, chosen])].map((value) => [value, value || "all"]), chosen, onchange)
    : html("label", { class: "field" }, html("span", {}, label),
      html("input", { type: "text", name, value: chosen, placeholder: values[0], onchange: (event) => onchange(event.target.value.trim()) }));
  field.hidden = values.length <= 1 && !chosen;
  return field;
}

// In a tournament no player is the usual one, so a result needs an engine to be that of.
function filters(page, values, change) {
  const isTournament = page.table.by === "engine";
  const results = isTournament && !values.engine && !values.result ? [] : ["not won", "win", "draw", "loss"];
  const menus = [
    ["Engine", "engine", isTournament ? page.choices.engine : []], ["Group", "group"], ["Board", "board"],
    [values.engine ? "Its result" : isTournament ? "First player’s result" : "Result", "result", results], ["Ending", "ending"],
  ];
  return menus.map(([label, name, choices = page.choices[name]]) =>
    filter(label, name, choices, values[name] ?? "", (value) => change({ [name]: value, skip: null, ...(name === "engine" && !value && { result: null }) })));
}

function gameList(page, skip, turn) {
  if (page.matching === 0) return html("p", {}, "No game matches.");
  const isTournament = page.table.by === "engine";
  const row = (game) => ({
    cells: [
      html("a", { href: link("replay", { run: page.name, game: game.id }) }, game.id),
      ...(isTournament ? [html("span", { class: "winner" }, game.winner || html("span", { class: "tag" }, "draw")), html("span", { class: "players" }, game.players.join(" · "))]
        : [html("span", { class: "tag " + game.result }, game.result)]),
      game.board, game.ending, game.plies, game.scores.slice(0, isTournament ? 2 : 1).map((score) => score.toFixed(3)).join(" · "),
    ],
  });
  const firstPlayers = [...new Set(page.page.map(({ players }) => players[0]))].join(", ");
  return [
    !isTournament && html("p", { class: "note" }, `Results and points are those of ${firstPlayers}, the first-named player.`),
    table(["Game", ...(isTournament ? ["Winner", "Players"] : ["Result"]), "Board", "Ending", "~Plies#", "~Points#"], page.page.map(row)),
    html("div", { class: "controls" },
      button("Previous", () => turn(-page.pageSize), { id: "previous", "aria-disabled": String(skip <= 0) }),
      button("Next", () => turn(page.pageSize), { id: "next", "aria-disabled": String(skip + page.pageSize >= page.matching) }),
      html("span", { class: "note", id: "matching" }, `${count(skip + 1)} to ${count(skip + page.page.length)} of ${count(page.matching)}`)),
  ];
}

export async function run(main, values, signal) {
  const [notice, top, games] = [new Notice("poll-error"), html("div"), html("div")];
  const skip = () => Math.min(Math.max(0, Math.trunc(Number(values.skip)) || 0), Number.MAX_SAFE_INTEGER);
  const change = (changes) => {
    remember("run", Object.assign(values, changes));
    refresh();
  };

  // A page past the end becomes the last one.
  async function ask(asking) {
    const page = await get("run", { ...values, skip: skip() }, asking);
    if (skip() === 0 || skip() < page.matching) return page;
    values.skip = Math.floor(Math.max(0, page.matching - 1) / page.pageSize) * page.pageSize;
    remember("run", values);
    return ask(asking);
  }

  fill(main, html("h1", {}, values.run), notice.element, top, games);
  remember("run", values);
  // The filters are part of what is shown, even where two of them pass the same games.
  const refresh = await poll(async (asking) => [await ask(asking), values], ([page]) => {
    update(top, overview(page));
    update(games, card("Games", html("div", { class: "controls" }, filters(page, values, change)),
      html("div", { id: "games" }, gameList(page, skip(), (by) => change({ skip: Math.max(0, skip() + by) })))));
  }, notice, signal);
}
