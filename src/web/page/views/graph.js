/** The course of the game: White's score after each move. The move list holds the same in text. */

import { byId, svg } from "../dom.js";
import { enqueue, goTo } from "../game.js";
import { state, watch } from "../state.js";
import { shownCount } from "./move-list.js";

/** @import { Score } from "../types.js" */

/** Estimates stay clear of the edge, which is kept for proven wins. */
const ESTIMATE_REACH = 0.85;
const STEEPNESS_CP = 250;

const graph = byId("graph", SVGSVGElement);
const width = () => Math.max(state.game.moves.length, 1);

export function showGraph() {
  graph.addEventListener("click", (event) => {
    const box = graph.getBoundingClientRect();
    const count = Math.round(((event.clientX - box.left) / box.width) * width());
    enqueue(() => goTo(count));
  });
  watch(() => [state.history, state.view], draw);
}

/**
 * @param {Score} score
 * @returns {number} from -1, won for Black, to 1, won for White
 */
function height(score) {
  if (score.kind === "estimate") return ESTIMATE_REACH * Math.tanh(score.cp / STEEPNESS_CP);
  return { win: 1, draw: 0, loss: -1 }[score.kind];
}

function draw() {
  const points = state.history.map((score, count) => `${count},${-height(score)}`);
  const known = Math.max(points.length - 1, 0);
  graph.setAttribute("viewBox", `0 -1 ${width()} 2`);
  graph.replaceChildren(
    svg("rect", { class: "black", y: -1, width: known, height: 2 }),
    svg("polygon", { class: "white", points: ["0,1", ...points, `${known},1`].join(" ") }),
    svg("line", { class: "level", x2: width() }),
    svg("line", { class: "cursor", x1: shownCount(), x2: shownCount(), y1: -1, y2: 1 }),
  );
}
