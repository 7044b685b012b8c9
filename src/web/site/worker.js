/** Runs the engine off the page's thread, one request at a time. `wasm.rs` is the other side. */

import init, { answer, seed, supply } from "./muehle.js";

/**
 * @typedef {object} Job
 * @property {WebAssembly.Module} module
 * @property {string} route `data` and a file's name, or one of the page's routes
 * @property {Blob} body
 * @property {string} ticket an address that can be read for as long as the answer is wanted
 */

const LOOK_MILLIS = 50;
/** Longer than any search. */
const LEAP_MILLIS = 60_000;

/** @type {Promise<void> | undefined} */
let started;
/** @type {string | null} */
let ticket = null;
let [lookedAt, leapt] = [0, 0];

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
performance.now = () => {
  if (ticket && Math.abs(Date.now() - lookedAt) >= LOOK_MILLIS) {
    if (!exists(ticket)) [ticket, leapt] = [null, leapt + LEAP_MILLIS];
    lookedAt = Date.now();
  }
  return Performance.prototype.now.call(performance) + leapt;
};

/**
 * @param {Job} job
 * @returns {Promise<string>}
 */
async function run(job) {
  await (started ??= init({ module_or_path: job.module }).then(() =>
    seed(Math.random() * 2 ** 32),
  ));
  const [body, file] = [new Uint8Array(await job.body.arrayBuffer()), job.route.split(" ")[1]];
  [ticket, lookedAt] = [canLook ? job.ticket : null, Date.now()];
  return file ? (supply(file, body), "") : answer(job.route, body);
}

addEventListener("message", ({ data }) =>
  run(data).then(
    (text) => postMessage({ status: 200, text }),
    (error) => postMessage({ status: typeof error === "string" ? 400 : 500, text: `${error}` }),
  ),
);
