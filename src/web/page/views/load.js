/** The dialog that loads a pasted game or a file. */

import * as api from "../api.js";
import { button, byId, html } from "../dom.js";
import { enqueue, open } from "../game.js";
import { withoutCopy } from "../library.js";
import { loadedStudy } from "../study.js";
import { t } from "../translate.js";
import { errorText, faultText } from "../wording.js";
import { appendRows, gameSummary } from "./game-list.js";

/** @import { ReadGame } from "../types.js" */

const dialog = byId("load-dialog", HTMLDialogElement);
const pasted = byId("load-text", HTMLTextAreaElement);
const file = byId("load-file", HTMLInputElement);
const faults = byId("load-faults", HTMLElement);
const choices = byId("load-games", HTMLElement);

export function showLoad() {
  button("load", () => {
    forgetFile();
    dialog.showModal();
    pasted.select();
  });
  button("load-cancel", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = choices.querySelector("input:checked");
    if (chosen) chosen.dispatchEvent(new Event("choose"));
    else read(file.files?.[0] ?? new Blob([pasted.value]));
  });
  pasted.addEventListener("input", forgetFile);
  file.addEventListener("change", () => file.files?.[0] && read(file.files[0]));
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
    const { games, faults, moreFaults } = await api.read(await record.arrayBuffer());
    const [first] = games;
    if (!dialog.open) return;
    if (first && games.length === 1 && faults.length === 0) return load(first);
    const notes = [
      !first && t("load.nothing"),
      ...faults.map(faultText),
      moreFaults > 0 && t("load.moreFaults", moreFaults),
    ];
    showFaults(notes.filter((note) => note !== false));
    appendRows(choices, games, choice);
    choices.querySelector("input")?.click();
    choices.querySelector("input")?.focus();
  } catch (error) {
    showFaults([errorText(error)]);
  }
}

/**
 * @param {ReadGame} read
 * @returns {HTMLLIElement}
 */
function choice(read) {
  const radio = html("input", { type: "radio", name: "game" });
  radio.addEventListener("choose", () => load(read));
  const summary = html("div", {}, `${read.number}. `, ...gameSummary(loadedStudy(read.tree)));
  const label = html("label", {}, radio, summary);
  label.addEventListener("dblclick", () => load(read));
  return html("li", {}, label);
}

/** @param {ReadGame} read */
function load({ tree, notes }) {
  dialog.close();
  const study = withoutCopy(loadedStudy(tree));
  const title = gameSummary(study).map((line) => line.textContent);
  const text = () => [t("load.done", title.join(", ")), ...notes.map(faultText)].join(" · ");
  enqueue(() => open(study, { notice: { kind: "info", text } }));
}
