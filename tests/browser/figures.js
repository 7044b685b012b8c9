/** Prints the static site's figures beside the native engine's: `node tests/browser/figures.js`. */

import { PLACED } from "./games.js";
import { Tab, startChromium } from "./harness.js";
import { startSite } from "./hosts.js";
import { compressedBytes, nativeBench, siteBench } from "./measures.js";

const DEPTH = 14;
const ROUNDS = 5;
const CANCELLATIONS = 30;

/**
 * In the page: calls searches off at random moments, and watches the page's own thread meanwhile.
 * @param {number} count
 * @returns {Promise<{delays: number[], stall: number}>} in milliseconds
 */
async function callOff(count) {
  const [{ analyse, sleep }, { state }] = await Promise.all([
    import("./api.js"),
    import("./state.js"),
  ]);
  let [stall, tick] = [0, performance.now()];
  setInterval(
    () => ([stall, tick] = [Math.max(stall, performance.now() - tick), performance.now()]),
    4,
  );
  const delays = [];
  while (delays.length < count) {
    const wanted = new AbortController();
    const search = analyse({ game: state.view.game, millis: 5000 }, wanted.signal);
    await sleep(200 + Math.random() * 200);
    const since = performance.now();
    wanted.abort();
    await search.catch(() => delays.push(performance.now() - since));
  }
  return { delays: delays.sort((a, b) => a - b), stall };
}

const [site, browser] = await Promise.all([startSite(), startChromium()]);
const tab = await Tab.open(await browser.newContext({ serviceWorkers: "block" }), site.url.href);
const first = new Set(site.log.filter((file) => !file.endsWith(".bin")));
console.log(`first download, with gzip: ${(compressedBytes(first) / 2 ** 20).toFixed(2)} MiB`);

const fastest = { native: 0, site: 0 };
for (let round = 0; round < ROUNDS; round++) {
  const runs = { native: nativeBench(DEPTH), site: await siteBench(tab.page, DEPTH) };
  for (const [name, { nodes, seconds }] of Object.entries(runs)) {
    fastest[name] = Math.max(fastest[name], nodes / seconds);
    console.log(`${name}: ${nodes} nodes, ${Math.round(nodes / seconds)} a second`);
  }
}
console.log(`speed, best of ${ROUNDS}: ${Math.round((100 * fastest.site) / fastest.native)} %`);

await tab.load(PLACED);
const { delays, stall } = await tab.page.evaluate(callOff, CANCELLATIONS);
const [median, longest] = [delays[CANCELLATIONS / 2], delays.at(-1)].map(Math.round);
console.log(`a search ends ${median} ms after it is called off, at most ${longest} ms`);
console.log(`the page's longest stall meanwhile: ${Math.round(stall)} ms`);
await browser.close();
site.stop();
