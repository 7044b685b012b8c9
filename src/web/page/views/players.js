/** The strips above and below the board: who plays, whose turn it is, and the stones in hand. */

import { byId, html, setAttributes, setText } from "../dom.js";
import { SIDES } from "../notation.js";
import { engineToMove, openSteps, state, watch } from "../state.js";
import { t } from "../translate.js";
import { resultAt } from "../tree.js";
import { playerName } from "../wording.js";

/** @import { Side } from "../types.js" */

export function showPlayers() {
  watch(
    () => [state.view, state.draft, state.study, state.lesson, engineToMove()],
    () => SIDES.forEach(drawPlayer),
  );
}

/** @param {Side} side */
function drawPlayer(side) {
  const position = state.draft ?? state.view?.position;
  const toMove = position?.side === side && (Boolean(state.draft) || !resultAt(state.node));
  setAttributes(byId(`${side}-player`, HTMLElement), {
    "data-turn": toMove ? (engineToMove() ? "thinking" : "waiting") : null,
  });
  setText(byId(`${side}-player-name`, HTMLElement), playerName(side));

  const count = position?.hands[side] ?? 0;
  const mayPlace = openSteps().some((step) => !/[-*]/.test(step));
  const hand = setAttributes(byId(`${side}-hand`, HTMLElement), {
    "aria-label": t("inHand", t(side), count),
    "data-liftable": (toMove && mayPlace) || null,
  });
  const stones = Array.from({ length: count }, () => html("span", { class: "stone" }));
  hand.replaceChildren(...stones, count > 0 ? html("b", {}, String(count)) : "");
}
