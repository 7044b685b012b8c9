/** Requests to the engine. None changes anything there, so any may be repeated. */

import { state, update } from "./state.js";
import { UNREACHABLE, send, supply } from "./transport.js";

/** @import { Analysis, Catalog, Game, LineReview, Notation, Reading } from "./types.js" */
/** @import { Refusal, State, Tree, View } from "./types.js" */

const RETRY_MILLIS = 700;
/** No search takes nearly as long, so the answer has been lost. */
const PATIENCE_MILLIS = 30_000;
/** A request that is answered with an error so often will not succeed. */
const MOST_FAILURES = 4;
const [OK, BUSY] = [200, 503];

/** The most that can be loaded at once. */
export const MAX_RECORD_BYTES = 1 << 20;

/** The engine's "no", with its reason. */
export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.text);
    this.refusal = refusal;
  }
}

/**
 * @param {number} millis
 * @returns {Promise<void>}
 */
export const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** @param {State["trouble"]} trouble */
const note = (trouble) => state.trouble !== trouble && update({ trouble });

/** @type {(...request: Parameters<typeof ask>) => ReturnType<typeof send>} */
function tryOnce(route, content, signal) {
  // `AbortSignal.any` is missing before Safari 17.4 and Firefox 124.
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, PATIENCE_MILLIS);
  signal?.addEventListener("abort", abort);
  const body = content instanceof ArrayBuffer ? content : JSON.stringify(content);
  return send(route, body, attempt.signal).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  });
}

/**
 * Asks until the engine answers, so a restart of the server loses nothing.
 * @template T
 * @param {string} route
 * @param {object | ArrayBuffer} content
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
async function ask(route, content, signal) {
  for (let failures = 0; ; await sleep(RETRY_MILLIS)) {
    signal?.throwIfAborted();
    const reply = await tryOnce(route, content, signal).catch(() => null);
    signal?.throwIfAborted();
    note(reply ? null : UNREACHABLE);
    const answer = reply?.status === OK && parsed(reply.text);
    if (answer?.refusal) throw new Refused(answer.refusal);
    if (answer) return answer;
    if (reply && reply.status !== BUSY && ++failures === MOST_FAILURES) {
      throw new Refused({ code: "failed", details: [reply.text], text: reply.text, ply: null });
    }
  }
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @returns {Promise<Catalog>} */
export const catalog = () => ask("rules", {});

/**
 * The game as it stands, after `entry` if there is one.
 * @param {Game} game
 * @param {string} [entry]
 * @returns {Promise<View>}
 */
export const view = (game, entry) => ask("view", { game, entry });

/**
 * The engine's move, at full strength unless `skill` is given.
 * @param {{game: Game, millis: number, skill?: number}} search
 * @param {AbortSignal} signal
 * @returns {Promise<{move: string | null}>}
 */
export const move = (search, signal) =>
  supply(search.game.rules, "network").then(() => ask("move", search, signal));

/**
 * The score of every move.
 * @param {{game: Game, millis: number}} search
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export const analyse = (search, signal) =>
  supply(search.game.rules, "network").then(() => ask("analyse", search, signal));

/**
 * Takes a line's review a little further. It waits for the values, so that it is always the same.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<LineReview>}
 */
export const review = (game, signal) =>
  supply(game.rules, "values").then(() => ask("review", game, signal));

/**
 * The games in a record of any layout and encoding.
 * @param {ArrayBuffer} bytes
 * @returns {Promise<Reading>}
 */
export const read = (bytes) => ask("import", bytes);

/**
 * The games in a link, whose `rules` fill what its text leaves open.
 * @param {{text: string, rules: string}} link
 * @returns {Promise<Reading>}
 */
export const readLink = (link) => ask("link", link);

/**
 * The tree with the outcome of each line. Refused unless all are legal.
 * @param {Tree} tree
 * @returns {Promise<Tree>}
 */
export const replay = (tree) => ask("replay", tree);

/**
 * @param {Tree} tree
 * @param {Notation | "sanmill"} format
 * @param {AbortSignal} signal
 * @returns {Promise<{pgn: string}>}
 */
export const write = (tree, format, signal) => ask("export", { tree, format }, signal);
