/** Lists of games, for the library and for a file that holds several. */

import { html } from "../dom.js";
import { SIDES } from "../notation.js";
import { rulesName } from "../rules.js";
import { nameOf, tag } from "../study.js";
import { t } from "../translate.js";
import { lineEnd, resultAt } from "../tree.js";
import { dateText, resultText } from "../wording.js";

/** @import { Study } from "../types.js" */

const ROWS_AT_ONCE = 500;

/**
 * @param {Study} study
 * @returns {HTMLElement[]} two lines that tell it from other games
 */
export function gameSummary(study) {
  const last = lineEnd(study.root);
  const details = [
    dateText(tag(study, "Date")),
    tag(study, "Event"),
    t("load.plies", last.depth),
    resultText(resultAt(last)),
    rulesName(study.rules),
  ];
  return [
    html("bdi", {}, SIDES.map((side) => nameOf(study, side) || t(side)).join(" – ")),
    html("small", {}, details.filter(Boolean).join(" · ")),
  ];
}

/**
 * Adds a row for each game. A long list ends in a button that adds the next ones.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} games
 * @param {(game: T) => HTMLLIElement} row
 */
export function appendRows(list, games, row) {
  list.append(...games.slice(0, ROWS_AT_ONCE).map((game) => row(game)));
  const rest = games.slice(ROWS_AT_ONCE);
  if (rest.length === 0) return;
  const more = html("button", { type: "button", class: "more" }, t("games.more", rest.length));
  const holder = list.appendChild(html("li", {}, more));
  more.addEventListener("click", () => {
    holder.remove();
    appendRows(list, rest, row);
  });
}
