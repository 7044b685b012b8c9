/** The course of the shown line: White's score after each move. The move list has it in text. */

import { byId, svg } from "../dom.js";
import { enqueue, goTo } from "../game.js";
import { state, watch } from "../state.js";
import { lineThrough } from "../tree.js";

/** @import { Verdict } from "../types.js" */

/** Estimates stay clear of the edge, which is kept for proven wins. */
const ESTIMATE_REACH = 0.85;
const STEEPNESS_CP = 250;
/** Marks stay this far inside, so that the edge cuts none off. */
const MARK_REACH = 0.88;

const graph = byId("graph", SVGSVGElement);

export function showGraph() {
  graph.addEventListener("click", (event) => {
    const box = graph.getBoundingClientRect();
    const share = (event.clientX - box.left) / box.width;
    enqueue(() => {
      const line = lineThrough(state.node);
      const node = line[Math.round(share * (line.length - 1))];
      return node && node !== state.node && goTo(node);
    });
  });
  watch(() => [state.review, state.view, state.node], draw);
}

/**
 * @param {Verdict} verdict
 * @returns {number} from 1, won for Black, up to -1, won for White
 */
function level({ score, value, proven }) {
  if (proven) return { win: -1, draw: 0, loss: 1 }[value];
  return -ESTIMATE_REACH * Math.tanh((score.cp ?? 0) / STEEPNESS_CP);
}

function draw() {
  const { scores, mistakes } = state.review;
  const line = lineThrough(state.node);
  const known = line.flatMap((node) => {
    const score = scores.get(node);
    return score ? [{ x: node.depth, y: level(score), mistake: mistakes.get(node) }] : [];
  });
  const [left, right] = [known[0]?.x ?? 0, known.at(-1)?.x ?? 0];
  const outline = [`${left},1`, ...known.map(({ x, y }) => `${x},${y}`), `${right},1`];
  const marks = known.flatMap(({ x, y, mistake }) => {
    const kind = mistake?.proven ? "mark proven" : "mark";
    return mistake ? [svg("path", { class: kind, d: `M${x} ${y * MARK_REACH}h0` })] : [];
  });
  const [width, cursor] = [Math.max(line.length - 1, 1), state.node.depth];
  graph.setAttribute("viewBox", `0 -1 ${width} 2`);
  graph.replaceChildren(
    svg("rect", { class: "black", x: left, y: -1, width: right - left, height: 2 }),
    svg("polygon", { class: "white", points: outline.join(" ") }),
    svg("line", { class: "level", x2: width }),
    svg("line", { class: "cursor", x1: cursor, x2: cursor, y1: -1, y2: 1 }),
    ...marks,
  );
}
