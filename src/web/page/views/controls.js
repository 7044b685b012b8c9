/** The buttons that act on the game, and the settings. */

import { button, byId, setText } from "../dom.js";
import { begin, bringBack, changeRules, enqueue, enter, undo } from "../game.js";
import { SIDES } from "../notation.js";
import { state, update, watch } from "../state.js";
import { t } from "../translate.js";

/** @import { Game, Settings } from "../types.js" */

export function showControls() {
  showActions();
  showSettings();
  showRules();
  showNames();
}

function showActions() {
  button("new-game", () => enqueue(() => begin(null)));
  button("pause", () => update({ paused: !state.paused, notice: null }));
  const enableUndo = button("undo", () => enqueue(undo));
  const enableResign = button("resign", () => enqueue(() => enter("$quit")));
  const enableDraw = button("agree-draw", () => enqueue(() => enter("$remis")));
  const enableBack = button("bring-back", () => enqueue(bringBack));
  watch(
    () => [state.view, state.previous, state.paused, state.settings],
    () => {
      const { game, outcome, cursor, paused } = state;
      enableUndo(game.moves.length > 0 || game.ending !== null);
      enableResign(!outcome && cursor === null);
      enableDraw(!outcome && cursor === null);
      enableBack(state.previous !== null);
      const pause = byId("pause", HTMLButtonElement);
      pause.hidden = state.settings.people !== "none";
      setText(pause, t(paused ? "resume" : "pause"));
    },
  );
}

/** @param {Partial<Settings>} changes */
const change = (changes) => update({ settings: { ...state.settings, ...changes } });

function showSettings() {
  const people = byId("people", HTMLSelectElement);
  const notation = byId("notation", HTMLSelectElement);
  const skill = byId("skill", HTMLInputElement);
  const analysis = byId("analysis-switch", HTMLInputElement);
  people.addEventListener("change", () => {
    change({ people: /** @type {Settings["people"]} */ (people.value) });
    update({ paused: false, selected: null, notice: null });
  });
  notation.addEventListener("change", () =>
    change({ notation: /** @type {Settings["notation"]} */ (notation.value) }),
  );
  skill.addEventListener("input", () => change({ skill: skill.valueAsNumber }));
  analysis.addEventListener("change", () => change({ analysis: analysis.checked }));
  watch(
    () => [state.settings],
    () => {
      const { settings } = state;
      people.value = settings.people;
      notation.value = settings.notation;
      skill.valueAsNumber = settings.skill;
      analysis.checked = settings.analysis;
      setText(byId("skill-value", HTMLElement), String(settings.skill));
      byId("analysis", HTMLElement).hidden = !settings.analysis;
      byId("entry", HTMLInputElement).placeholder = t(`entry.${settings.notation}`);
    },
  );
}

function showRules() {
  const rules = byId("rules", HTMLSelectElement);
  const drawPlies = byId("draw-plies", HTMLSelectElement);
  const draw = () => {
    const count = String(state.game.drawPlies ?? "");
    const listed = [...drawPlies.options].some((option) => option.value === count);
    if (!listed) drawPlies.add(new Option(count, count));
    drawPlies.value = count;
    rules.value = state.game.rules;
  };
  const request = (/** @type {Partial<Game>} */ changes) =>
    enqueue(() => changeRules(changes).finally(draw));
  rules.addEventListener("change", () => request({ rules: rules.value }));
  drawPlies.addEventListener("change", () =>
    request({ drawPlies: drawPlies.value ? Number(drawPlies.value) : null }),
  );
  watch(() => [state.game.rules, state.game.drawPlies], draw);
}

function showNames() {
  for (const side of SIDES) {
    const field = byId(`${side}-name`, HTMLInputElement);
    field.addEventListener("input", () =>
      update({ names: { ...state.names, [side]: field.value } }),
    );
    watch(
      () => [state.names[side]],
      () => {
        if (field.value !== state.names[side]) field.value = state.names[side];
      },
    );
  }
}
