/** The dialogs that load a pasted game or a file, and that save the game or a link to it. */

import * as api from "../api.js";
import { button, byId, html, setText } from "../dom.js";
import { enqueue, open } from "../game.js";
import { gameLink, positionLink } from "../link.js";
import { SIDES } from "../notation.js";
import { state } from "../state.js";
import { loadedStudy, nameOf, recordedName, tag, toPgn } from "../study.js";
import { t } from "../translate.js";
import { lineEnd } from "../tree.js";
import { errorText, faultText, rulesName } from "../wording.js";

/** @import { Pgn, ReadGame, Study } from "../types.js" */

const LONGEST_NAME = 40;
/** More faults than this would push the games out of sight. */
const MOST_FAULTS = 20;

const loadDialog = byId("load-dialog", HTMLDialogElement);
const pasted = byId("load-text", HTMLTextAreaElement);
const file = byId("load-file", HTMLInputElement);
const faults = byId("load-faults", HTMLElement);
const choices = byId("load-games", HTMLElement);
const format = byId("save-format", HTMLSelectElement);
const saved = byId("save-text", HTMLTextAreaElement);

export function showRecords() {
  button("load", () => {
    forgetFile();
    loadDialog.showModal();
    pasted.select();
  });
  button("load-confirm", () => {
    const chosen = choices.querySelector("input:checked");
    if (chosen) chosen.dispatchEvent(new Event("choose"));
    else read(file.files?.[0] ?? new Blob([pasted.value]));
  });
  pasted.addEventListener("input", forgetFile);
  file.addEventListener("change", () => file.files?.[0] && read(file.files[0]));
  button("save", () => enqueue(save));
  format.addEventListener("change", () => enqueue(save));
  button("save-copy", copy);
}

function forgetFile() {
  file.value = "";
  showFaults([]);
  choices.replaceChildren();
}

/** @param {string[]} texts */
const showFaults = (texts) =>
  faults.replaceChildren(...texts.map((text) => html("p", { class: "refusal" }, text)));

/**
 * Loads the record's game; where there are several or some are faulty, lists them first.
 * @param {Blob} record
 */
async function read(record) {
  choices.replaceChildren();
  try {
    if (record.size > api.MAX_RECORD_BYTES) throw new Error(t("load.tooLarge"));
    const { games, faults, truncated } = await api.read(await record.arrayBuffer());
    const [first] = games;
    if (!loadDialog.open) return;
    if (first && games.length === 1 && faults.length === 0) return load(first);
    const notes = [
      truncated && t("load.truncated", games.length + faults.length),
      !first && t("load.nothing"),
      ...faults.slice(0, MOST_FAULTS).map(faultText),
      faults.length > MOST_FAULTS && t("load.moreFaults", faults.length - MOST_FAULTS),
    ];
    showFaults(notes.filter((note) => note !== false));
    choices.replaceChildren(...games.map(choice));
    choices.querySelector("input")?.focus();
  } catch (error) {
    showFaults([errorText(error)]);
  }
}

/**
 * @param {ReadGame} read
 * @param {number} index
 * @returns {HTMLLIElement}
 */
function choice(read, index) {
  const radio = html("input", { type: "radio", name: "game", checked: index === 0 || null });
  radio.addEventListener("choose", () => load(read));
  const summary = html("div", {}, `${read.number}. `, ...gameSummary(loadedStudy(read.record)));
  const label = html("label", {}, radio, summary);
  label.addEventListener("dblclick", () => load(read));
  return html("li", {}, label);
}

/**
 * @param {Study} study
 * @returns {HTMLElement[]} two lines that tell it from other games
 */
export function gameSummary(study) {
  const names = SIDES.map((side) => recordedName(study, side) || t(side));
  const details = [
    tag(study, "Date").replace(/\.\?+/g, ""),
    tag(study, "Event"),
    t("load.plies", lineEnd(study.root).depth),
    study.score.replace("*", "").replaceAll("1/2", "½"),
    rulesName(study.rules),
  ];
  return [
    html("bdi", {}, names.join(" – ")),
    html("small", {}, details.filter(Boolean).join(" · ")),
  ];
}

/** @param {ReadGame} read */
function load({ record, notes }) {
  loadDialog.close();
  const study = loadedStudy(record);
  const title = gameSummary(study).map((line) => line.textContent);
  const text = () => [t("load.done", title.join(", ")), ...notes.map(faultText)].join(" · ");
  enqueue(() => open(study, { notice: { kind: "info", text } }));
}

/**
 * @param {Pgn} record
 * @returns {string} such as `2026-03-01 Anna - Ben.pgn`
 */
function fileName(record) {
  const safe = (/** @type {string} */ text) =>
    [...text.replace(/[^\p{L}\p{M}\p{N}-]+/gu, " ").trim()].slice(0, LONGEST_NAME).join("");
  const date = safe(tag(record, "Date")).replaceAll(" ", "-");
  const names = SIDES.map((side) => safe(nameOf(record, side)) || t(side));
  return `${date} ${names.join(" - ")}.pgn`.trim();
}

/**
 * @param {Pgn} record
 * @returns {Promise<string>} in the chosen format
 */
async function savedText(record) {
  if (format.value === "position" && state.view) return positionLink(state.view);
  const notation = format.value === "pgn" ? state.settings.notation : "wmd";
  const { pgn } = await api.write(record, format.value === "sanmill" ? "sanmill" : notation);
  return format.value === "link" ? gameLink(pgn) : pgn;
}

async function save() {
  const record = toPgn(state.study);
  let note = "";
  saved.value = await savedText(record).catch((error) => {
    note = errorText(error);
    return "";
  });
  const download = byId("save-download", HTMLAnchorElement);
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([saved.value], { type: "application/x-chess-pgn" }));
  download.download = fileName(record);
  download.hidden = !saved.value || !["pgn", "sanmill"].includes(format.value);
  setText(byId("save-note", HTMLElement), note);
  const dialog = byId("save-dialog", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

async function copy() {
  saved.select();
  // A page that came by plain HTTP has no clipboard.
  const written = navigator.clipboard?.writeText(saved.value) ?? Promise.reject();
  const note = await written.then(
    () => t("save.copied"),
    () => t("save.copyByHand"),
  );
  setText(byId("save-note", HTMLElement), note);
}
