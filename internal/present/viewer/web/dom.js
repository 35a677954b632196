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

export const card = (title, ...children) => html("section", { class: "card" }, title && html("h2", {}, title), children);

export const button = (text, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, text);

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
  return html("div", { class: "scroll" }, html("table", {},
    html("thead", {}, html("tr", {}, columns.map((title, i) => html("th", { class: classOf(i) }, title.replace(/^~|#$/g, ""))))),
    html("tbody", {}, rows.map(({ cells, ...attributes }) =>
      html("tr", attributes, cells.map((cell, i) => html("td", { class: classOf(i) }, cell)))))));
}

export const facts = (pairs) =>
  html("dl", {}, pairs.filter(Boolean).map(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]));

export const count = (n) => n.toLocaleString("en");

export const signed = (x) => (x < 0 ? "−" : "+") + Math.abs(x).toFixed(3);

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
