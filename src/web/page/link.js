/** Links to a position or a game. All of it stands after the `#`, so no host ever sees it. */

import * as api from "./api.js";
import { enqueue, open } from "./game.js";
import { withoutCopy } from "./library.js";
import { USUAL, shownRules, state } from "./state.js";
import { loadedStudy } from "./study.js";
import { t } from "./translate.js";
import { allNodes } from "./tree.js";
import { faultText } from "./wording.js";

/** @import { Tree } from "./types.js" */

/** From version 2 on, a link's last field is `end`, which shows that nothing was cut off. */
const VERSION = "2";
/** What the sentence around a link may have added to it. */
const PUNCTUATION = { any: /[.,;:!?)\]]+$/, afterMoves: /[.,;:]+$/ };

/** Opens the link that the page was called with, and any that is pasted into the tab later. */
export function followLinks() {
  const follow = () => {
    const text = location.hash.slice(1);
    const endsInMoves = /(^|&)game=[^&]*$/.test(text);
    const link = new URLSearchParams(
      text.replace(PUNCTUATION[endsInMoves ? "afterMoves" : "any"], ""),
    );
    if (["v", "game", "position"].some((field) => link.has(field)))
      enqueue(() => openLink(link).finally(forgetLink));
  };
  addEventListener("hashchange", follow);
  follow();
}

/**
 * @param {URLSearchParams} link
 * @returns {boolean}
 */
function isWhole(link) {
  if (!link.get("game") && !link.get("position")) return false;
  if (link.get("v") === VERSION) return link.has("end");
  // Version 1 wrote `at`, and then PGN, which ends in its result.
  const isWritten = link.has("v") && link.has("at");
  return !isWritten || /\n\n([^]*\s)?(1-0|0-1|1\/2-1\/2|\*)$/.test(link.get("game") ?? "");
}

/** @param {URLSearchParams} link */
async function openLink(link) {
  if (Number(link.get("v")) > Number(VERSION)) throw new Error(t("link.newer"));
  if (!isWhole(link)) throw new Error(t("link.incomplete"));
  const study = withoutCopy(loadedStudy(await (link.has("game") ? game(link) : position(link))));
  const node = allNodes(study.root)[Number(link.get("at") ?? NaN)];
  await open(study, node && { node });
}

/** From here on a reload is to find the tab's game, with what was played since. */
const forgetLink = () => history.replaceState(null, "", location.pathname + location.search);

/**
 * @param {URLSearchParams} link
 * @param {string} otherwise
 * @returns {string}
 */
function rulesOf(link, otherwise) {
  const count = link.get("drawPlies");
  return [link.get("rules") || otherwise, count && `draw=${count}`].filter(Boolean).join(",");
}

/** @type {(link: URLSearchParams) => Promise<Tree>} */
async function game(link) {
  const text = link.get("game") ?? "";
  const { games, faults } = await api.readLink({ text, rules: rulesOf(link, "") });
  if (!games[0]) throw new Error([t("load.nothing"), ...faults.map(faultText)].join(" "));
  return games[0].tree;
}

/** @type {(link: URLSearchParams) => Promise<Tree>} */
const position = (link) =>
  api.replay({
    rules: rulesOf(link, USUAL.rules),
    start: link.get("position"),
    tags: [],
    plies: [{}],
  });

/**
 * @param {Record<string, string>} fields
 * @returns {string}
 */
function linkWith(fields) {
  const query = String(new URLSearchParams({ v: VERSION, ...fields }));
  return new URL(`#${query.replace(/%2F|%3A|%2C|%3D/g, decodeURIComponent)}&end`, location.href)
    .href;
}

/**
 * @param {string} pgn of the tab's game
 * @returns {string} a link that opens it at the shown move
 */
export const gameLink = (pgn) =>
  linkWith({ at: String(allNodes(state.study.root).indexOf(state.node)), game: pgn.trim() });

/** @returns {string} a link to the position on the board, also to one that is being set up */
export const positionLink = () =>
  linkWith({ rules: shownRules(), position: (state.draft ?? state.view)?.text ?? "" });
