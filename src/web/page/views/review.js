/** Each side's mistakes in sum, and the lesson that asks for a better move at each of them. */

import { mistakesOf } from "../analysis.js";
import { button, byId, setText } from "../dom.js";
import { enqueue, goTo, play } from "../game.js";
import { SIDES } from "../notation.js";
import { state, update, watch } from "../state.js";
import { t } from "../translate.js";

/** @import { Mistake } from "../types.js" */

export function showReview() {
  for (const side of SIDES) {
    const enable = button(`learn-${side}`, () => enqueue(() => ask(mistakesOf(side), 0)));
    watch(
      () => [state.review, state.node],
      () => {
        const mistakes = mistakesOf(side);
        const proven = mistakes.filter((mistake) => mistake.proven).length;
        const counts = t("review.counts", proven, mistakes.length - proven);
        const summary = mistakes.length > 0 ? counts : t("review.none");
        const isKnown = state.review.complete || mistakes.length > 0;
        setText(byId(`review-${side}`, HTMLElement), isKnown ? summary : "…");
        enable(state.review.complete && mistakes.length > 0);
      },
    );
  }
  const enableSolution = button("lesson-solution", () => enqueue(solve));
  button("lesson-next", () =>
    enqueue(() => state.lesson && ask(state.lesson.mistakes, state.lesson.index + 1)),
  );
  button("lesson-stop", () => enqueue(() => update({ lesson: null, notice: null })));
  const card = byId("lesson", HTMLElement);
  watch(
    () => [state.lesson],
    () => {
      const { lesson } = state;
      card.hidden = !lesson;
      if (!lesson) return;
      const title = t("lesson.title", lesson.index + 1, lesson.mistakes.length);
      setText(byId("lesson-title", HTMLElement), title);
      enableSolution(!lesson.solved);
      card.scrollIntoView({ block: "nearest" });
    },
  );
}

/**
 * Shows the position before a mistake, or ends the lesson after the last.
 * @param {Mistake[]} mistakes
 * @param {number} index
 */
async function ask(mistakes, index) {
  const before = mistakes[index]?.node.parent;
  if (before) await goTo(before, { lesson: { mistakes, index, solved: false } });
  else update({ lesson: null, notice: { kind: "info", text: () => t("lesson.done") } });
}

async function solve() {
  const { lesson } = state;
  const mistake = lesson?.mistakes[lesson.index];
  if (!lesson || !mistake) return;
  await ask(lesson.mistakes, lesson.index);
  await play(mistake.better);
}
