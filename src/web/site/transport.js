/** The way to the engine of the static site: WebAssembly in workers, and no server. */

import { SITE } from "./site.js";

const FAILURE = 500;

/** @typedef {{status: number, text: string}} Reply */

/** The header of a module, and one type: a function that returns a vector. */
const SIMD_PROBE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b];
const canRun = Boolean(self.WebAssembly?.validate(new Uint8Array(SIMD_PROBE)));

/** The text for an engine that cannot be reached. */
export const UNREACHABLE = canRun ? "notLoaded" : "noSimd";

/** The games are in the browser alone. */
export const shelf = null;

/** Settles when the page works offline, which it cannot over plain HTTP or in some private windows. */
export const keptOffline = navigator.serviceWorker?.ready ?? new Promise(() => {});

/** @type {Promise<WebAssembly.Module> | null} */
let compiling = null;

/** @type {Map<string, Blob>} the networks and tables that have come */
const data = new Map();

/**
 * Keeps what it fetches for use offline, so that nothing has to come twice.
 * @param {string} file
 * @returns {Promise<ArrayBuffer>}
 */
async function download(file) {
  const name = `muehle ${new URL(".", location.href)} data`;
  const cache = await self.caches?.open(name).catch(() => null);
  const kept = await cache?.match(file);
  if (kept) return kept.arrayBuffer();
  const response = await fetch(file);
  // Some hosts and hotspots answer with a page of their own.
  const isPage = response.headers.get("content-type")?.includes("html");
  if (!response.ok || isPage) throw new Error(`${file}: ${response.status}`);
  const bytes = await response.arrayBuffer();
  await cache?.put(file, new Response(bytes)).catch(console.warn);
  return bytes;
}

async function compile() {
  if (!canRun) throw new Error("this browser has no WebAssembly with SIMD");
  const bytes = await download(SITE.engine).catch((error) => {
    compiling = null;
    throw error;
  });
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
  return WebAssembly.compile(bytes);
}

/** @type {Map<string, Promise<unknown>>} */
const started = new Map();

/**
 * Runs `work` once for each key, and again only after a failure.
 * @type {(key: string, work: () => Promise<unknown>) => Promise<boolean>}
 */
function once(key, work) {
  const running = started.get(key) ?? work();
  started.set(key, running);
  return running.then(
    () => true,
    () => (started.delete(key), false),
  );
}

/** @param {string} name */
const fetchData = (name) =>
  once(name, async () => data.set(name, new Blob([await download(SITE.data[name] ?? name)])));

/**
 * Says whether the engine has what these rules need, once it has tried to get that.
 * @type {(rules: string, part: "network" | "values") => Promise<boolean>}
 */
export const supply = (rules, part) =>
  once(`${rules} ${part}`, async () => {
    const { text } = await send("needs", rules, new AbortController().signal);
    const needs = JSON.parse(text);
    // The network comes first, as the engine's move waits for it.
    for (const name of [...needs.network, ...(part === "values" ? needs.values : [])]) {
      if (!(await fetchData(name))) throw new Error(`${name} has not come`);
    }
  });

/** A worker with its queue. Each kind of request has one, so that none waits for a search. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Set<string>} the data that it has been given */
  #given = new Set();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @type {typeof send} */
  send(route, body, signal) {
    const reply = this.#last.then(async () => {
      for (const [name, bytes] of this === lanes.other ? [] : data) {
        if (!this.#given.has(name)) await this.#run(`data ${name}`, bytes, signal);
      }
      return this.#run(route, body, signal);
    });
    this.#last = reply.catch(() => {});
    return reply;
  }

  /** @type {(route: string, body: BlobPart, signal: AbortSignal) => Promise<Reply>} */
  async #run(route, body, signal) {
    const module = await (compiling ??= compile());
    signal.throwIfAborted();
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    const ticket = URL.createObjectURL(new Blob());
    const revoke = () => URL.revokeObjectURL(ticket);
    signal.addEventListener("abort", revoke);
    /** @type {Reply | null} */
    const reply = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(null);
      worker.postMessage({ module, ticket, route, body: new Blob([body]) });
    });
    signal.removeEventListener("abort", revoke);
    revoke();
    if (!reply || reply.status === FAILURE) {
      worker.terminate();
      [this.#worker, this.#given] = [null, new Set()];
    } else if (route.startsWith("data ")) this.#given.add(route.slice("data ".length));
    if (!reply) throw new Error("the worker cannot be loaded");
    signal.throwIfAborted();
    return reply;
  }
}

const lanes = { move: new Lane(), analyse: new Lane(), other: new Lane() };

/**
 * Aborting stops the search behind the request.
 * @param {string} route
 * @param {string | ArrayBuffer} body
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export const send = (route, body, signal) =>
  (route === "move"
    ? lanes.move
    : ["analyse", "review", "bench"].includes(route)
      ? lanes.analyse
      : lanes.other
  ).send(route, body, signal);
