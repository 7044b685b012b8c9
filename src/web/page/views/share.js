/** The dialog that gives the game as a link or a file, or the position as a link. */

import * as api from "../api.js";
import { button, byId, setText } from "../dom.js";
import { gameLink, positionLink } from "../link.js";
import { SIDES } from "../notation.js";
import { state, watch } from "../state.js";
import { nameOf, tag, toTree } from "../study.js";
import { t } from "../translate.js";
import { errorText } from "../wording.js";

/** @import { Tree } from "../types.js" */

const LONGEST_NAME = 40;

const dialog = byId("save-dialog", HTMLDialogElement);
const format = byId("save-format", HTMLSelectElement);
const saved = byId("save-text", HTMLTextAreaElement);
const download = byId("save-download", HTMLAnchorElement);
const send = byId("save-send", HTMLButtonElement);
const note = (/** @type {string} */ text) => setText(byId("save-note", HTMLElement), text);

let writing = new AbortController();

export function showShare() {
  button("share", () => open("link"));
  button("save", () => open("pgn"));
  format.addEventListener("change", write);
  button("save-copy", copy);
  // Closing the system's sheet counts as a failure.
  button("save-send", () => navigator.share({ url: saved.value }).catch(() => {}));
  watch(
    () => [state.trouble],
    () => state.trouble && !saved.value && note(t("save.waits")),
  );
}

/**
 * It opens at once, and not by the queue, which stands still while the engine cannot be reached.
 * @param {string} wanted
 */
function open(wanted) {
  for (const option of format.options)
    option.disabled = state.draft !== null && option.value !== "position";
  format.value = state.draft ? "position" : wanted;
  dialog.showModal();
  write();
}

/**
 * @param {Tree} tree
 * @returns {string} such as `2026-03-01 Anna - Ben.pgn`
 */
function fileName(tree) {
  const safe = (/** @type {string} */ text) =>
    [...text.replace(/[^\p{L}\p{M}\p{N}-]+/gu, " ").trim()].slice(0, LONGEST_NAME).join("");
  const date = safe(tag(tree, "Date")).replaceAll(" ", "-");
  const names = SIDES.map((side) => safe(nameOf(tree, side)) || t(side));
  return `${date} ${names.join(" - ")}.pgn`.trim();
}

/** @type {(tree: Tree, signal: AbortSignal) => Promise<string>} */
async function savedText(tree, signal) {
  if (format.value === "position") return positionLink();
  const notation = format.value === "pgn" ? state.settings.notation : "wmd";
  const { pgn } = await api.write(tree, format.value === "sanmill" ? "sanmill" : notation, signal);
  return format.value === "link" ? gameLink(pgn) : pgn;
}

async function write() {
  writing.abort();
  const { signal } = (writing = new AbortController());
  const tree = toTree(state.study);
  const isFile = ["pgn", "sanmill"].includes(format.value);
  saved.value = "";
  download.hidden = send.hidden = true;
  note(state.trouble ? t("save.waits") : "");
  try {
    saved.value = await savedText(tree, signal);
  } catch (error) {
    if (!signal.aborted) note(errorText(error));
    return;
  }
  note("");
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([saved.value], { type: "application/x-chess-pgn" }));
  download.download = fileName(tree);
  download.hidden = !isFile;
  send.hidden = isFile || !navigator.share;
}

async function copy() {
  if (!saved.value) return;
  saved.select();
  // A page that came by plain HTTP has no clipboard.
  const written = navigator.clipboard?.writeText(saved.value) ?? Promise.reject();
  await written.then(
    () => note(t("save.copied")),
    () => note(t("save.copyByHand")),
  );
}
