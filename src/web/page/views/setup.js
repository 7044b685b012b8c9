/** Setting up a position, with stones or as text. It has rules of its own, and touches no game. */

import * as api from "../api.js";
import { button, byId, setText } from "../dom.js";
import { enqueue } from "../game.js";
import { SIDES, positionText, readPosition } from "../notation.js";
import { switchesOf } from "../rules.js";
import { state, update, watch, watchAndRestart } from "../state.js";
import { t } from "../translate.js";
import { errorText } from "../wording.js";
import { endLesson } from "./lesson.js";
import { askForGame } from "./new-game.js";
import { rulesForm } from "./rules-form.js";

/** @import { Draft, Position, Side } from "../types.js" */

const form = byId("setup", HTMLFormElement);
const text = byId("setup-text", HTMLInputElement);
const mover = byId("setup-side", HTMLSelectElement);
const brush = byId("setup-brush", HTMLSelectElement);
const handField = (/** @type {Side} */ side) => byId(`setup-${side}-hand`, HTMLInputElement);
const NO_STONES = { stones: {}, hands: { white: 0, black: 0 } };
const stonesEach = (/** @type {Draft} */ draft) => Number(switchesOf(draft.rules).stones);
const rules = rulesForm(byId("setup-rules", HTMLElement), (rules) =>
  enqueue(() => change({ rules })),
);

export function showSetup() {
  button("set-up", () => enqueue(() => endLesson().then(open)));
  button("setup-cancel", () => enqueue(() => update({ draft: null, notice: null })));
  button("setup-clear", () => enqueue(() => edit(NO_STONES)));
  brush.addEventListener("change", () =>
    change({ brush: /** @type {Draft["brush"]} */ (brush.value) }),
  );
  mover.addEventListener("change", () => {
    const side = /** @type {Side} */ (mover.value);
    enqueue(() => edit({ side }));
  });
  for (const side of SIDES) {
    const field = handField(side);
    field.addEventListener("input", () => {
      const count = field.valueAsNumber;
      if (!field.validity.valid) return;
      enqueue(() => state.draft && edit({ hands: { ...state.draft.hands, [side]: count } }));
    });
  }
  text.addEventListener("input", () => {
    const typed = text.value;
    change({ text: typed, ...readPosition(typed) });
    // Other programs' forms are the engine's to read. Edits that follow wait for it.
    enqueue(async () => {
      const view = await describe(typed).catch(() => null);
      if (!view || state.draft?.text !== typed) return;
      // Rules that the text names go into the form, where they can be changed.
      const own = /rules=/i.test(typed) && { text: view.text, rules: view.game.rules };
      change({ ...view.position, ...own });
    });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    enqueue(start);
  });
  watch(() => [state.draft, state.view], draw);
  watchAndRestart(() => [state.draft?.text, state.draft?.rules, state.view], check, fault);
}

/** @param {string} start */
const describe = (start) => api.view({ rules: state.draft?.rules ?? "", start, moves: [] });

/** @param {unknown} error */
const fault = (error) => setText(byId("setup-fault", HTMLElement), error ? errorText(error) : "");

/** @param {AbortSignal} signal */
async function check(signal) {
  update({ draftView: null });
  const draftView = state.draft && (await describe(state.draft.text));
  signal.throwIfAborted();
  fault(draftView?.outcome && t("setup.over"));
  update({ draftView });
}

async function start() {
  if (!state.draft) return;
  const { game, outcome, text } = await describe(state.draft.text);
  if (outcome) throw new Error(t("setup.over"));
  askForGame({ rules: game.rules, start: text });
}

function open() {
  if (!state.view) return;
  const { position, text, game } = state.view;
  /** @type {Draft} */
  let draft = { ...position, text, rules: game.rules, brush: "white" };
  // Whoever sets up from the empty board wants a later position, with the stones placed.
  if (Object.keys(position.stones).length === 0) draft = edited(draft, NO_STONES);
  const cleared = { selected: null, hint: null, notice: null, typed: "", held: [] };
  update({ draft: state.draft ?? draft, panel: "play", ...cleared });
  brush.focus({ preventScroll: true });
}

/** @param {Partial<Draft>} changes */
function change(changes) {
  if (state.draft) update({ draft: { ...state.draft, ...changes }, notice: null });
}

/** @type {(draft: Draft, changes: Partial<Position>) => Draft} */
function edited(draft, changes) {
  const position = { ...draft, ...changes };
  return { ...position, text: positionText(position) };
}

/** @param {Partial<Position>} changes */
function edit(changes) {
  if (state.draft) change({ ...edited(state.draft, changes), before: state.draft });
}

/**
 * Puts the chosen stone on `point`, or takes it off if it stands there. A stone that its side
 * would have too many comes out of the hand.
 * @param {string} point
 */
export function paint(point) {
  if (!state.draft) return;
  const { brush, hands } = state.draft;
  const stone = brush === "none" || state.draft.stones[point] === brush ? undefined : brush;
  const stones = { ...state.draft.stones, [point]: stone };
  if (!stone) return edit({ stones });
  const left = stonesEach(state.draft) - Object.values(stones).filter((at) => at === stone).length;
  edit({ stones, hands: { ...hands, [stone]: Math.max(Math.min(hands[stone], left), 0) } });
}

/**
 * @param {string | null} from
 * @param {string} to
 */
export function movePainted(from, to) {
  const stones = state.draft?.stones;
  if (from && stones) edit({ stones: { ...stones, [from]: undefined, [to]: stones[from] } });
}

function draw() {
  const { draft, view } = state;
  if (!draft || !view) return;
  rules.show(draft.rules);
  if (text.value !== draft.text) text.value = draft.text;
  mover.value = draft.side;
  brush.value = draft.brush;
  for (const side of SIDES) {
    const field = handField(side);
    field.max = String(stonesEach(draft));
    if (field.valueAsNumber !== draft.hands[side]) field.valueAsNumber = draft.hands[side];
  }
}
