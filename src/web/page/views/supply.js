/** On the static site: fetches the values for the shown rules, and says what works offline. */

import { sleep } from "../api.js";
import { byId, setText } from "../dom.js";
import { report } from "../game.js";
import { shownRules, state, update, watch, watchAndRestart } from "../state.js";
import { t } from "../translate.js";
import { keptOffline, supply } from "../transport.js";

const RETRY_MILLIS = 10_000;

export function showSupply() {
  watchAndRestart(() => [shownRules(), state.view === null], fetchValues, report);
  if (!keptOffline) return;
  let isKept = false;
  const draw = () => {
    const sentences = [isKept && t("supply.offline"), t(`supply.${state.values}`)];
    setText(byId("supply", HTMLElement), sentences.filter(Boolean).join(" "));
  };
  keptOffline.then(() => ((isKept = true), draw()));
  watch(() => [state.values], draw);
}

/** @param {AbortSignal} signal */
async function fetchValues(signal) {
  update({ values: "coming" });
  while (state.view && state.values !== "come") {
    const haveCome = await supply(shownRules(), "values");
    signal.throwIfAborted();
    update({ values: haveCome ? "come" : "missing" });
    if (!haveCome) await sleep(RETRY_MILLIS);
    signal.throwIfAborted();
  }
}
