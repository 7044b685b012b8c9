/** The way to the engine of `muehle serve`. The static site has another file in this place. */

/**
 * Aborting closes the connection, which stops the search behind it.
 * @param {string} route
 * @param {string | ArrayBuffer} body
 * @param {AbortSignal} signal
 * @returns {Promise<{status: number, text: string}>}
 */
export async function send(route, body, signal) {
  const response = await fetch(`api/v1/${route}`, { method: "POST", body, signal });
  return { status: response.status, text: await response.text() };
}

/**
 * Says whether the engine has what these rules need, once it has tried to get that.
 * @type {(rules: string, part: "network" | "values") => Promise<boolean>}
 */
export const supply = async () => true;

/**
 * Settles when the page works without its host; `null` for one that never does.
 * @type {Promise<unknown> | null}
 */
export const keptOffline = null;

/**
 * Where the host keeps the games too, as the browser's storage is another one for each port.
 * @type {{read: () => Promise<any>, write: (id: string, text: string) => Promise<unknown>} | null}
 */
export const shelf = {
  read: () => fetch("games").then((response) => (response.ok ? response.json() : undefined)),
  write: (id, body) =>
    fetch(`games/${id}`, { method: "PUT", body }).then((response) => response.text()),
};

/** The text for an engine that cannot be reached. */
export const UNREACHABLE = "offline";
