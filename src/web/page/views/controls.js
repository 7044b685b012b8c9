/** The buttons that act on the game, and the settings. */

import { button, byId, setText } from "../dom.js";
import { begin, canEndHere, canUndo, changeRules, enqueue, enter, undo } from "../game.js";
import { SIDES } from "../notation.js";
import { engineToMove, isEnginesTurn, state, update, watch } from "../state.js";
import { nameOf, withName } from "../study.js";
import { t } from "../translate.js";

/** @import { Settings, Setup } from "../types.js" */

export function showControls() {
  showActions();
  showPeople();
  showSettings();
  showRules();
  showNames();
}

function showActions() {
  button("new-game", () => enqueue(() => begin({})));
  const enablePause = button("pause", () => {
    const stops = engineToMove();
    enqueue(() => update({ live: stops ? null : state.node, notice: null }));
  });
  const enableUndo = button("undo", () => enqueue(undo));
  const enableResign = button("resign", () => enqueue(() => enter("$quit")));
  const enableDraw = button("agree-draw", () => enqueue(() => enter("$remis")));
  watch(
    () => [state.view, state.study, state.live, isEnginesTurn()],
    () => {
      enableUndo(canUndo());
      enableResign(canEndHere());
      enableDraw(canEndHere());
      enablePause(isEnginesTurn());
      const pause = byId("pause", HTMLButtonElement);
      pause.hidden = !isEnginesTurn() || (engineToMove() && state.study.people !== "none");
      setText(pause, t(engineToMove() ? "pause" : "resume"));
    },
  );
}

/** @param {Partial<Settings>} changes */
const change = (changes) => update({ settings: { ...state.settings, ...changes } });

function showPeople() {
  const field = byId("people", HTMLSelectElement);
  field.addEventListener("change", () => {
    const people = /** @type {Settings["people"]} */ (field.value);
    enqueue(() => {
      const { study, node } = state;
      const goesOn = !study.loaded && node.children.length === 0;
      change({ people });
      const live = goesOn ? node : state.live;
      update({ study: { ...study, people }, live, selected: null, notice: null });
    });
  });
  watch(
    () => [state.study.root, state.study.people],
    () => (field.value = state.study.people),
  );
}

function showSettings() {
  const notation = byId("notation", HTMLSelectElement);
  const skill = byId("skill", HTMLInputElement);
  const analysis = byId("analysis-switch", HTMLInputElement);
  notation.addEventListener("change", () =>
    change({ notation: /** @type {Settings["notation"]} */ (notation.value) }),
  );
  skill.addEventListener("input", () => change({ skill: skill.valueAsNumber }));
  analysis.addEventListener("change", () => change({ analysis: analysis.checked }));
  watch(
    () => [state.settings, state.lesson],
    () => {
      const { settings } = state;
      notation.value = settings.notation;
      skill.valueAsNumber = settings.skill;
      analysis.checked = settings.analysis;
      setText(byId("skill-value", HTMLElement), String(settings.skill || t("skill.random")));
      byId("analysis", HTMLElement).hidden = !settings.analysis || state.lesson !== null;
      byId("entry", HTMLInputElement).placeholder = t(`entry.${settings.notation}`);
    },
  );
}

function showRules() {
  const rules = byId("rules", HTMLSelectElement);
  const drawPlies = byId("draw-plies", HTMLSelectElement);
  const draw = () => {
    const count = String(state.study.drawPlies ?? "");
    const listed = [...drawPlies.options].some((option) => option.value === count);
    if (!listed) drawPlies.add(new Option(count, count));
    drawPlies.value = count;
    rules.value = state.study.rules;
  };
  const request = (/** @type {Partial<Setup>} */ changes) =>
    enqueue(() => changeRules(changes).finally(draw));
  rules.addEventListener("change", () => request({ rules: rules.value }));
  drawPlies.addEventListener("change", () =>
    request({ drawPlies: drawPlies.value ? Number(drawPlies.value) : null }),
  );
  watch(() => [state.study.rules, state.study.drawPlies], draw);
}

/** A name that is typed for one's own game is that of the next game too. */
function showNames() {
  for (const side of SIDES) {
    const field = byId(`${side}-name`, HTMLInputElement);
    field.addEventListener("input", () => {
      const name = field.value;
      enqueue(() => {
        if (!state.study.loaded) change({ names: { ...state.settings.names, [side]: name } });
        update({ study: withName(state.study, side, name) });
      });
    });
    watch(
      () => [state.study.root],
      () => (field.value = nameOf(state.study, side)),
    );
  }
}
