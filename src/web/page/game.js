/**
 * Opening games and playing in them. Each change asks the engine first, so all of them run through
 * one queue: however fast the input comes, each sees the game that the one before left.
 */

import * as api from "./api.js";
import { checkOut } from "./library.js";
import { SIDES, isSameMove, leadsTo, parts } from "./notation.js";
import { USUAL, engineToMove, people, state, update } from "./state.js";
import { DECLARED, fromStored, gameAt, isGivenUp, newId, newStudy } from "./study.js";
import { nameOf, toStored, toTree, withName, withPlayers } from "./study.js";
import { t } from "./translate.js";
import * as tree from "./tree.js";
import { entryRefusal, errorText, moveName } from "./wording.js";

/** @import { Choice, Lesson, Mistake, Node, Notice, Outcome, State, Study, View } from "./types.js" */

const ANSWER_MILLIS = 1000;

let queue = Promise.resolve();

/**
 * Runs `task` after all earlier ones. The other functions here must be called from a task.
 * @param {() => unknown} task
 */
export function enqueue(task) {
  queue = queue.then(task).then(() => undefined, report);
}

/** @param {unknown} error */
export const report = (error) => void refuse(() => errorText(error));

/**
 * @param {Notice["text"]} text
 * @returns {false}
 */
export function refuse(text) {
  update({ notice: { kind: "refusal", text } });
  return false;
}

/** @type {Partial<State>} */
const UNMARKED = { selected: null, hint: null, notice: null };
/** @type {Partial<State>} */
const NOTHING_PENDING = { ...UNMARKED, typed: "", held: [], lesson: null };

/**
 * @param {Node} node
 * @param {Partial<State> | (() => Partial<State>)} [changes] a function runs once the engine answered
 */
export async function goTo(node, changes) {
  const view = await api.view(gameAt(state.study, node));
  const others = changes instanceof Function ? changes() : changes;
  update({ node, view, ...NOTHING_PENDING, ...others });
}

/** Shows the game that the tab has kept, or a new one if the engine refuses that. */
export async function resume() {
  try {
    const study = state.study.unchecked ? await workedOut(state.study) : state.study;
    await goTo(state.node, { study });
  } catch (error) {
    await begin(USUAL, null);
    throw error;
  }
}

/**
 * Has the engine play every line, and say how each ends.
 * @param {Study} study
 * @returns {Promise<Study>}
 */
async function workedOut(study) {
  const { rules, start, plies } = await api.replay(toTree(study));
  for (const [index, node] of tree.allNodes(study.root).entries()) {
    Object.assign(node, { end: plies[index]?.end ?? null, outcome: plies[index]?.outcome ?? null });
  }
  return { ...study, rules, start, unchecked: undefined };
}

/**
 * Puts another game on the board, to be looked at. The one that was there stays in the library.
 * @param {Study} stored
 * @param {Partial<State>} [changes]
 */
export async function open(stored, changes) {
  checkOut(stored);
  const study = stored.unchecked ? await workedOut(stored) : stored;
  const node = changes?.node ?? tree.lineEnd(study.root);
  const view = await api.view(gameAt(study, node));
  update({ node, view, study, ...NOTHING_PENDING, live: null, draft: null, ...changes });
}

/**
 * Starts a game.
 * @param {Choice} choice
 * @param {string | null} start
 */
export async function begin(choice, start) {
  const { game, outcome } = await api.view({ rules: choice.rules, start, moves: [] });
  if (outcome) throw new Error(t("setup.over"));
  const study = newStudy({ ...choice, rules: game.rules }, game.start);
  await open(study, { live: study.root });
}

/**
 * Names change in place. Other rules or players go into a copy, if all lines are legal there.
 * @param {Choice} choice
 */
export async function change(choice) {
  const { study } = state;
  const root = fromStored(study.id, toStored(study)).root;
  const nodes = tree.allNodes(root);
  // What the board decided under the old rules is no stated result under the new.
  for (const node of nodes) if (node.outcome) node.end = null;
  let copy = await workedOut(withPlayers({ ...study, rules: choice.rules, root }, choice));
  // A result stays with those who played for it.
  for (const side of tree.resultAt(tree.lineEnd(root)) ? SIDES : []) {
    if (side in copy.engines) copy = withName(copy, side, nameOf(study, side));
  }
  const keepsPlayers = SIDES.every((side) => copy.engines[side] === study.engines[side]);
  if (keepsPlayers && copy.rules === study.rules) {
    return update({ study: { ...study, tags: copy.tags } });
  }
  const node = nodes[tree.allNodes(study.root).indexOf(state.node)] ?? root;
  const live = node.children.length === 0 && !tree.resultAt(node) ? node : null;
  /** @type {Notice} */
  const notice = { kind: "info", text: () => t("change.done") };
  const hasOriginal = root.children.length > 0;
  await open({ ...copy, id: newId(), removed: [] }, { node, live, ...(hasOriginal && { notice }) });
}

/**
 * Plays an entry in the shown position. Where the game went on otherwise, it begins a variation.
 * @param {string} entry
 * @param {Partial<State>} [changes] what else changes if it is played
 * @returns {Promise<boolean>} whether it was played
 */
export async function play(entry, changes) {
  const { node, lesson, hint, notice } = state;
  const byEngine = engineToMove();
  if (!state.view) return false;
  if (lesson && lesson.stage !== "ask") return refuse(() => t("lesson.answered"));
  if (isGivenUp(node) && !lesson) return refuse(() => `${entry.trim()} – ${t("refusal.gameOver")}`);
  let view;
  try {
    view = await api.view(state.view.game, entry);
  } catch (error) {
    return refuse(() => entryRefusal(entry, error));
  }
  const { game, outcome, position } = view;
  if (outcome && DECLARED.includes(outcome.reason)) return declare(outcome, changes);
  if (lesson) return answer(lesson, view);

  const move = game.moves.at(-1) ?? "";
  const next = (game.moves.length > node.depth ? tree.grow : tree.complete)(node, move);
  next.outcome = outcome;
  if (outcome) finish(next);
  // A move that the game has already is only a step through it, which wakes no engine.
  const isNew = next.children.length === 0 && !next.end;
  const live = byEngine || (isNew && people().length > 0) ? next : state.live;
  const followsHint = position.capturesOwed > 0 && hint && (!parts(hint).to || leadsTo(move, hint));
  const marks = { ...UNMARKED, ...(followsHint && { hint, notice }) };
  update({ node: next, view, study: { ...state.study }, live, ...marks, ...changes });
  return true;
}

/**
 * Whoever steps back and plays on to the end against the engine has left the unfinished line.
 * @param {Node} last
 */
function finish(last) {
  const { root, loaded } = state.study;
  if (loaded || people().length !== 1 || tree.resultAt(tree.lineEnd(root))) return;
  while (tree.variationStart(last)) tree.promote(last);
}

/** @returns {boolean} whether the shown position is the last of a line that has no result yet */
export const canEndHere = () =>
  state.node.children.length === 0 && !tree.resultAt(state.node) && !state.lesson && !state.draft;

/**
 * Ends the shown line. Against the engine it is always the person who resigns.
 * @param {Outcome} outcome as it is if the side to move resigns
 * @param {Partial<State>} [changes]
 * @returns {boolean}
 */
function declare({ score, reason }, changes) {
  if (!canEndHere()) return refuse(() => t("endsOnlyAtEnd"));
  const [person, other] = people();
  const isAlone = reason === "resignation" && person && !other;
  const result = isAlone ? { white: "0-1", black: "1-0" }[person] : score;
  state.node.end = { result, termination: reason };
  finish(state.node);
  update({ study: { ...state.study }, ...UNMARKED, ...changes });
  return true;
}

/**
 * Holds a move against the lesson's question.
 * @param {Lesson} lesson
 * @param {View} view after the move
 * @returns {Promise<boolean>}
 */
async function answer(lesson, view) {
  const [move, mistake] = [view.game.moves.at(-1) ?? "", lesson.mistakes[lesson.index]];
  const isWhole = view.position.capturesOwed === 0;
  if (mistake && isWhole && !(await holds(move, mistake, view))) {
    await goTo(state.node, { lesson });
    return refuse(() => t("lesson.wrong", moveName(move)));
  }
  update({ view, ...UNMARKED, lesson: { ...lesson, stage: isWhole ? "right" : "ask" } });
  return true;
}

/**
 * Where no table names all the moves that hold, a search judges the answer.
 * @type {(move: string, mistake: Mistake, after: View) => Promise<boolean>}
 */
async function holds(move, { node, better, keeping, from }, { game }) {
  if ([better, ...(keeping ?? [])].some((good) => isSameMove(move, good))) return true;
  if (keeping || isSameMove(move, node.move)) return false;
  const search = { game, millis: ANSWER_MILLIS };
  const { value } = (await api.analyse(search, new AbortController().signal)).verdict;
  return value === "loss" || (value === "draw" && from === "draw");
}

/** @returns {boolean} whether a person's entry has to wait for the engine's move */
export const mustWait = () => engineToMove() && people().length > 0;

/** @returns {boolean} whether the move is the engine's; if it always is, the person is told */
export function engineIsBusy() {
  if (engineToMove() && !mustWait()) refuse(() => t("pauseFirst"));
  return engineToMove();
}

/**
 * Plays a person's entry, but never as a move of the engine's.
 * @param {string} entry
 * @returns {Promise<boolean>} whether it was played, or waits for its turn
 */
export async function enter(entry) {
  if (state.draft) return refuse(() => t("setup.unfinished"));
  if (!mustWait()) return (entry.includes("$") || !engineIsBusy()) && play(entry);
  update({ held: [...state.held, entry] });
  return true;
}

/** Plays the entries that waited for the engine. A refusal drops those behind it. */
export async function playHeld() {
  for (let entry; !mustWait() && (entry = state.held[0]) !== undefined;) {
    if (!(await play(entry, { held: state.held.slice(1) }))) update({ held: [] });
  }
}
