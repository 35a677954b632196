// The frame of the page: it shows the view that the address names.

import { analyse } from "./analyse.js";
import { attempt } from "./api.js";
import { setUpLetters } from "./board.js";
import { play } from "./play.js";
import { openFile, replay } from "./replay.js";
import { run, runs } from "./runs.js";

const views = new Map(Object.entries({ runs, run, replay, analyse, play }));

let leaving = new AbortController();

function show() {
  leaving.abort();
  leaving = new AbortController();
  const [, asked, values] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  const name = views.has(asked) ? asked : "runs";
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.dataset.views.split(" ").includes(name) ? "page" : null;
  }
  const main = document.createElement("main");
  document.querySelector("main").replaceWith(main);
  attempt(() => views.get(name)(main, Object.fromEntries(new URLSearchParams(values)), leaving.signal));
}

setUpLetters(document.getElementById("letters"));
addEventListener("hashchange", show);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  openFile(file);
});
show();
