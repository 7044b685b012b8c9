/** The review in words: the verdict on the shown move, and each side's mistakes in sum. */

import { mistakesOf } from "../analysis.js";
import { byId, html, setText } from "../dom.js";
import { enqueue, goTo, play } from "../game.js";
import { SIDES } from "../notation.js";
import { state, watch } from "../state.js";
import { t } from "../translate.js";
import { pathTo } from "../tree.js";
import { mistakeText, moveName, moveNumber, scoreText } from "../wording.js";

/** @import { Mistake } from "../types.js" */

export function showReview() {
  watch(() => [state.review, state.node, state.settings.notation, state.values], drawVerdict);
  watch(() => [state.review, state.node], drawSums);
}

/**
 * @param {Mistake} mistake
 * @returns {HTMLElement} what it gave away, with a button that plays the better move as a variation
 */
export function advice(mistake) {
  const better = html("button", { type: "button" }, t("better", moveName(mistake.better)));
  better.addEventListener("click", () =>
    enqueue(async () => {
      const { parent } = mistake.node;
      if (!parent || pathTo(parent)[0] !== state.study.root) return;
      await goTo(parent, { live: null });
      await play(mistake.better, { live: null });
    }),
  );
  return html("span", { class: "advice" }, `${mistakeText(mistake)} `, better);
}

function drawVerdict() {
  const { node, review, values } = state;
  const [mistake, score] = [review.mistakes.get(node), review.scores.get(node)];
  const move = node.parent ? `${moveNumber(node)} ${moveName(node.move)}` : t("first");
  const waiting = t(values === "coming" ? "review.waits" : "review.runs");
  const text = score
    ? t(score.proven ? `review.${score.value}` : "review.score", move, scoreText(score))
    : waiting;
  byId("move-verdict", HTMLElement).replaceChildren(mistake ? advice(mistake) : text);
}

function drawSums() {
  for (const side of SIDES) {
    const mistakes = mistakesOf(side);
    const proven = mistakes.filter((mistake) => mistake.proven).length;
    const counts = t("review.counts", proven, mistakes.length - proven);
    const summary = mistakes.length > 0 ? counts : t("review.none");
    setText(byId(`review-${side}`, HTMLElement), state.review.complete ? summary : "…");
  }
}
