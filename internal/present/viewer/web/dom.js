// Building the page. Text only ever becomes text nodes, so no name can become markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// fill replaces an element's children. Lists are flattened, and false and null left out.
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

// update is fill for a view that is live. It changes the nodes that are there, so the focus, an open
// menu and a table's scrolling stay. They keep their first listeners, which must not depend on what changes.
export function update(element, ...children) {
  const href = document.activeElement.getAttribute("href");
  morph(element, html("div", {}, children));
  // A link may have moved to another row.
  if (href && document.activeElement.getAttribute("href") !== href) element.querySelector(`a[href="${CSS.escape(href)}"]`)?.focus({ preventScroll: true });
}

function morph(element, model) {
  const wanted = [...model.childNodes];
  wanted.forEach((fresh, i) => {
    const old = element.childNodes[i];
    if (!old) return element.append(fresh);
    if (old.isEqualNode(fresh)) return;
    if (old.nodeName !== fresh.nodeName || !(old instanceof Element)) return old.replaceWith(fresh);
    const { value } = fresh;
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      if (name === "tabindex" && old === document.activeElement) continue;
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      else if (name === "style") old.style.cssText = fresh.style.cssText; // the content policy forbids the attribute
      else old.setAttribute(name, fresh.getAttribute(name));
    }
    morph(old, fresh);
    if (old instanceof HTMLSelectElement) old.value = value;
  });
  while (element.childNodes.length > wanted.length) element.lastChild.remove();
}

export const card = (title, ...children) => html("section", { class: "card" }, title && html("h2", {}, title), children);

// A button is turned off by aria-disabled, with which it can keep the focus.
export const button = (text, onclick, attributes = {}) =>
  html("button", { type: "button", onclick: (event) => event.currentTarget.ariaDisabled !== "true" && onclick(event), ...attributes }, text);

// choice is a labelled menu of [value, text] pairs.
export function choice(label, name, options, chosen, onchange = () => {}) {
  const menu = html("select", { name, onchange: () => onchange(menu.value) },
    options.map(([value, text]) => html("option", { value, selected: String(value) === String(chosen) }, text)));
  return html("label", { class: "field" }, html("span", {}, label), menu);
}

// table takes its columns' titles, of which those that end in # hold numbers,
// and those that start with ~ are left out on a phone.
export function table(columns, rows) {
  const classOf = (i) => [columns[i].endsWith("#") && "number", columns[i].startsWith("~") && "minor"].filter(Boolean).join(" ");
  return plainTable(columns.map((title) => title.replace(/^~|#$/g, "")), rows, classOf);
}

export const plainTable = (columns, rows, classOf) => html("div", { class: "scroll" }, html("table", {},
  html("thead", {}, html("tr", {}, columns.map((title, i) => html("th", { class: classOf(i) }, title)))),
  html("tbody", {}, rows.map(({ cells, ...attributes }) =>
    html("tr", attributes, cells.map((cell, i) => html("td", { class: classOf(i) }, cell)))))));

export const facts = (pairs) =>
  html("dl", {}, pairs.filter(Boolean).map(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]));

export const count = (n) => n.toLocaleString("en");

export const plural = (n, one, many = one + "s") => `${count(n)} ${n === 1 ? one : many}`;

export const signed = (x) => (x < 0 ? "−" : "+") + Math.abs(x).toFixed(3);
