/** Runs the engine off the page's thread, one request at a time. `wasm.rs` is the other side. */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(seed: number) => void} muehle_seed
 * @property {(length: number) => number} muehle_buffer
 * @property {() => number} muehle_answer
 *
 * @typedef {object} Job
 * @property {WebAssembly.Module} module
 * @property {Blob} request
 * @property {string} ticket an address that can be read for as long as the answer is wanted
 */

const LOOK_MILLIS = 50;
/** Longer than any search. */
const LEAP_MILLIS = 60_000;

/** @type {Exports | undefined} */
let engine;
/** @type {string | null} */
let ticket = null;
let [nextLook, leapt] = [0, 0];

/**
 * A busy worker gets no messages, shared memory needs special headers, and Chromium lets a
 * terminated worker run on for seconds. But a revoked address can be noticed at any time.
 * @param {string} address
 * @returns {boolean}
 */
function exists(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A host's content policy may forbid it; a search then runs to its end. */
const canLook = exists(URL.createObjectURL(new Blob()));

/** The engine's clock. When a search is no longer wanted it leaps ahead, so the time is up. */
function now() {
  if (ticket && performance.now() >= nextLook) {
    if (!exists(ticket)) [ticket, leapt] = [null, leapt + LEAP_MILLIS];
    nextLook = performance.now() + LOOK_MILLIS;
  }
  return performance.now() + leapt;
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Exports>}
 */
async function start(module) {
  const instance = await WebAssembly.instantiate(module, { muehle: { now } });
  const exports = /** @type {Exports} */ (instance.exports);
  exports.muehle_seed(Math.random() * 2 ** 32);
  return exports;
}

/**
 * @param {Job} job
 * @returns {Promise<string>}
 */
async function answer(job) {
  const { memory, muehle_buffer, muehle_answer } = (engine ??= await start(job.module));
  const buffer = (/** @type {number} */ length) => {
    // The call may grow the memory, which gives that another buffer.
    const address = muehle_buffer(length) >>> 0;
    return new Uint8Array(memory.buffer, address, length);
  };
  const request = new Uint8Array(await job.request.arrayBuffer());
  buffer(request.length).set(request);
  [ticket, nextLook] = [canLook ? job.ticket : null, performance.now() + LOOK_MILLIS];
  return new TextDecoder().decode(buffer(muehle_answer()));
}

addEventListener("message", async ({ data }) =>
  postMessage(await answer(data).catch((error) => `500\n${error}`)),
);
