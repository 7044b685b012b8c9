/** The dialog in which a game's rules and players are chosen. Nothing changes until it is sent. */

import { button, byId, setText } from "../dom.js";
import { begin, change, enqueue } from "../game.js";
import { SIDES } from "../notation.js";
import { state, update } from "../state.js";
import { choiceOf } from "../study.js";
import { t } from "../translate.js";
import { errorText } from "../wording.js";
import { endLesson } from "./lesson.js";
import { rulesForm } from "./rules-form.js";

/** @import { Choice, Side } from "../types.js" */

const dialog = byId("new-dialog", HTMLDialogElement);
const form = byId("new-form", HTMLFormElement);
const people = byId("people", HTMLSelectElement);
const skill = byId("skill", HTMLInputElement);
const nameField = (/** @type {Side} */ side) => byId(`${side}-name`, HTMLInputElement);
const rules = rulesForm(byId("new-rules", HTMLElement));
const fault = byId("new-fault", HTMLElement);

/** @type {(choice: Choice) => Promise<void>} */
let act = change;

export function showNewGame() {
  button("new-game", () => enqueue(() => askForGame({ rules: state.settings.rules, start: null })));
  button("change-game", () => enqueue(() => endLesson().then(askForChange)));
  button("new-cancel", () => dialog.close());
  form.addEventListener("input", draw);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const choice = chosen();
    const failed = (/** @type {unknown} */ error) => setText(fault, errorText(error));
    enqueue(() => dialog.open && act(choice).then(() => dialog.close(), failed));
  });
}

/** @param {{rules: string, start: string | null}} setup */
export function askForGame({ rules, start }) {
  show("newGame", { ...state.settings, rules }, async (choice) => {
    await begin(choice, start);
    const analysis = state.settings.analysis && state.panel === "play";
    update({ settings: { ...state.settings, ...choice, analysis }, panel: "play" });
  });
}

function askForChange() {
  show("change", choiceOf(state.study, state.settings.skill), change);
}

/**
 * @param {"newGame" | "change"} purpose
 * @param {Choice} choice
 * @param {typeof act} action
 */
function show(purpose, choice, action) {
  act = action;
  setText(byId("new-title", HTMLElement), t(purpose));
  setText(byId("new-start", HTMLElement), t(`${purpose}.confirm`));
  byId("new-help", HTMLElement).hidden = purpose !== "change";
  setText(fault, "");
  people.value = choice.people;
  skill.valueAsNumber = choice.skill;
  for (const side of SIDES) nameField(side).value = choice.names[side];
  rules.show(choice.rules);
  draw();
  if (!dialog.open) dialog.showModal();
}

/** @returns {Choice} */
const chosen = () => ({
  rules: rules.rules(),
  people: /** @type {Choice["people"]} */ (people.value),
  skill: skill.valueAsNumber,
  names: { white: nameField("white").value, black: nameField("black").value },
});

function draw() {
  setText(byId("skill-value", HTMLElement), String(skill.valueAsNumber || t("skill.random")));
  skill.closest("label")?.toggleAttribute("hidden", people.value === "both");
  for (const side of SIDES) {
    const isPerson = [side, "both"].includes(people.value);
    nameField(side).closest("label")?.toggleAttribute("hidden", !isPerson);
  }
}
