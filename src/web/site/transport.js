/** The way to the engine of the static site: WebAssembly in workers, and no server. */

const FAILURE = 500;
const RETRY_MILLIS = 10_000;

/** @typedef {{status: number, text: string}} Reply */

/** The text for an engine that cannot be reached. */
export const UNREACHABLE = "notLoaded";

/** @type {Promise<WebAssembly.Module> | null} */
let compiling = null;
/** @type {Blob | null} the embedded values, which come once the board can be played */
let values = null;

let markCompleted = () => {};
/** @type {Promise<void>} settles when the values have come */
export const completed = new Promise((resolve) => (markCompleted = resolve));

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

async function compile() {
  try {
    const module = await WebAssembly.compile(await download("muehle.wasm"));
    completeSite();
    return module;
  } catch (error) {
    compiling = null;
    throw error;
  }
}

/** Fetches the values, and then has the browser keep the whole site for use offline. */
async function completeSite() {
  try {
    values ??= new Blob([await download("values.bin")]);
  } catch {
    setTimeout(completeSite, RETRY_MILLIS);
    return;
  }
  markCompleted();
  // There are no service workers over plain HTTP, or in some private windows.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

/** A worker with its queue. Each kind of request has one, so that none waits for a search. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  #hasValues = false;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @type {typeof send} */
  send(route, body, signal) {
    const reply = this.#last.then(async () => {
      if (values && !this.#hasValues && this !== lanes.other) {
        this.#hasValues = true;
        await this.#run("values", values, signal);
      }
      return this.#run(route, body, signal);
    });
    this.#last = reply.catch(() => {});
    return reply;
  }

  /** @type {(route: string, body: BlobPart, signal: AbortSignal) => Promise<Reply>} */
  async #run(route, body, signal) {
    const module = await (compiling ??= compile());
    if (route !== "values") signal.throwIfAborted();
    const worker = (this.#worker ??= new Worker("worker.js"));
    const ticket = URL.createObjectURL(new Blob());
    const revoke = () => URL.revokeObjectURL(ticket);
    signal.addEventListener("abort", revoke);
    /** @type {string | null} */
    const answer = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(null);
      worker.postMessage({ module, ticket, request: new Blob([route, "\n", body]) });
    });
    signal.removeEventListener("abort", revoke);
    revoke();
    const status = answer ? parseInt(answer) : FAILURE;
    if (status === FAILURE) {
      worker.terminate();
      [this.#worker, this.#hasValues] = [null, false];
    }
    if (!answer) throw new Error("the worker cannot be loaded");
    signal.throwIfAborted();
    return { status, text: answer.slice(answer.indexOf("\n") + 1) };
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
    : ["analyse", "bench"].includes(route)
      ? lanes.analyse
      : lanes.other
  ).send(route, body, signal);
