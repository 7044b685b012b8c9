/** Links to a position or a game. All of it stands after the `#`, so no host ever sees it. */

import * as api from "./api.js";
import { enqueue, open } from "./game.js";
import { positionText } from "./notation.js";
import { USUAL_SETUP, state } from "./state.js";
import { loadedStudy, newStudy } from "./study.js";
import { t } from "./translate.js";
import { allNodes } from "./tree.js";
import { faultText } from "./wording.js";

/** @import { View } from "./types.js" */

const VERSION = "1";

/** Opens the link that the page was called with, and any that is pasted into the tab later. */
export function followLinks() {
  const follow = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    if (link.has("game") || link.has("position")) enqueue(() => openLink(link));
  };
  addEventListener("hashchange", follow);
  follow();
}

/** @param {URLSearchParams} link */
async function openLink(link) {
  if ((link.get("v") ?? VERSION) !== VERSION) throw new Error(t("link.newer"));
  await (link.has("game") ? openGame(link) : openPosition(link));
  // From here on a reload is to find the tab's game, with what was played since.
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {URLSearchParams} link */
async function openGame(link) {
  const bytes = await new Blob([link.get("game") ?? ""]).arrayBuffer();
  const { games, faults } = await api.read(bytes);
  if (!games[0]) throw new Error([t("load.nothing"), ...faults.map(faultText)].join(" "));
  const study = loadedStudy(games[0].record);
  const node = allNodes(study.root)[Number(link.get("at") ?? NaN)];
  await open(study, node && { node });
}

/** @param {URLSearchParams} link */
async function openPosition(link) {
  const count = link.get("drawPlies") ?? "";
  const { game } = await api.view({
    rules: link.get("rules") ?? USUAL_SETUP.rules,
    drawPlies: /^\d{1,9}$/.test(count) ? Number(count) : null,
    start: link.get("position"),
    moves: [],
  });
  await open(newStudy(game, "both", { white: "", black: "" }));
}

/**
 * @param {Record<string, string>} fields
 * @returns {string}
 */
function linkWith(fields) {
  const query = String(new URLSearchParams({ v: VERSION, ...fields }));
  return new URL(`#${query.replace(/%2F|%3A/g, decodeURIComponent)}`, location.href).href;
}

/**
 * @param {string} pgn of the tab's game
 * @returns {string} a link that opens it at the shown move
 */
export const gameLink = (pgn) =>
  linkWith({ at: String(allNodes(state.study.root).indexOf(state.node)), game: pgn.trim() });

/**
 * @param {View} view
 * @returns {string}
 */
export const positionLink = ({ game: { rules, drawPlies }, position }) =>
  linkWith({
    rules,
    ...(drawPlies !== null && { drawPlies: String(drawPlies) }),
    position: positionText(position),
  });
