/** Which cards are shown. A small screen has one at a time, and a tab for each. */

import { byId, dataAt, setAttributes } from "../dom.js";
import { state, update, watch } from "../state.js";

export function showPanels() {
  const analysis = byId("analysis-switch", HTMLInputElement);
  analysis.addEventListener("change", () =>
    update({ settings: { ...state.settings, analysis: analysis.checked } }),
  );
  byId("tabs", HTMLElement).addEventListener("click", (event) => {
    const panel = dataAt(event.target, "tab");
    if (!panel) return;
    // Whoever goes back to playing wants no scores.
    const analysis = panel === "review" || (state.settings.analysis && panel !== "play");
    update({ panel, settings: { ...state.settings, analysis } });
  });
  watch(
    () => [state.settings.analysis],
    () => {
      analysis.checked = state.settings.analysis;
      byId("analysis", HTMLElement).hidden = !state.settings.analysis;
    },
  );
  watch(() => [state.panel, state.draft === null, state.lesson === null], draw);
}

function draw() {
  const { panel, draft, lesson } = state;
  const focused = document.activeElement;
  const mode = draft ? "setup" : lesson ? "lesson" : "game";
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !dataAt(part, "modes")?.includes(mode));
  }
  // The set-up and the lesson take the place of the cards that they hide.
  const isShown = !byId(`${panel}-panel`, HTMLElement).hidden;
  const current = byId(isShown ? `${panel}-panel` : mode, HTMLElement);
  for (const card of document.querySelectorAll(".panel")) {
    card.classList.toggle("current", card === current);
  }
  for (const tab of document.querySelectorAll("[data-tab]")) {
    setAttributes(tab, { "aria-pressed": dataAt(tab, "tab") === panel });
  }
  setAttributes(document.body, { "data-mode": mode });
  if (focused?.closest("[data-modes][hidden]")) byId("beside", HTMLElement).focus();
}
