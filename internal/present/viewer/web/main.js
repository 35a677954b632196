// The frame of the page: it shows the view that the address names.

import { lastLink } from "./address.js";
import { analyse } from "./analyse.js";
import { html } from "./dom.js";
import { acceptDrops } from "./files.js";
import { keepFocus } from "./focus.js";
import { Notice } from "./notice.js";
import { setUpLetters } from "./pieces.js";
import { play } from "./play.js";
import { replay } from "./replay.js";
import { run, runs } from "./runs.js";
import { tree } from "./tree.js";

const views = new Map(Object.entries({ runs, run, replay, analyse, tree, play }));

// How far each address was scrolled. The browser would restore that before the view has its content.
const scrolled = new Map();
history.scrollRestoration = "manual";

let leaving = new AbortController();

function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, asked, values] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  const name = views.has(asked) ? asked : "runs";
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.dataset.views.split(" ").includes(name) ? "page" : null;
    if (tab.dataset.resumes) tab.href = lastLink(tab.dataset.resumes);
  }
  const [notice, content, top] = [new Notice("view-error"), html("div"), scrolled.get(location.href) ?? 0];
  document.querySelector("main").replaceChildren(notice.element, content);
  notice.attempt(async () => {
    await views.get(name)(content, Object.fromEntries(new URLSearchParams(values)), signal);
    if (!signal.aborted) scrollTo(0, top);
  }, { retry: true });
}

setUpLetters(document.getElementById("letters"));
acceptDrops();
keepFocus();
addEventListener("hashchange", ({ oldURL }) => {
  scrolled.set(oldURL, scrollY);
  show();
});
show();
