/** The lesson, which asks for a better move at each of one side's mistakes. */

import { mistakesOf } from "../analysis.js";
import * as api from "../api.js";
import { button, byId, setText } from "../dom.js";
import { enqueue, goTo } from "../game.js";
import { SIDES } from "../notation.js";
import { state, update, watch } from "../state.js";
import { gameAt } from "../study.js";
import { t } from "../translate.js";

/** @import { Lesson } from "../types.js" */

export function showLesson() {
  for (const side of SIDES) {
    const enable = button(`learn-${side}`, () =>
      enqueue(() => ask({ mistakes: mistakesOf(side), index: 0, stage: "ask", home: state.node })),
    );
    watch(
      () => [state.review, state.node],
      () => enable(state.review.complete && mistakesOf(side).length > 0),
    );
  }
  const enableSolution = button("lesson-solution", () => enqueue(solve));
  button("lesson-next", () =>
    enqueue(() => state.lesson && ask({ ...state.lesson, index: state.lesson.index + 1 })),
  );
  button("lesson-stop", () => enqueue(endLesson));
  watch(
    () => [state.lesson],
    () => {
      if (!state.lesson) return;
      const { index, mistakes, stage } = state.lesson;
      setText(byId("lesson-title", HTMLElement), t("lesson.title", index + 1, mistakes.length));
      enableSolution(stage === "ask");
    },
  );
}

/** Goes back to the move that was shown before the lesson, if there is one. */
export async function endLesson() {
  if (state.lesson) await goTo(state.lesson.home);
}

/**
 * Shows the position before a mistake, or ends the lesson after the last.
 * @param {Lesson} lesson
 */
async function ask(lesson) {
  const before = lesson.mistakes[lesson.index]?.node.parent;
  if (before) await goTo(before, { lesson: { ...lesson, stage: "ask" } });
  else await goTo(lesson.home, { notice: { kind: "info", text: () => t("lesson.done") } });
}

async function solve() {
  const { lesson, study, node } = state;
  if (!lesson) return;
  const view = await api.view(gameAt(study, node), lesson.mistakes[lesson.index]?.better);
  update({ view, lesson: { ...lesson, stage: "shown" }, selected: null, hint: null, notice: null });
}
