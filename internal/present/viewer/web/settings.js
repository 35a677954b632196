// The form for one setting of the search. Its fields are the agent's declared parameters.

import { latest, post } from "./api.js";
import { button, choice, fill, html } from "./dom.js";
import { Notice } from "./notice.js";

function fieldOf({ name, choices, switch: isSwitch }, set) {
  if (isSwitch) return html("label", { class: "switch" }, html("input", { type: "checkbox", name, onchange: ({ target }) => set(target.checked ? "on" : "off") }), name);
  if (choices) return choice(name, name, choices.map((value) => [value, value]), null, set);
  return html("label", { class: "field" }, html("span", {}, name),
    html("input", { type: "text", inputmode: "decimal", name, onchange: ({ target }) => set(target.value.normalize("NFKC").trim()) }));
}

export class Settings {
  element;
  // values holds the preset, and what differs from it.
  values;
  #wanted;
  #game;
  #onChange;
  #nextSignal;
  #fields = new Map();
  #notice = new Notice();
  #basic = html("div");
  #more = html("div", { class: "parameters" });
  #idle = html("div", { class: "idle-notes" });

  // text is as in "preset=classic c=0.5".
  constructor(text, game, onChange, signal) {
    const pairs = text.split(" ").filter(Boolean).map((pair) => [...pair.split("="), ""]);
    this.values = this.#wanted = { preset: "default", ...Object.fromEntries(pairs) };
    [this.#game, this.#onChange, this.#nextSignal] = [game, onChange, latest(signal)];
    this.element = html("div", { class: "settings" }, this.#basic, this.#notice.element, this.#idle,
      html("details", {}, html("summary", {}, "All other parameters"), this.#more));
  }

  get text() {
    return Object.entries(this.values).map((pair) => pair.join("=")).join(" ");
  }

  // If the address holds a bad value, the search says so. The form then offers the default.
  async load() {
    const ask = (settings) => post("parameters", { ...this.#game, settings }, this.#nextSignal());
    const parameters = await ask(this.values).catch(() => ask((this.#wanted = { preset: "default" })));
    for (const { name, ...parameter } of parameters) {
      this.#fields.set(name, fieldOf({ name, ...parameter }, (value) => this.#change({ ...(name !== "preset" && this.#wanted), [name]: value })));
    }
    const basic = (isSwitch) => parameters.filter((p) => p.basic && p.switch === isSwitch).map((p) => this.#fields.get(p.name));
    fill(this.#basic,
      html("div", { class: "controls" }, basic(false), button("Reset", () => this.#change({ preset: this.#wanted.preset }), { class: "reset" })),
      html("div", { class: "controls techniques", role: "group", "aria-label": "The course’s techniques" }, basic(true)));
    fill(this.#more, parameters.filter((p) => !p.basic).map((p) => [this.#fields.get(p.name), html("p", { class: "note" }, p.help)]));
    this.#show(parameters);
  }

  // A change counts only once the server accepts it. Those that follow it quickly build on it.
  #change(wanted) {
    this.#wanted = wanted;
    this.#notice.attempt(async () => {
      const parameters = await post("parameters", { ...this.#game, settings: wanted }, this.#nextSignal()).catch((error) => {
        if (error.name !== "AbortError") this.#wanted = this.values;
        throw error;
      });
      const changed = parameters.filter((p) => p.name === "preset" || p.value !== p.usual);
      this.values = this.#wanted = Object.fromEntries(changed.map((p) => [p.name, p.value]));
      this.#show(parameters);
      this.#onChange();
    });
  }

  #show(parameters) {
    for (const { name, value, usual, help, idle } of parameters) {
      const field = this.#fields.get(name);
      if (field.control.type === "checkbox") field.control.checked = value === "on";
      else field.control.value = value;
      field.title = idle ? `${help}. It has no effect ${idle}.` : help;
      field.classList.toggle("idle", Boolean(idle));
      field.classList.toggle("changed", name !== "preset" && value !== usual);
    }
    const inVain = parameters.filter((p) => p.idle && (p.basic || p.value !== p.usual));
    fill(this.#idle, inVain.map((p) => html("p", { class: "note" }, `${p.name} has no effect ${p.idle}.`)));
  }
}
