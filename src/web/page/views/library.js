/** The list of earlier games. */

import { button, byId, html } from "../dom.js";
import { enqueue, open } from "../game.js";
import { discard, keep, storedGames } from "../library.js";
import { state } from "../state.js";
import { t } from "../translate.js";
import { gameSummary } from "./records.js";

/** @import { Study } from "../types.js" */

const dialog = byId("games-dialog", HTMLDialogElement);
const list = byId("games-list", HTMLOListElement);

export function showLibrary() {
  button("games", () =>
    enqueue(() => {
      const games = storedGames();
      list.replaceChildren(...games.map(row));
      byId("games-none", HTMLElement).hidden = games.length > 0;
      dialog.showModal();
    }),
  );
}

/**
 * A removed game stays in its row, to be brought back, until the list is closed.
 * @param {Study} study
 * @returns {HTMLLIElement}
 */
function row(study) {
  const isShown = study.id === state.study.id;
  const choose = html("button", { type: "button", "aria-current": isShown || null });
  choose.append(...gameSummary(study));
  choose.addEventListener("click", () => {
    dialog.close();
    if (!isShown) enqueue(() => open(study));
  });
  const remove = html("button", { type: "button", class: "remove" }, t("games.remove"));
  remove.addEventListener("click", () => {
    choose.disabled = !choose.disabled;
    if (choose.disabled) discard(study.id);
    else keep(study);
    remove.textContent = t(choose.disabled ? "restore" : "games.remove");
  });
  return html("li", {}, choose, isShown ? "" : remove);
}
