// Opening and saving files.

import { link } from "./address.js";
import { post, upload } from "./api.js";
import { button, html } from "./dom.js";
import { Notice } from "./notice.js";

// The server refuses more than this, so one more byte is enough to hear it say so.
const maxUpload = 8 << 20;

const opening = new Notice("file-error");

const openFile = (file, isFolder) => opening.attempt(async () => {
  if (isFolder) throw new Error(`“${file.name}” is a folder. Drop one record or board file. To see a folder of runs, give it to “experiments serve --runs”.`);
  const bytes = await file.slice(0, maxUpload + 1).arrayBuffer().catch(() => {
    throw new Error(`The browser cannot read “${file.name}”.`);
  });
  location.hash = link("replay", { upload: await upload(bytes, { name: file.name }) });
});

export function acceptDrops() {
  document.querySelector("main").before(opening.element);
  addEventListener("hashchange", () => opening.clear());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const item = [...event.dataTransfer.items].find(({ kind }) => kind === "file");
    if (!item) return;
    event.preventDefault();
    openFile(item.getAsFile(), item.webkitGetAsEntry()?.isDirectory);
  });
}

export function fileChooser() {
  const input = html("input", { type: "file", hidden: true });
  input.addEventListener("change", async () => {
    if (input.files[0]) await openFile(input.files[0]);
    input.value = ""; // so that the same file, once mended, can be chosen again
  });
  return [button("Open a file", () => input.click()), input];
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: name.endsWith(".svg") ? "image/svg+xml" : "text/plain" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

// recordButtons save the game that a function gives, and open it in Replay.
export function recordButtons(game, notice) {
  const withRecord = (use) => () => notice.attempt(async () => use(await post("record", game())));
  const replay = async (text) => (location.hash = link("replay", { upload: await upload(text, { name: "game.txt" }) }));
  return [
    button("Save game", withRecord((text) => download("game.txt", text)), { id: "save-game" }),
    button("Replay", withRecord(replay), { id: "replay" }),
  ];
}
