/** The buttons that act on the game, the rules in force, and the labels. */

import { button, byId, html, setText } from "../dom.js";
import { canUndo, undo } from "../edit.js";
import { canEndHere, enqueue, enter } from "../game.js";
import { rulesInWords, rulesName } from "../rules.js";
import { engineToMove, isEnginesTurn, people, shownRules, state, update, watch } from "../state.js";
import { t } from "../translate.js";

/** @import { Notation } from "../types.js" */

export function showControls() {
  showActions();
  showNotation();
  watch(() => [shownRules(), state.view === null], drawRules);
}

function showActions() {
  const enablePause = button("pause", () => {
    const stops = engineToMove();
    enqueue(() => update({ live: stops ? null : state.node, notice: null }));
  });
  const enableUndo = button("undo", () =>
    enqueue(() => (state.draft?.before ? update({ draft: state.draft.before }) : undo())),
  );
  const enableResign = button("resign", () => enqueue(() => enter("$quit")));
  const enableDraw = button("agree-draw", () => enqueue(() => enter("$remis")));
  watch(
    () => [state.view, state.study, state.live, state.draft, state.lesson],
    () => {
      enableUndo(canUndo() || Boolean(state.draft?.before));
      enableResign(canEndHere());
      enableDraw(canEndHere());
      enablePause(isEnginesTurn());
      const pause = byId("pause", HTMLButtonElement);
      pause.hidden = !isEnginesTurn() || (engineToMove() && people().length > 0);
      setText(pause, t(engineToMove() ? "pause" : "resume"));
    },
  );
}

function showNotation() {
  const field = byId("notation", HTMLSelectElement);
  field.addEventListener("change", () =>
    update({ settings: { ...state.settings, notation: /** @type {Notation} */ (field.value) } }),
  );
  watch(
    () => [state.settings.notation],
    () => {
      field.value = state.settings.notation;
      byId("entry", HTMLInputElement).placeholder = t(`entry.${state.settings.notation}`);
    },
  );
}

function drawRules() {
  setText(byId("rules-name", HTMLElement), rulesName(shownRules()));
  const sentences = rulesInWords(shownRules()).map((text) => html("li", {}, text));
  byId("rules-in-force", HTMLElement).replaceChildren(...sentences);
}
