/** What both the tests and `figures.js` measure. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { BINARY, SITE } from "./hosts.js";

/**
 * @param {number} depth
 * @returns {{nodes: number, seconds: number}}
 */
export function nativeBench(depth) {
  const output = execFileSync(BINARY, ["bench", "--depth", String(depth)], { encoding: "utf8" });
  const [, nodes, speed] = /(\d+) nodes (\d+) nps/.exec(output).map(Number);
  return { nodes, seconds: nodes / speed };
}

/**
 * Runs in the worker that searches, once that has the embedded values.
 * @param {import("playwright-core").Page} page
 * @param {number} depth
 * @returns {Promise<{nodes: number, seconds: number}>}
 */
export const siteBench = (page, depth) =>
  page.evaluate(async (depth) => {
    const { send, supply } = await import("./transport.js");
    await supply("house", "values");
    return JSON.parse((await send("bench", String(depth), new AbortController().signal)).text);
  }, depth);

/**
 * @param {Iterable<string>} files of the site
 * @returns {number} their sizes together, each with gzip
 */
export const compressedBytes = (files) =>
  [...files].reduce((sum, file) => sum + gzipSync(readFileSync(path.join(SITE, file))).length, 0);
