/** The list of earlier games. */

import { button, byId, html } from "../dom.js";
import { enqueue, open } from "../game.js";
import { discard, keep, removedGames, storedGame, storedGames, synchronise } from "../library.js";
import { state } from "../state.js";
import { t } from "../translate.js";
import { appendRows, gameSummary } from "./game-list.js";

/** @import { Study } from "../types.js" */

const dialog = byId("games-dialog", HTMLDialogElement);
const list = byId("games-list", HTMLOListElement);

const enableRestore = button("games-restore", () => {
  const [study] = removedGames();
  if (study) keep(study);
  draw();
});

export function showLibrary() {
  // Not in the queue, which stands still while the engine cannot be reached.
  button("games", async () => {
    await synchronise();
    draw();
    if (!dialog.open) dialog.showModal();
  });
}

function draw() {
  const games = storedGames();
  list.replaceChildren();
  appendRows(list, games, row);
  byId("games-none", HTMLElement).hidden = games.length > 0;
  enableRestore(removedGames().length > 0);
}

/**
 * @param {Study} study
 * @returns {HTMLLIElement}
 */
function row(study) {
  const isShown = study.id === state.study.id;
  const choose = html("button", { type: "button", "aria-current": isShown || null });
  choose.append(...gameSummary(study));
  choose.addEventListener("click", () => {
    dialog.close();
    // Another tab may have played on in it.
    enqueue(() => open(storedGame(study.id) ?? study));
  });
  const remove = html("button", { type: "button", class: "remove" }, t("games.remove"));
  const made = html("li", {}, choose, isShown ? "" : remove);
  remove.addEventListener("click", () => {
    discard(study.id);
    made.remove();
    enableRestore(true);
  });
  return made;
}
