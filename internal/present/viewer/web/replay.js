// Stepping through a game.

import { attempt, gameValues, get, link, remember, upload } from "./api.js";
import { Board, positionFacts, side } from "./board.js";
import { chances } from "./charts.js";
import { button, card, count, fill, html, signed } from "./dom.js";

export const openFile = (file) => attempt(async () => {
  location.hash = link("replay", { upload: await upload(file) });
});

const chooser = () => [
  html("h1", {}, "Replay"),
  card(null, html("label", { class: "drop" },
    html("p", {}, "Drop a record from the course’s server, or a board file, anywhere on this page."),
    html("input", { type: "file", onchange: (event) => event.target.files[0] && openFile(event.target.files[0]) })),
  html("p", { class: "note" }, "Or open a game of one of the ", html("a", { href: link("runs") }, "runs"), ".")),
];

function plyFacts({ seconds, figures = {}, pv, wins }) {
  const percent = (share) => `${Math.round(100 * Math.max(0, share))}%`;
  const said = Object.entries(figures).map(([name, figure]) => `${name} ${name === "value" ? signed(figure) : count(figure)}`);
  if (seconds) said.push(`${seconds.toFixed(3)} s`);
  return [
    ["Chances", `red ${percent(wins[0])}, draw ${percent(1 - wins[0] - wins[1])}, black ${percent(wins[1])}`],
    ["Engine’s log", said.join(", ") || "–"],
    ["Its line", html("span", { class: "line" }, pv ?? "–")],
  ];
}

export async function replay(main, values, signal) {
  if (!values.game && !values.upload) {
    fill(main, chooser());
    return;
  }
  const game = await get("replay", values, signal);
  const { steps } = game;
  const [board, details, label] = [new Board(signal), html("div"), html("strong", { id: "ply" })];
  const analyse = html("a", { class: "button", id: "analyse" }, "Analyse");
  const [plot, moveCursor] = chances(steps, goTo);
  const plies = steps.slice(1).map((step, i) => button([html("small", {}, i + 1), step.ply], () => goTo(i + 1), { tabindex: -1 }));
  const list = html("div", { class: "plies" }, plies);
  let now = 0;

  function goTo(ply) {
    now = Math.max(0, Math.min(Math.trunc(ply) || 0, steps.length - 1));
    const step = steps[now];
    board.show(step, { last: step.ply });
    moveCursor(now);
    fill(label, now ? `Ply ${now} of ${plies.length}: ${step.ply}` : "Start");
    fill(details, positionFacts(step, game.quietLimit, ...plyFacts(step)));
    plies.forEach((item, i) => (item.ariaCurrent = i + 1 === now ? "step" : null));
    list.scrollTop = (plies[now - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
    analyse.href = link("analyse", gameValues({ ...game, plies: steps.slice(1, now + 1).map((earlier) => earlier.ply) }));
    remember("replay", { ...values, ply: now });
  }

  const jumps = [["Home", "«", "First", -Infinity], ["ArrowLeft", "‹", "Previous", -1], ["ArrowRight", "›", "Next", 1], ["End", "»", "Last", Infinity]];
  addEventListener("keydown", (event) => {
    const jump = jumps.find(([key]) => key === event.key);
    if (!jump || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    goTo(now + jump[3]);
  }, { signal });

  fill(main,
    html("h1", {}, side("red", game.players[0] || "red"), html("small", {}, " against "), side("black", game.players[1] || "black")),
    html("p", { class: "note" }, values.run && [html("a", { href: link("run", { run: values.run }) }, values.run), `, game ${values.game}: `], game.result),
    html("div", { class: "game" }, board.element, html("div", {},
      card(null,
        html("div", { class: "controls" },
          jumps.map(([, symbol, name, distance]) => button(symbol, () => goTo(now + distance), { class: "step", "aria-label": `${name} ply` })),
          label, html("span", { class: "spacer" }),
          button("Copy link", () => attempt(() => navigator.clipboard.writeText(location.href)), { hidden: !navigator.clipboard }), analyse),
        details),
      plies.length > 0 && card("Chance of winning, and of a draw between", plot, list))));
  goTo(Number(values.ply));
}
