// Each kind of action shows its errors in a place of its own, so no other action's success can clear them.

import { button, fill, html } from "./dom.js";

export class Notice {
  element;

  constructor(id) {
    this.element = html("div", { id, class: "notice", role: "alert", hidden: true });
  }

  // attempt runs an action, and shows its error until one succeeds. With retry, it offers to run it again.
  async attempt(action, { retry = false } = {}) {
    try {
      await action();
      this.clear();
    } catch (error) {
      if (error.name === "AbortError") return;
      const again = () => {
        this.clear();
        this.attempt(action, { retry });
      };
      // An alert that is written again is read aloud again.
      if (!retry && !this.element.hidden && this.element.firstChild.textContent === error.message) return;
      fill(this.element, html("span", {}, error.message), retry ? button("Try again", again) : button("Dismiss", () => this.clear()));
      this.element.hidden = false;
      this.element.scrollIntoView({ block: "nearest" });
    }
  }

  clear() {
    this.element.hidden = true;
  }
}
