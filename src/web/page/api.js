/** Requests to the server. None changes anything there, so any may be repeated. */

import { state, update } from "./state.js";

/** @import { Game, Names, Notation, RatedMove, Reading, Refusal, Score, View } from "./types.js" */

const RETRY_MILLIS = 700;
const BUSY = 503;

/** The server's limit for a request. */
export const MAX_REQUEST_BYTES = 1 << 20;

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

/**
 * Posts until the server answers, so a restart of it loses nothing. Aborting closes the
 * connection, which stops the search behind it.
 * @template T
 * @param {string} route
 * @param {object | ArrayBuffer} content
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
async function post(route, content, signal) {
  const body = content instanceof ArrayBuffer ? content : JSON.stringify(content);
  for (;;) {
    const reply = await attempt(`/api/v1/${route}`, { method: "POST", body, signal });
    signal?.throwIfAborted();
    if (state.offline !== !reply) update({ offline: !reply });
    if (reply?.response.ok) {
      const answer = JSON.parse(reply.text);
      if (answer.refusal) throw new Refused(answer.refusal);
      return answer;
    }
    if (reply && reply.response.status !== BUSY) throw new Error(reply.text);
    await sleep(RETRY_MILLIS);
  }
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @returns {Promise<{response: Response, text: string} | null>} `null` without a connection
 */
async function attempt(path, request) {
  try {
    const response = await fetch(path, request);
    return { response, text: await response.text() };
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
export const view = (game, entry) => post("view", { game, entry });

/**
 * The engine's move, at full strength unless `skill` is given.
 * @param {{game: Game, millis: number, skill?: number}} search
 * @param {AbortSignal} signal
 * @returns {Promise<{move: string | null}>}
 */
export const move = (search, signal) => post("move", search, signal);

/**
 * The position's score, and that of its best move or of every move.
 * @param {{game: Game, millis: number, everyMove: boolean}} search
 * @param {AbortSignal} signal
 * @returns {Promise<{whiteScore: Score, moves: RatedMove[]}>}
 */
export const analyse = (search, signal) => post("analyse", search, signal);

/**
 * The games in a record of any layout and encoding.
 * @param {ArrayBuffer} bytes
 * @returns {Promise<Reading>}
 */
export const read = (bytes) => post("read", bytes);

/**
 * @param {{game: Game, names: Names, notation: Notation}} record
 * @returns {Promise<{pgn: string}>}
 */
export const write = (record) => post("write", record);
