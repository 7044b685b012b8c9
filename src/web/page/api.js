/** Requests to the engine. None changes anything there, so any may be repeated. */

import { state, update } from "./state.js";
import { UNREACHABLE, send } from "./transport.js";

/** @import { Analysis, Game, Notation, Pgn, Reading, Refusal, State, View } from "./types.js" */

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

/**
 * Asks until the engine answers, so a restart of the server loses nothing.
 * @template T
 * @param {string} route
 * @param {object | ArrayBuffer} content
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
async function ask(route, content, signal) {
  const body = content instanceof ArrayBuffer ? content : JSON.stringify(content);
  for (let failures = 0; ; await sleep(RETRY_MILLIS)) {
    const signals = [AbortSignal.timeout(PATIENCE_MILLIS), ...(signal ? [signal] : [])];
    const reply = await send(route, body, AbortSignal.any(signals)).catch(() => null);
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
export const move = (search, signal) => ask("move", search, signal);

/**
 * The position's score, and that of its best move or of every move.
 * @param {{game: Game, millis: number, everyMove: boolean}} search
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export const analyse = (search, signal) => ask("analyse", search, signal);

/**
 * The games in a record of any layout and encoding.
 * @param {ArrayBuffer} bytes
 * @returns {Promise<Reading>}
 */
export const read = (bytes) => ask("import", bytes);

/**
 * Refused unless every line of the game is legal.
 * @param {Pgn} record
 * @param {Notation | "sanmill"} format
 * @returns {Promise<{pgn: string}>}
 */
export const write = (record, format) => ask("export", { record, format });
