/**
 * What changes the game. Each change asks the engine first, so all of them run through one queue:
 * however fast the input comes, each sees the game that the one before left.
 */

import * as api from "./api.js";
import { checkOut } from "./library.js";
import { USUAL_SETUP, engineToMove, isPerson, moverAt, state, update } from "./state.js";
import { fromStored, gameAt, newStudy, toPgn, toStored } from "./study.js";
import { t } from "./translate.js";
import * as tree from "./tree.js";
import { entryRefusal, errorText, moveName } from "./wording.js";

/** @import { Node, Notice, Setup, State, Study, View } from "./types.js" */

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
 * @param {Notice["action"]} [action]
 * @returns {false}
 */
export function refuse(text, action) {
  update({ notice: { kind: "refusal", text, action } });
  return false;
}

/** @type {Partial<State>} */
const NOTHING_PENDING = { typed: "", held: [] };

/**
 * @param {Node} node
 * @param {View} view
 * @param {Partial<State>} [changes]
 */
function show(node, view, changes) {
  let study = changes?.study ?? state.study;
  const score = node.end?.result ?? view.outcome?.score ?? "*";
  if (node === tree.lineEnd(study.root) && score !== study.score) study = { ...study, score };
  update({ node, view, selected: null, hint: null, notice: null, ...changes, study });
}

/**
 * @param {Node} node
 * @param {Partial<State>} [changes]
 */
export async function goTo(node, changes) {
  const view = await api.view(gameAt(changes?.study ?? state.study, node));
  show(node, view, { ...NOTHING_PENDING, ...changes });
}

/** Shows the game that the tab has kept, or a new one if the engine refuses that. */
export async function resume() {
  try {
    await goTo(state.node);
  } catch (error) {
    await begin(USUAL_SETUP);
    throw error;
  }
}

/**
 * Puts another game on the board, to be looked at. The one that was there stays in the library.
 * @param {Study} study
 * @param {Partial<State>} [changes]
 */
export async function open(study, changes) {
  const node = changes?.node ?? tree.lineEnd(study.root);
  const view = await api.view(gameAt(study, node));
  checkOut(study);
  const cleared = { ...NOTHING_PENDING, live: null, draft: null, lesson: null };
  show(node, view, { ...cleared, study, ...changes });
}

/**
 * Starts a game, under the current rules unless `setup` names others.
 * @param {Partial<Setup>} setup
 * @param {boolean} [isLive] whether the engine may make the first move
 */
export async function begin(setup, isLive = true) {
  const { rules, drawPlies } = state.study;
  const { people, names } = state.settings;
  const { game } = await api.view({ rules, drawPlies, start: null, ...setup, moves: [] });
  const study = newStudy(game, people, names);
  await open(study, { live: isLive ? study.root : null });
}

/**
 * Plays an entry in the shown position. Where the game went on otherwise, it begins a variation.
 * @param {string} entry
 * @param {Partial<State>} [changes] what else changes if it is played
 * @returns {Promise<boolean>} whether it was played
 */
export async function play(entry, changes) {
  const { node } = state;
  const byEngine = engineToMove();
  let view;
  try {
    view = await api.view(gameAt(state.study, node), entry);
  } catch (error) {
    return refuse(() => entryRefusal(entry, error));
  }
  const { moves, ending } = view.game;
  const move = moves.at(-1) ?? "";
  if (ending && !canEndHere()) return refuse(() => t("endsOnlyAtEnd"));
  const answer = ending ? {} : judgeAnswer(view);
  if (!answer) return refuse(() => t("lesson.wrong", moveName(move)));

  if (ending) node.end = { ending };
  const next = ending ? node : (moves.length > node.depth ? tree.grow : tree.complete)(node, move);
  const study = { ...state.study };
  if (byEngine && !study.loaded && !tree.variationStart(next)) {
    study.engines = { ...study.engines, [moverAt(next.depth)]: state.settings.skill };
  }
  // A move that the game has already is only a step through it, which wakes no engine.
  const isNew = next.children.length === 0 && !next.end && !state.lesson;
  const goesOn = byEngine || (isNew && study.people !== "none");
  show(next, view, { study, live: goesOn ? next : state.live, ...answer, ...changes });
  return true;
}

/** @returns {boolean} whether the shown position is the last of a line that has no result yet */
export const canEndHere = () =>
  state.node.children.length === 0 && !state.node.end && !state.view?.outcome;

/**
 * Holds a move against the question that a lesson asks in the shown position.
 * @param {View} view after the move
 * @returns {Partial<State> | null} what changes; `null` for a wrong answer
 */
function judgeAnswer({ game, position }) {
  const { lesson, node } = state;
  const mistake = lesson?.mistakes[lesson.index];
  if (!lesson || !mistake || lesson.solved || game.moves.length !== mistake.node.depth) return {};
  if (![node, node.parent].includes(mistake.node.parent)) return {};
  const move = game.moves.at(-1) ?? "";
  if (!mistake.holding.some((good) => good.startsWith(move))) return null;
  return position.owesCapture ? {} : { lesson: { ...lesson, solved: true } };
}

/** @returns {boolean} whether a person's entry has to wait for the engine's move */
export const mustWait = () => engineToMove() && state.study.people !== "none";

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

/** @returns {boolean} whether the shown move is the last of its line, and so can be taken back */
export const canUndo = () =>
  state.node.children.length === 0 && Boolean(state.node.parent ?? state.node.end?.ending);

/** Takes back the last ply, and against the engine as many as make it a person's turn again. */
export async function undo() {
  if (!canUndo()) return;
  const { node: last, study } = state;
  const enginesOnly = study.people === "none";
  const goesBack = (/** @type {Node} */ node) =>
    (node === last && !last.end?.ending) || !(enginesOnly || isPerson(moverAt(node.depth + 1)));
  let target = last;
  while (target.parent && goesBack(target)) target = target.parent;
  await prune(target, study.loaded, () => {
    last.end = null;
    for (let node = last; node !== target && !node.children[0]; node = node.parent ?? target) {
      tree.detach(node);
    }
    return enginesOnly || target.children[0] ? null : target;
  });
}

/** Deletes the shown move with all that follows it. */
export async function deleteFromHere() {
  const { node, live } = state;
  if (!node.parent) return;
  await prune(node.parent, true, () => {
    tree.detach(node);
    return live && tree.pathTo(live).includes(node) ? null : live;
  });
}

/**
 * Cuts moves out of the tree and shows `target`.
 * @param {Node} target
 * @param {boolean} offersRestore
 * @param {() => Node | null} cut returns where the engine may play on
 */
async function prune(target, offersRestore, cut) {
  const game = gameAt(state.study, target);
  const view = await api.view(target === state.node ? { ...game, ending: null } : game);
  const [before, at] = [toStored(state.study), tree.allNodes(state.study.root).indexOf(state.node)];
  const live = cut();
  const restore = () => {
    const study = { ...state.study, root: fromStored(state.study.id, before).root };
    return goTo(tree.allNodes(study.root)[at] ?? study.root, { study, live: null });
  };
  /** @type {Notice} */
  const offer = { kind: "info", text: () => t("deleted"), action: ["restore", restore] };
  const changes = { study: { ...state.study }, live, lesson: null };
  show(target, view, { ...NOTHING_PENDING, ...changes, notice: offersRestore ? offer : null });
}

export function promote() {
  tree.promote(state.node);
  const score = tree.lineEnd(state.study.root).end?.result ?? "*";
  if (state.view) show(state.node, state.view, { study: { ...state.study, score } });
}

/**
 * Replays the game under other rules, if all its lines are legal there.
 * @param {Partial<Setup>} rules
 */
export async function changeRules(rules) {
  try {
    await api.write(toPgn({ ...state.study, ...rules }), state.settings.notation);
    const view = await api.view(gameAt({ ...state.study, ...rules }, state.node));
    show(state.node, view, { study: { ...state.study, ...rules }, lesson: null });
  } catch (error) {
    refuse(() => errorText(error), ["newGameThus", () => begin(rules)]);
  }
}
