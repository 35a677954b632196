// The pieces of dark chess, and what a position holds beside its squares.

import { facts, html } from "./dom.js";

export const letters = "KGMRNCPkgmrncp";
const characters = "帥仕相俥傌炮兵將士象車馬包卒";
const kinds = ["king", "guard", "minister", "rook", "knight", "cannon", "pawn"];

// Without a font both characters are drawn as a box, with about the same ink.
function hasChineseFont() {
  const context = html("canvas", { width: 32, height: 32 }).getContext("2d", { willReadFrequently: true });
  context.font = "28px serif";
  const ink = (character) => {
    context.clearRect(0, 0, 32, 32);
    context.fillText(character, 2, 26);
    return context.getImageData(0, 0, 32, 32).data.reduce((sum, value) => sum + value, 0);
  };
  return ink("馬") > 2 * ink("一");
}

export function setUpLetters(box) {
  box.disabled = !hasChineseFont();
  box.checked = box.disabled || localStorage.getItem("letters") === "on";
  if (box.disabled) box.parentElement.title = "No font here has the Chinese characters.";
  const apply = () => document.body.classList.toggle("letters", box.checked);
  box.addEventListener("change", () => {
    localStorage.setItem("letters", box.checked ? "on" : "off");
    apply();
  });
  apply();
}

const colourOf = (letter) => (letters.indexOf(letter) < kinds.length ? "red" : "black");

export function describe(letter) {
  if (letter === "-") return "empty";
  return letter === "X" ? "face down" : `${colourOf(letter)} ${kinds[letters.indexOf(letter) % kinds.length]}`;
}

export function piece(letter) {
  if (letter === "X") return html("span", { class: "piece covered" });
  return letter !== "-" && html("span", { class: "piece " + colourOf(letter), title: describe(letter) },
    html("span", { class: "character", lang: "zh-Hant" }, characters[letters.indexOf(letter)]), html("span", { class: "letter" }, letter));
}

export const side = (colour, text = colour) => html("span", { class: "side " + colour }, text);

// positionFacts lists what the squares do not show, and then any more.
export function positionFacts(position, quietLimit, ...more) {
  const taken = (colour) => [...position.captured].filter((letter) => colourOf(letter) === colour).map(piece);
  const tray = (colour) => html("span", { class: "tray" }, taken(colour).length ? taken(colour) : "nothing");
  return facts([
    ["To move", position.turn === "unknown" ? "the first flip decides the colours" : side(position.turn)],
    ["Quiet plies", html("span", { id: "quiet" }, `${position.quiet} of ${quietLimit}`)],
    ["Red has lost", tray("red")],
    ["Black has lost", tray("black")],
    ...more,
  ]);
}
