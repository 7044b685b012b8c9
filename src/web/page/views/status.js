/** Whose turn it is or how the game ended, the draw count, typed text, and notices. */

import { byId, html, setAttributes, setText } from "../dom.js";
import { enqueue } from "../game.js";
import { opposite } from "../notation.js";
import { engineToMove, isEnginesTurn, moverAt, shownView, state, watch } from "../state.js";
import { t } from "../translate.js";
import { lineEnd } from "../tree.js";
import { mistakeText, moveName, outcomeText, resultText, spokenMove } from "../wording.js";

/** @import { Lesson, Notice, Outcome, View } from "../types.js" */

export function showStatus() {
  watch(
    () => [state.view, state.draft, state.live, state.lesson, state.study, state.settings],
    drawStatus,
  );
  watch(() => [shownView()], drawCount);
  watch(() => [state.typed, state.held], drawTyped);
  watch(() => [state.notice, state.trouble, state.atRisk, state.settings.notation], drawNotice);
}

/** @returns {Outcome | null} the end on the board, or else the one that is stated */
function outcome() {
  const { view, node, draft, lesson } = state;
  if (draft || lesson || !view) return null;
  return view.outcome ?? (node.end && { score: node.end.result, reason: node.end.termination });
}

/** @type {(lesson: Lesson, view: View) => string} */
function lessonText({ mistakes, index, stage }, view) {
  const mistake = mistakes[index];
  if (stage !== "ask") return t(`lesson.${stage}`, moveName(view.game.moves.at(-1) ?? ""));
  return mistake && view.position.capturesOwed === 0
    ? t("lesson.ask", mistakeText(mistake))
    : task(view);
}

/**
 * @param {View} view
 * @returns {string}
 */
function task({ position, flying, steps }) {
  const { node } = state;
  if (engineToMove()) return t("thinking");
  if (position.capturesOwed > 0) return t("task.take", position.capturesOwed);
  if (node.children.length > 0) return t("reviewing", node.depth, lineEnd(node).depth);
  if (isEnginesTurn()) return t("paused");
  if (position.hands[position.side] === 0) return t(flying ? "task.fly" : "task.move");
  return t(steps.some((step) => step.includes("-")) ? "task.either" : "task.place");
}

/** @returns {{headline: string, detail: string}} */
function status() {
  const { view, draft, lesson } = state;
  if (!view) return { headline: t("loading"), detail: "" };
  if (draft) return { headline: t("setup"), detail: t("setup.how") };
  const end = outcome();
  if (end) return outcomeText(end);
  const { side, ban } = view.position;
  const remarks = [
    view.idleMill && t("idleMill", t(opposite(side))),
    lesson ? lessonText(lesson, view) : task(view),
    view.flying && engineToMove() && t("flies", t(side)),
    ban && t("banned", moveName(ban)),
  ];
  return { headline: t("toMove", t(side)), detail: remarks.filter(Boolean).join(" ") };
}

function drawStatus() {
  const moves = state.view?.game.moves ?? [];
  const { headline, detail } = status();
  const score = outcome()?.score;
  setText(byId("last-move", HTMLElement), spokenMove(moverAt(moves.length), moves.at(-1) ?? ""));
  setText(byId("headline", HTMLElement), headline);
  setText(byId("detail", HTMLElement), detail);
  setText(byId("verdict", HTMLElement), resultText(score));
  setAttributes(byId("status", HTMLElement), { "data-result": score });
}

function drawCount() {
  const limit = shownView()?.drawLimit ?? 0;
  const count = shownView()?.position.quietPlies ?? 0;
  setText(byId("draw-count", HTMLElement), limit ? `${count} / ${limit}` : String(count));
  byId("draw-bar", HTMLElement).style.scale = `${limit ? Math.min(count / limit, 1) : 0} 1`;
}

function drawTyped() {
  setText(byId("typed", HTMLElement), [...state.held, state.typed].filter(Boolean).join("  "));
}

/** New elements each time, so that a screen reader also announces a repeated refusal. */
function drawNotice() {
  const { trouble, notice, atRisk } = state;
  /** @type {(key: NonNullable<typeof trouble> | "atRisk") => Notice} */
  const warning = (key) => ({ kind: "refusal", text: () => t(key) });
  const shown = trouble ? warning(trouble) : (notice ?? (atRisk ? warning("atRisk") : null));
  byId("notice", HTMLElement).replaceChildren(...(shown ? [paragraph(shown)] : []));
  byId("report", HTMLElement).classList.toggle("notified", shown !== null);
}

/**
 * @param {Notice} notice
 * @returns {HTMLElement}
 */
function paragraph(notice) {
  const made = html("p", { class: notice.kind }, notice.text());
  if (notice.action) {
    const [label, run] = notice.action;
    const offer = made.appendChild(html("button", { type: "button" }, t(label)));
    offer.addEventListener("click", () => enqueue(() => state.notice === notice && run()));
  }
  return made;
}
