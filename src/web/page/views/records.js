/** The dialogs that load a pasted game or a file, and that save the game as PGN. */

import * as api from "../api.js";
import { button, byId, html, setText } from "../dom.js";
import { enqueue, replace } from "../game.js";
import { isPerson, state } from "../state.js";
import { isKey, t } from "../translate.js";
import { errorText, playerName } from "../wording.js";

/** @import { ReadGame, Side } from "../types.js" */

const loadDialog = byId("load-dialog", HTMLDialogElement);
const pasted = byId("load-text", HTMLTextAreaElement);
const faults = byId("load-faults", HTMLElement);
const choices = byId("load-games", HTMLElement);

export function showRecords() {
  button("load", () => {
    showFaults([]);
    choices.replaceChildren();
    loadDialog.showModal();
    pasted.select();
  });
  button("load-confirm", () => read(new Blob([pasted.value])));
  const file = byId("load-file", HTMLInputElement);
  file.addEventListener("change", async () => {
    if (file.files?.[0]) await read(file.files[0]);
    file.value = "";
  });
  button("save", () => enqueue(save));
  button("save-copy", copy);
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
    if (record.size > api.MAX_REQUEST_BYTES) throw new Error(t("load.tooLarge"));
    const { games, faults, truncated } = await api.read(await record.arrayBuffer());
    const [first] = games;
    if (first && games.length === 1 && faults.length === 0) return open(first);
    const notes = [truncated && t("load.truncated", games.length), !first && t("load.nothing")];
    showFaults([...notes.filter((note) => note !== false), ...faults]);
    choices.append(...games.map(choice));
  } catch (error) {
    showFaults([errorText(error)]);
  }
}

/**
 * @param {ReadGame} read
 * @returns {HTMLLIElement}
 */
function choice(read) {
  const choose = html("button", { type: "button" }, title(read));
  choose.addEventListener("click", () => open(read));
  return html("li", {}, choose);
}

/**
 * @param {ReadGame} read
 * @returns {string}
 */
const title = ({ names, game, result }) =>
  t("load.game", names.white || "?", names.black || "?", game.moves.length, result);

/**
 * People take both sides, so that the engine does not play on in a game that is to be studied.
 * @param {ReadGame} read
 */
function open(read) {
  const { game, names, notes } = read;
  loadDialog.close();
  const rules = `rules.${game.rules}`;
  const text = [t("load.done", title(read), isKey(rules) ? t(rules) : game.rules), ...notes].join(
    " · ",
  );
  enqueue(() =>
    replace(game, names, {
      settings: { ...state.settings, people: "both" },
      notice: { kind: "info", text },
    }),
  );
}

/**
 * @param {Side} side
 * @returns {string}
 */
const recordedName = (side) =>
  isPerson(side) ? state.names[side].trim() || "?" : playerName(side);

async function save() {
  const names = { white: recordedName("white"), black: recordedName("black") };
  const { pgn } = await api.write({ game: state.game, names, notation: state.settings.notation });
  byId("save-text", HTMLTextAreaElement).value = pgn;
  const download = byId("save-download", HTMLAnchorElement);
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  setText(byId("save-note", HTMLElement), "");
  byId("save-dialog", HTMLDialogElement).showModal();
}

async function copy() {
  const text = byId("save-text", HTMLTextAreaElement);
  text.select();
  const note = await navigator.clipboard.writeText(text.value).then(
    () => t("save.copied"),
    () => t("save.copyByHand"),
  );
  setText(byId("save-note", HTMLElement), note);
}
