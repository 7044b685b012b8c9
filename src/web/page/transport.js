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

/** Settles when the engine has all its values. */
export const completed = Promise.resolve();

/** The text for an engine that cannot be reached. */
export const UNREACHABLE = "offline";
