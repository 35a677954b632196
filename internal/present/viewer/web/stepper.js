// The list of a game's plies, with the buttons and keys that step through it.

import { button, fill, html } from "./dom.js";

const jumps = [["Home", "«", "First", -Infinity], ["ArrowLeft", "‹", "Previous", -1], ["ArrowRight", "›", "Next", 1], ["End", "»", "Last", Infinity]];

// clamp turns anything that an address may hold into a number of plies.
export const clamp = (ply, plies) => Math.max(0, Math.min(Math.trunc(Number(ply)) || 0, plies.length));

export class Stepper {
  controls;
  list = html("div", { class: "plies" });
  #label = html("strong", { id: "ply" });
  #plies = [];
  #now = 0;
  #goTo;

  constructor(signal, goTo) {
    this.#goTo = goTo;
    // It counts on from the ply last asked for, which the server may not have shown yet.
    const jump = (distance) => {
      const ply = clamp(this.#now + distance, this.#plies);
      if (ply !== this.#now) goTo((this.#now = ply));
    };
    this.controls = [
      jumps.map(([, symbol, name, distance]) => button(symbol, () => jump(distance), { class: "step", "aria-label": `${name} ply` })),
      this.#label,
    ];
    addEventListener("keydown", (event) => {
      const distance = jumps.find(([key]) => key === event.key)?.[3];
      const meantElsewhere = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey || event.target.matches("textarea, select, input[type=text]");
      if (!distance || meantElsewhere || !this.#label.checkVisibility()) return;
      event.preventDefault();
      jump(distance);
    }, { signal });
  }

  // show marks the position after now plies. The plies whose numbers are in costly get a question mark.
  show(plies, now, costly = []) {
    if (plies !== this.#plies) {
      fill(this.list, plies.map((ply, i) => button([html("small", {}, i + 1), ply], () => this.#goTo(i + 1), { tabindex: -1 })));
    }
    [this.#plies, this.#now] = [plies, now];
    fill(this.#label, now ? `Ply ${now} of ${plies.length}: ${plies[now - 1]}` : "Start");
    [...this.list.children].forEach((item, i) => {
      item.ariaCurrent = i + 1 === now ? "step" : null;
      item.classList.toggle("costly", costly.includes(i + 1));
    });
    this.list.scrollTop = (this.list.children[now - 1]?.offsetTop ?? 0) - this.list.clientHeight / 2;
  }
}
